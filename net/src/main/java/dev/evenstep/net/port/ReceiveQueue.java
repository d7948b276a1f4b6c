package dev.evenstep.net.port;

import dev.evenstep.Refusal;
import dev.evenstep.client.Transport;
import dev.evenstep.transport.DatagramPath;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps what arrives for a client, in order and within bounds, until the game's thread polls. Any thread may post. */
public final class ReceiveQueue {
    public static final int DATAGRAMS = 1024;

    // What a queued message costs beside its bytes, so that empty ones are bounded too.
    private static final int OVERHEAD = 64;

    private interface Item {
        /** Its place in the order of arrival. */
        long number();

        void deliver(Transport.Inbox inbox);
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy would only cost time.
    private record Message(long number, byte[] bytes, long nanos) implements Item {
        @Override
        public void deliver(Transport.Inbox inbox) {
            inbox.message(bytes, nanos);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Likewise.
    private record Datagram(long number, DatagramPath from, byte[] bytes, long nanos) implements Item {
        @Override
        public void deliver(Transport.Inbox inbox) {
            inbox.datagram(from, bytes, bytes.length, nanos);
        }
    }

    private record End(long number, Refusal why, boolean unrecoverable) implements Item {
        @Override
        public void deliver(Transport.Inbox inbox) {
            inbox.closed(why, unrecoverable);
        }
    }

    private final Deque<Message> messages = new ArrayDeque<>();
    private final Deque<Datagram> datagrams = new ArrayDeque<>();
    private final LongSupplier clock;
    private long arrivals;
    private long polled;
    private long messageBytes;
    private @Nullable Slot open;
    private @Nullable End end;

    public ReceiveQueue() {
        this(ProcessClock::now);
    }

    public ReceiveQueue(LongSupplier clock) {
        this.clock = clock;
    }

    /** Where one control stream posts. It takes nothing once it is closed, or another has been opened. */
    public final class Slot {
        public void message(byte[] bytes) {
            synchronized (ReceiveQueue.this) {
                if (messageBytes + bytes.length + OVERHEAD > ControlStream.BACKLOG_BYTES) {
                    close(
                            new Refusal(
                                    Refusal.Reason.HOST_LOST,
                                    "The game fell too far behind the room. Call update() on every frame."),
                            true);
                } else if (open == this) {
                    messageBytes += bytes.length + OVERHEAD;
                    messages.add(new Message(arrivals++, bytes, clock.getAsLong()));
                }
            }
        }

        public void close(Refusal why, boolean unrecoverable) {
            synchronized (ReceiveQueue.this) {
                if (open == this) {
                    open = null;
                    end = new End(arrivals++, why, unrecoverable);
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

    public synchronized void datagram(DatagramPath from, byte[] bytes) {
        if (datagrams.size() == DATAGRAMS) {
            datagrams.remove();
        }
        datagrams.add(new Datagram(arrivals++, from, bytes, clock.getAsLong()));
    }

    /** See {@link Transport#poll}. What arrives meanwhile waits for the next call, so a flood cannot hold up a frame. */
    public long poll(Transport.Inbox inbox) {
        long before = arrivals();
        // The delivery runs outside the lock, since it calls the game, and the network's thread must not wait for that.
        for (Item next; polled < before && (next = next(before)) != null; ) {
            polled = next.number() + 1;
            next.deliver(inbox);
        }
        return clock.getAsLong();
    }

    private synchronized long arrivals() {
        return arrivals;
    }

    private synchronized @Nullable Item next(long before) {
        long datagram = first(datagrams);
        End last = end;
        if (first(messages) < Math.min(datagram, before)) {
            messageBytes -= messages.element().bytes().length + OVERHEAD;
            return messages.remove();
        } else if (last != null && last.number() < Math.min(datagram, before)) {
            end = null;
            return last;
        }
        return datagram < before ? datagrams.remove() : null;
    }

    private static long first(Deque<? extends Item> queue) {
        return queue.isEmpty() ? Long.MAX_VALUE : queue.element().number();
    }
}
