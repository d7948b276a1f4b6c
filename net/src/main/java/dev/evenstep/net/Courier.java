package dev.evenstep.net;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Limits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Takes datagrams from the game's thread to a loop, in envelopes that it uses again, so that sending allocates nothing. */
final class Courier<A> {
    /** A loop that is this far behind loses datagrams, as a full socket would. */
    static final int ENVELOPES = 1024;

    /** Called on the loop. It must copy what it keeps. */
    @FunctionalInterface
    interface Delivery<A> {
        void deliver(A address, byte[] datagram, int length);
    }

    private final Executor loop;
    private final Delivery<A> delivery;
    private final Deque<Envelope> spare = new ArrayDeque<>();
    private int made;

    Courier(Executor loop, Delivery<A> delivery) {
        this.loop = loop;
        this.delivery = delivery;
    }

    void send(A address, byte[] datagram, int length) {
        Envelope envelope = take();
        if (envelope != null) {
            envelope.address = address;
            envelope.length = length;
            System.arraycopy(datagram, 0, envelope.bytes, 0, length);
            loop.execute(envelope);
        }
    }

    private synchronized @Nullable Envelope take() {
        if (spare.isEmpty() && made < ENVELOPES) {
            made++;
            return new Envelope();
        }
        return spare.poll();
    }

    private synchronized void giveBack(Envelope envelope) {
        spare.push(envelope);
    }

    private final class Envelope implements Runnable {
        final byte[] bytes = new byte[Limits.DATAGRAM_BYTES];

        @Nullable
        A address;

        int length;

        @Override
        public void run() {
            try {
                delivery.deliver(requireNonNull(address), bytes, length);
            } finally {
                giveBack(this);
            }
        }
    }
}
