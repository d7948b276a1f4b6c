package dev.evenstep.transport;

import dev.evenstep.Refusal;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps what arrives for a client, in order and within bounds, until the game's thread polls. Any thread may post. */
public final class ReceiveQueue {
    public static final int DATAGRAMS = 1024;
    public static final int MESSAGE_BYTES = 32 << 20;

    // What a queued message costs beside its bytes, so that empty ones are bounded too.
    private static final int OVERHEAD = 64;

    /** A control message, or a datagram if it has a path. {@code number} is its place in the order of arrival. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy would only cost time.
    private record Arrival(long number, @Nullable DatagramSender from, byte[] bytes, long nanos) {}

    private record End(Refusal why, boolean unrecoverable) {}

    private final Deque<Arrival> messages = new ArrayDeque<>();
    private final Deque<Arrival> datagrams = new ArrayDeque<>();
    private final LongSupplier clock;
    private long arrivals;

    private long messageBytes;
    private @Nullable Slot open;
    private @Nullable End end;

    /** Written under the lock, and false only while nothing is queued, so that most frames need not take the lock. */
    private volatile boolean mayHaveArrivals;

    public ReceiveQueue(LongSupplier clock) {
        this.clock = clock;
    }

    /** Where one control stream posts. It takes nothing once it is closed, or another has been opened. */
    public final class Slot {
        public void message(byte[] bytes) {
            synchronized (ReceiveQueue.this) {
                if (messageBytes + bytes.length + OVERHEAD > MESSAGE_BYTES) {
                    String message = "The game fell too far behind the room. Call update() on every frame.";
                    close(new Refusal(Refusal.Reason.HOST_LOST, message), true);
                } else if (open == this) {
                    messageBytes += bytes.length + OVERHEAD;
                    messages.add(new Arrival(arrivals++, null, bytes, clock.getAsLong()));
                    mayHaveArrivals = true;
                }
            }
        }

        public void close(Refusal why, boolean unrecoverable) {
            synchronized (ReceiveQueue.this) {
                if (open == this) {
                    open = null;
                    end = new End(why, unrecoverable);
                    mayHaveArrivals = true;
                }
            }
        }
    }

    /** Forgets whatever the last stream has left here. Datagrams belong to no stream, and stay. */
    public synchronized Slot open() {
        messages.clear();
        messageBytes = 0;
        end = null;
        open = new Slot();
        return open;
    }

    /** A path on which a room in this process sends to the client. */
    public DatagramSender inProcessPath() {
        return (bytes, length) -> datagram((reply, size) -> {}, Arrays.copyOf(bytes, length));
    }

    public synchronized void datagram(DatagramSender from, byte[] bytes) {
        if (datagrams.size() == DATAGRAMS) {
            datagrams.remove();
        }
        datagrams.add(new Arrival(arrivals++, from, bytes, clock.getAsLong()));
        mayHaveArrivals = true;
    }

    /** See {@link ClientIoDriver#poll}. What arrives meanwhile waits for the next call, so a flood cannot hold up a frame. */
    public long poll(ClientIoDriver.Inbox inbox) {
        if (mayHaveArrivals) {
            deliver(inbox);
        }
        return now();
    }

    private void deliver(ClientIoDriver.Inbox inbox) {
        long before = arrivals();
        // The delivery runs outside the lock, since it calls the game, and the network's thread must not wait for that.
        for (Arrival next; (next = next(before)) != null; ) {
            if (next.from == null) {
                inbox.message(next.bytes, next.nanos);
            } else {
                inbox.datagram(next.from, next.bytes, next.bytes.length, next.nanos);
            }
        }
        End last = takeEnd();
        if (last != null) {
            inbox.closed(last.why, last.unrecoverable);
        }
    }

    public long now() {
        return clock.getAsLong();
    }

    private synchronized long arrivals() {
        return arrivals;
    }

    private synchronized @Nullable Arrival next(long before) {
        if (first(messages) < Math.min(first(datagrams), before)) {
            messageBytes -= messages.element().bytes.length + OVERHEAD;
            return messages.remove();
        }
        return first(datagrams) < before ? datagrams.remove() : null;
    }

    /** A stream's end comes after all of its messages. */
    private synchronized @Nullable End takeEnd() {
        if (!messages.isEmpty()) {
            return null;
        }
        mayHaveArrivals = !datagrams.isEmpty();
        End taken = end;
        end = null;
        return taken;
    }

    private static long first(Deque<Arrival> queue) {
        return queue.isEmpty() ? Long.MAX_VALUE : queue.element().number();
    }
}
