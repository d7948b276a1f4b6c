package dev.evenstep.testkit;

import dev.evenstep.Dice;
import dev.evenstep.Text;
import dev.evenstep.time.Nanos;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * A link described by figures, the same in each direction. Jitter is uniform, and reorders packets.
 *
 * @param loss the share of packets that are lost
 * @param burst the mean number lost in a row; 1 for independent loss
 */
public record Profile(double delayMillis, double jitterMillis, double loss, double burst, double duplicates)
        implements Conditions {
    /** 1 ms each way, and nothing lost. */
    public static final Profile LAN = of(1, 0, 0);
    /** 20 ± 3 ms each way, and 0.5% lost. */
    public static final Profile BROADBAND = of(20, 3, 0.005);
    /** 40 ± 15 ms each way, and 2% lost. */
    public static final Profile WIFI = of(40, 15, 0.02);
    /** 90 ± 10 ms each way, and 1% lost. */
    public static final Profile FAR = of(90, 10, 0.01);
    /** 75 ± 40 ms each way, and 10% lost. */
    public static final Profile AWFUL = of(75, 40, 0.10);
    /** As {@link #WIFI}, with 5% lost in runs of 6, and 2% duplicated. */
    public static final Profile BURSTY = of(40, 15, 0.05).withBurst(6).withDuplicates(0.02);

    /** A burst does not lie in wait for the next packet on a link that has gone quiet. */
    private static final long BURST_MEMORY = 150 * Nanos.MILLI;

    private static final Map<String, Profile> NAMED = new TreeMap<>(
            Map.of("lan", LAN, "broadband", BROADBAND, "wifi", WIFI, "far", FAR, "awful", AWFUL, "bursty", BURSTY));

    /** Throws an {@link IllegalArgumentException} for figures that no link can have. */
    public Profile {
        if (!(jitterMillis >= 0
                && delayMillis >= jitterMillis
                && loss >= 0
                && loss < 1
                && burst >= 1
                && duplicates >= 0)) {
            throw new IllegalArgumentException(
                    "A link needs 0 <= jitter <= delay, 0 <= loss < 1 and a burst of at least 1.");
        }
    }

    /** A link with this one-way delay. */
    public static Profile of(double delayMillis, double jitterMillis, double loss) {
        return new Profile(delayMillis, jitterMillis, loss, 1, 0);
    }

    /** A link with this round trip and no other fault. */
    public static Profile rtt(double millis) {
        return of(millis / 2, 0, 0);
    }

    /** The constant of that name, in any letter case. */
    public static Profile named(String name) {
        Profile profile = NAMED.get(name.strip().toLowerCase(Locale.ROOT));
        if (profile == null) {
            throw new IllegalArgumentException("There is no link '" + Text.clean(name, 30) + "'. There are: "
                    + String.join(", ", NAMED.keySet()) + ".");
        }
        return profile;
    }

    /** The same with another share of packets lost. */
    public Profile withLoss(double loss) {
        return new Profile(delayMillis, jitterMillis, loss, burst, duplicates);
    }

    /** The same with another mean number lost in a row. */
    public Profile withBurst(double burst) {
        return new Profile(delayMillis, jitterMillis, loss, burst, duplicates);
    }

    /** The same with another share of packets that arrive twice. */
    public Profile withDuplicates(double duplicates) {
        return new Profile(delayMillis, jitterMillis, loss, burst, duplicates);
    }

    @Override
    public Channel open(Dice dice) {
        // A two-state chain whose share of lost packets is `loss`.
        double staysLost = burst == 1 ? loss : 1 - 1 / burst;
        double becomesLost = loss * (1 - staysLost) / (1 - loss);
        return new Channel() {
            private boolean lost;
            private long sentAt;

            @Override
            public long delayNanos(long nowNanos) {
                lost = dice.nextDouble() < (nowNanos - sentAt > BURST_MEMORY ? loss : lost ? staysLost : becomesLost);
                sentAt = nowNanos;
                return lost ? LOST : (long) ((delayMillis + jitterMillis * (2 * dice.nextDouble() - 1)) * Nanos.MILLI);
            }
        };
    }
}
