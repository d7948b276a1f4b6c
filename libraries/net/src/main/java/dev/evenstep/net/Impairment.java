package dev.evenstep.net;

import java.time.Duration;
import java.util.stream.Stream;

/**
 * A bad link, made up inside a guest's process for demos and tests. It applies one way in each direction, so the round
 * trip grows by twice the delay. Control messages are only delayed, and stay in order.
 *
 * @param jitter each datagram's delay varies evenly by up to this much either way, which can reorder them
 * @param loss the share of datagrams that are dropped, from 0 to 1
 */
public record Impairment(Duration delay, Duration jitter, double loss) {
    private static final Duration LONGEST = Duration.ofSeconds(5);

    /** Leaves the link as it is. */
    public static final Impairment NONE = new Impairment(Duration.ZERO, Duration.ZERO, 0);

    /** Throws an {@link IllegalArgumentException} for figures that no link can have. */
    public Impairment {
        if (Stream.of(delay, jitter).anyMatch(time -> time.isNegative() || time.compareTo(LONGEST) > 0)) {
            throw new IllegalArgumentException("The delay and the jitter must each be from 0 to 5 seconds.");
        } else if (!(loss >= 0 && loss <= 1)) {
            throw new IllegalArgumentException("The loss must be from 0 to 1, not " + loss + ".");
        }
    }
}
