package dev.evenstep.net.netty;

import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Wakes a loop's rooms, all from one timer. A room moves its alarm with every packet, so the times are one array, which stays
 * in the cache where a heap of timers would not. It is for the loop's thread.
 */
public final class RoomTimers {
    private final IoLoop loop;
    private final List<RoomTimer> pending = new ArrayList<>();
    private long[] times = new long[16];
    private @Nullable Future<?> timer;
    private long timerAt = Nanos.NEVER;

    RoomTimers(IoLoop loop) {
        this.loop = loop;
    }

    /** Any thread may make one. Its task must not throw. An alarm that is not set again once it has rung is forgotten. */
    public final class RoomTimer {
        private final Runnable task;
        private int index = -1;

        RoomTimer(Runnable task) {
            this.task = task;
        }

        /** Replaces any earlier time. It rings on a whole grain, so that a loop wakes for several rooms at once. */
        public void set(long nanos) {
            if (index < 0) {
                index = pending.size();
                pending.add(this);
                times = index < times.length ? times : Arrays.copyOf(times, 2 * index);
            }
            times[index] = (nanos + LoopPacer.GRAIN - 1) / LoopPacer.GRAIN * LoopPacer.GRAIN;
            wakeBy(times[index]);
        }
    }

    private void wakeBy(long nanos) {
        if (nanos < timerAt) {
            if (timer != null) {
                timer.cancel(false);
            }
            timerAt = nanos;
            timer = loop.timer(nanos - ProcessClock.now(), this::ring);
        }
    }

    private void ring() {
        long now = ProcessClock.now();
        // So that the alarms which are set meanwhile start no timer each.
        timerAt = Long.MIN_VALUE;
        for (int i = pending.size() - 1; i >= 0; i--) {
            if (times[i] <= now) {
                times[i] = Nanos.NEVER;
                pending.get(i).task.run();
                if (times[i] == Nanos.NEVER) {
                    forget(i);
                }
            }
        }
        timer = null;
        timerAt = Nanos.NEVER;
        wakeBy(Arrays.stream(times, 0, pending.size()).min().orElse(Nanos.NEVER));
    }

    private void forget(int index) {
        int last = pending.size() - 1;
        RoomTimer gone = pending.set(index, pending.get(last));
        times[index] = times[last];
        pending.remove(last).index = index;
        gone.index = -1;
    }
}
