package dev.evenstep.net;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;

/** Applies an {@link Impairment} to one direction of a link, by delaying or dropping deliveries on a loop. */
final class BadLink {
    private static final int DATAGRAMS_IN_FLIGHT = 4096;

    private final Loop loop;
    private final Impairment impairment;
    private final AtomicInteger inFlight = new AtomicInteger();

    BadLink(Loop loop, Impairment impairment) {
        this.loop = loop;
        this.impairment = impairment;
    }

    void control(Runnable delivery) {
        loop.after(impairment.delay().toNanos(), delivery);
    }

    void datagram(Runnable delivery) {
        RandomGenerator random = ThreadLocalRandom.current();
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
