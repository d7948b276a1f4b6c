package dev.evenstep.net.connect;

import dev.evenstep.net.Impairment;
import dev.evenstep.net.netty.IoLoop;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Applies an {@link Impairment} to one direction of a link, by delaying or dropping deliveries on a loop. */
final class ImpairedLink {
    private static final int DATAGRAMS_IN_FLIGHT = 4096;

    private final IoLoop loop;
    private final Supplier<Impairment> current;
    private final Queue<Runnable> controls = new ConcurrentLinkedQueue<>();
    private final AtomicInteger inFlight = new AtomicInteger();

    ImpairedLink(IoLoop loop, Supplier<Impairment> current) {
        this.loop = loop;
        this.current = current;
    }

    /** Each timer delivers the oldest message, so that they stay in order when the delay shrinks. */
    void control(Runnable delivery) {
        controls.add(delivery);
        loop.after(current.get().delay().toNanos(), () -> controls.remove().run());
    }

    /** Whether a datagram may simply be delivered, which saves it a turn of the loop. */
    boolean isPerfect() {
        return current.get().equals(Impairment.NONE);
    }

    void datagram(Runnable delivery) {
        Impairment impairment = current.get();
        ThreadLocalRandom random = ThreadLocalRandom.current();
        if (random.nextDouble() >= impairment.loss() && inFlight.get() < DATAGRAMS_IN_FLIGHT) {
            long jitter = impairment.jitter().toNanos();
            inFlight.incrementAndGet();
            loop.after(impairment.delay().toNanos() + random.nextLong(-jitter, jitter + 1), () -> {
                inFlight.decrementAndGet();
                delivery.run();
            });
        }
    }
}
