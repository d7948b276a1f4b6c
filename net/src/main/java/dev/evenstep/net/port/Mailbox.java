package dev.evenstep.net.port;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Refusal;
import dev.evenstep.client.Transport;
import dev.evenstep.link.DataPath;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps what arrives for a client, in order and within bounds, until the game's thread polls. Any thread may post. */
public final class Mailbox {
    public static final int DATAGRAMS = 1024;

    // What a queued message costs beside its bytes, so that empty ones are bounded too.
    private static final int OVERHEAD = 64;

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy would only cost time.
    private record Arrival(long number, @Nullable DataPath from, byte[] bytes, long nanos) {}

    private record End(long number, Refusal why, boolean hopeless) {}

    private final Deque<Arrival> messages = new ArrayDeque<>();
    private final Deque<Arrival> datagrams = new ArrayDeque<>();
    private final LongSupplier clock;
    private long arrivals;
    private long messageBytes;
    private @Nullable Slot open;
    private @Nullable End end;

    public Mailbox() {
        this(Clock::now);
    }

    public Mailbox(LongSupplier clock) {
        this.clock = clock;
    }

    /** Where one control stream posts. It takes nothing once it is closed, or another has been opened. */
    public final class Slot {
        public void message(byte[] bytes) {
            synchronized (Mailbox.this) {
                if (messageBytes + bytes.length + OVERHEAD > ControlStream.BACKLOG_BYTES) {
                    close(
                            new Refusal(
                                    Refusal.Reason.HOST_LOST,
                                    "The game fell too far behind the room. Call update() on every frame."),
                            true);
                } else if (open == this) {
                    messageBytes += bytes.length + OVERHEAD;
                    messages.add(new Arrival(arrivals++, null, bytes, clock.getAsLong()));
                }
            }
        }

        public void close(Refusal why, boolean hopeless) {
            synchronized (Mailbox.this) {
                if (open == this) {
                    open = null;
                    end = new End(arrivals++, why, hopeless);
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

    public synchronized void datagram(DataPath from, byte[] bytes) {
        if (datagrams.size() == DATAGRAMS) {
            datagrams.remove();
        }
        datagrams.add(new Arrival(arrivals++, from, bytes, clock.getAsLong()));
    }

    /** See {@link Transport#poll}. What arrives meanwhile waits for the next call, so a flood cannot hold up a frame. */
    public long poll(Transport.Inbox inbox) {
        long before = arrivals();
        for (Runnable next = next(before, inbox); next != null; next = next(before, inbox)) {
            next.run();
        }
        return clock.getAsLong();
    }

    private synchronized long arrivals() {
        return arrivals;
    }

    // The delivery runs outside the lock, since it calls the game, and the network's thread must not wait for that.
    private synchronized @Nullable Runnable next(long before, Transport.Inbox inbox) {
        long message = first(messages);
        long datagram = first(datagrams);
        End last = end;
        if (message < Math.min(datagram, before)) {
            Arrival arrival = messages.remove();
            messageBytes -= arrival.bytes().length + OVERHEAD;
            return () -> inbox.message(arrival.bytes(), arrival.nanos());
        } else if (last != null && last.number() < Math.min(datagram, before)) {
            end = null;
            return () -> inbox.closed(last.why(), last.hopeless());
        } else if (datagram < before) {
            Arrival arrival = datagrams.remove();
            return () -> inbox.datagram(
                    requireNonNull(arrival.from()), arrival.bytes(), arrival.bytes().length, arrival.nanos());
        }
        return null;
    }

    private static long first(Deque<Arrival> queue) {
        return queue.isEmpty() ? Long.MAX_VALUE : queue.element().number();
    }
}
