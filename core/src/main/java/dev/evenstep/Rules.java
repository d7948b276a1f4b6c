package dev.evenstep;

import java.time.Duration;
import java.util.Locale;
import java.util.OptionalLong;

/**
 * What the owner of a room decides. Start from {@link GameType#rules()}.
 *
 * @param window how many ticks a member may simulate beyond the input that it has; 0 in lockstep
 * @param tickLimit the match ends after this many ticks
 * @param seed empty for a fresh random seed in each match
 * @param hashInterval the ticks between comparisons of the members' states
 */
public record Rules(
        String variant,
        int seats,
        Mode mode,
        Late late,
        int window,
        int tickLimit,
        OptionalLong seed,
        int hashInterval,
        Duration countdown) {
    /** The most ticks that any match has: 207 days at 60 Hz. */
    public static final int NO_LIMIT = 1 << 30;

    private static final int DEFAULT_WINDOW = 8;

    public Rules {
        variant = variant.strip().toLowerCase(Locale.ROOT);
        GameInfo.checkName("A rule's name", variant);
        Limits.check("The number of players", seats, 1, Limits.SEATS);
        if (mode == Mode.LOCKSTEP ? window != 0 : window < 1) {
            throw new IllegalArgumentException(
                    "The window must be 0 in lockstep and at least 1 in rollback, not " + window + ".");
        }
        Limits.check("The number of ticks", tickLimit, 1, NO_LIMIT);
        Limits.check("The ticks between hashes", hashInterval, 1, 3600);
        if (countdown.isNegative() || countdown.compareTo(Duration.ofMinutes(1)) > 0) {
            throw new IllegalArgumentException("The countdown must be from 0 to 60 seconds.");
        }
    }

    static Rules of(GameInfo game, String variant, int seats) {
        // The default window covers the same time at any tick rate.
        int window = Math.max(2, DEFAULT_WINDOW * game.tickRate() / 60);
        return new Rules(
                        variant,
                        seats,
                        Mode.ROLLBACK,
                        defaultLate(seats),
                        window,
                        NO_LIMIT,
                        OptionalLong.empty(),
                        60,
                        Duration.ofSeconds(3))
                .withMode(game.modes().get(0));
    }

    /** Also sets the policy for late input to its default: WAIT for up to two seats, and FILL for more. */
    public Rules withSeats(int seats) {
        return new Rules(variant, seats, mode, defaultLate(seats), window, tickLimit, seed, hashInterval, countdown);
    }

    /** A change of mode also sets the window: to 0 for lockstep, and to 8 for rollback. */
    public Rules withMode(Mode mode) {
        return mode == this.mode ? this : withWindow(mode, mode == Mode.LOCKSTEP ? 0 : DEFAULT_WINDOW);
    }

    public Rules withWindow(int window) {
        return withWindow(mode, window);
    }

    private Rules withWindow(Mode mode, int window) {
        return new Rules(variant, seats, mode, late, window, tickLimit, seed, hashInterval, countdown);
    }

    public Rules withLate(Late late) {
        return new Rules(variant, seats, mode, late, window, tickLimit, seed, hashInterval, countdown);
    }

    public Rules withTickLimit(int tickLimit) {
        return new Rules(variant, seats, mode, late, window, tickLimit, seed, hashInterval, countdown);
    }

    public Rules withSeed(long seed) {
        return new Rules(variant, seats, mode, late, window, tickLimit, OptionalLong.of(seed), hashInterval, countdown);
    }

    public Rules withHashInterval(int hashInterval) {
        return new Rules(variant, seats, mode, late, window, tickLimit, seed, hashInterval, countdown);
    }

    public Rules withCountdown(Duration countdown) {
        return new Rules(variant, seats, mode, late, window, tickLimit, seed, hashInterval, countdown);
    }

    private static Late defaultLate(int seats) {
        return seats > 2 ? Late.FILL : Late.WAIT;
    }
}
