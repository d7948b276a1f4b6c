package dev.evenstep.testkit.network;

import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;

/** Virtual time: runs tasks in the order of their times, and those of one time in the order given. */
public final class VirtualTimeScheduler {
    private record Task(long at, long order, Runnable action) implements Comparable<Task> {
        @Override
        public int compareTo(Task other) {
            return at != other.at ? Long.compare(at, other.at) : Long.compare(order, other.order);
        }
    }

    private final PriorityQueue<Task> tasks = new PriorityQueue<>();
    private long now;
    private long added;

    long now() {
        return now;
    }

    public void at(long time, Runnable action) {
        tasks.add(new Task(Math.max(now, time), added++, action));
    }

    public void after(long nanos, Runnable action) {
        at(now + nanos, action);
    }

    /** Runs until {@code done} holds or the time is {@code deadline}, and returns whether it holds. */
    public boolean run(BooleanSupplier done, long deadline) {
        while (!done.getAsBoolean()) {
            if (tasks.isEmpty() || tasks.element().at() > deadline) {
                now = deadline;
                return false;
            }
            Task next = tasks.remove();
            now = next.at();
            next.action().run();
        }
        return true;
    }
}
