package dev.evenstep.net.netty;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Limits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Takes datagrams from the game's thread to a loop, in buffers that it uses again, so that sending allocates nothing. */
public final class DatagramSendQueue<A> {
    /** A loop that is this far behind loses datagrams, as a full socket would. */
    static final int CAPACITY = 1024;

    /** Called on the loop. It must copy what it keeps. */
    @FunctionalInterface
    public interface Delivery<A> {
        void deliver(A address, byte[] datagram, int length);
    }

    private final Executor loop;
    private final Delivery<A> delivery;
    private final Deque<QueuedDatagram> spare = new ArrayDeque<>();
    private int made;

    public DatagramSendQueue(Executor loop, Delivery<A> delivery) {
        this.loop = loop;
        this.delivery = delivery;
    }

    public void send(A address, byte[] datagram, int length) {
        QueuedDatagram queued = take();
        if (queued != null) {
            queued.address = address;
            queued.length = length;
            System.arraycopy(datagram, 0, queued.bytes, 0, length);
            loop.execute(queued);
        }
    }

    private synchronized @Nullable QueuedDatagram take() {
        if (spare.isEmpty() && made < CAPACITY) {
            made++;
            return new QueuedDatagram();
        }
        return spare.poll();
    }

    private synchronized void giveBack(QueuedDatagram queued) {
        spare.push(queued);
    }

    private final class QueuedDatagram implements Runnable {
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
