package dev.evenstep;

import java.time.Duration;
import java.util.Locale;
import java.util.OptionalLong;

/**
 * What the owner of a room decides. Start from {@link GameType#rules()}.
 *
 * @param window how many ticks a member may simulate beyond the input that it has; 0 except in rollback
 * @param tickLimit the match ends after this many ticks
 * @param seed empty for a fresh random seed in each match. In a mode with views, members are not told it
 * @param hashInterval the ticks between comparisons of the members' states
 * @param views {@link Views#NONE} unless the mode has them
 * @param spectators how many may watch, and how far behind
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
        Duration countdown,
        Views views,
        Spectators spectators) {
    /** The most ticks that any match has: 207 days at 60 Hz. */
    public static final int NO_LIMIT = 1 << 30;

    private static final int DEFAULT_WINDOW = 8;

    /**
     * The rules that only a mode with views has.
     *
     * @param bots how many of the seats, the last ones, the authority plays with the game's bot
     * @param budget the most that a member is sent, in bytes a second on the wire
     */
    public record Views(int bots, int budget) {
        /** In bytes a second. */
        public static final int DEFAULT_BUDGET = 10_000;
        /** No bots, and the default budget. */
        public static final Views NONE = new Views(0, DEFAULT_BUDGET);

        /** Throws an {@link IllegalArgumentException} that names what is out of range. */
        public Views {
            Limits.check("The number of bots", bots, 0, Limits.SEATS);
            Limits.check("The budget in bytes a second", budget, 4000, Limits.VIEW_BUDGET);
        }
    }

    /**
     * The rules for members without a seat. The room enforces both.
     *
     * @param limit the most that may watch; 0 refuses them all
     * @param delay the room sends them nothing of a running match that is newer than this
     */
    public record Spectators(int limit, Duration delay) {
        /** As many as a room can have, and no delay. */
        public static final Spectators DEFAULT = new Spectators(Limits.SPECTATORS, Duration.ZERO);

        /** Cuts the delay to whole milliseconds. Throws an {@link IllegalArgumentException} that names what is out of range. */
        public Spectators {
            Limits.check("The number of spectators", limit, 0, Limits.SPECTATORS);
            if (delay.isNegative() || delay.compareTo(Duration.ofSeconds(Limits.SPECTATOR_DELAY_SECONDS)) > 0) {
                throw new IllegalArgumentException(
                        "The spectators' delay must be from 0 to " + Limits.SPECTATOR_DELAY_SECONDS + " seconds.");
            }
            delay = Duration.ofMillis(delay.toMillis());
        }
    }

    /** Throws an {@link IllegalArgumentException} that names what is out of range or at odds. */
    public Rules {
        variant = variant.strip().toLowerCase(Locale.ROOT);
        GameInfo.checkName("A rule's name", variant);
        Limits.check("The number of players", seats, 1, Limits.SEATS);
        if (mode == Mode.ROLLBACK ? window < 1 : window != 0) {
            throw new IllegalArgumentException("The window must be " + (mode == Mode.ROLLBACK ? "at least 1" : "0")
                    + " in " + Text.slug(mode) + " mode, not " + window + ".");
        }
        if (mode.hasViews() ? late != Late.FILL : !views.equals(Views.NONE)) {
            throw new IllegalArgumentException(
                    mode.hasViews()
                            ? "Nobody waits for late input in " + Text.slug(mode) + " mode, so its policy must be fill."
                            : "Only a mode with views has bots of its own or a budget.");
        }
        Limits.check("The number of bots", views.bots(), 0, seats);
        Limits.check("The number of ticks", tickLimit, 1, NO_LIMIT);
        Limits.check("The ticks between hashes", hashInterval, 1, 3600);
        if (countdown.isNegative() || countdown.compareTo(Duration.ofMinutes(1)) > 0) {
            throw new IllegalArgumentException("The countdown must be from 0 to 60 seconds.");
        }
    }

    /** Rules with {@link Spectators#DEFAULT}. */
    public Rules(
            String variant,
            int seats,
            Mode mode,
            Late late,
            int window,
            int tickLimit,
            OptionalLong seed,
            int hashInterval,
            Duration countdown,
            Views views) {
        this(variant, seats, mode, late, window, tickLimit, seed, hashInterval, countdown, views, Spectators.DEFAULT);
    }

    static Rules of(GameInfo game, Variant variant, int seats) {
        // The default window covers the same time at any tick rate.
        int window = Math.max(2, DEFAULT_WINDOW * game.tickRate() / 60);
        return new Rules(
                        variant.name(),
                        seats,
                        Mode.ROLLBACK,
                        defaultLate(Mode.ROLLBACK, seats),
                        window,
                        NO_LIMIT,
                        OptionalLong.empty(),
                        60,
                        Duration.ofSeconds(3),
                        Views.NONE)
                .withMode(game.modes(variant).get(0));
    }

    /** The seats that members can take: all but the authority's bots'. */
    public int memberSeats() {
        return seats - views.bots();
    }

    /** Also sets the policy for late input to its default: WAIT for up to two seats without views, and else FILL. */
    public Rules withSeats(int seats) {
        return new Rules(
                variant,
                seats,
                mode,
                defaultLate(mode, seats),
                window,
                tickLimit,
                seed,
                hashInterval,
                countdown,
                views,
                spectators);
    }

    /**
     * A change of mode also sets the window: to 8 for rollback, and otherwise to 0. One to or from a mode with views also
     * sets the default policy for late input, and drops {@link #views}.
     */
    public Rules withMode(Mode mode) {
        boolean alike = mode.hasViews() == this.mode.hasViews();
        return mode == this.mode
                ? this
                : new Rules(
                        variant,
                        seats,
                        mode,
                        alike ? late : defaultLate(mode, seats),
                        mode == Mode.ROLLBACK ? DEFAULT_WINDOW : 0,
                        tickLimit,
                        seed,
                        hashInterval,
                        countdown,
                        alike ? views : Views.NONE,
                        spectators);
    }

    /** Sets {@link #window}. */
    public Rules withWindow(int window) {
        return new Rules(
                variant, seats, mode, late, window, tickLimit, seed, hashInterval, countdown, views, spectators);
    }

    /** Sets the policy for late input. */
    public Rules withLate(Late late) {
        return new Rules(
                variant, seats, mode, late, window, tickLimit, seed, hashInterval, countdown, views, spectators);
    }

    /** Ends the match after this many ticks. */
    public Rules withTickLimit(int tickLimit) {
        return new Rules(
                variant, seats, mode, late, window, tickLimit, seed, hashInterval, countdown, views, spectators);
    }

    /** Fixes the seed, so that a room plays the same series of matches each time. */
    public Rules withSeed(long seed) {
        return withSeed(OptionalLong.of(seed));
    }

    /** Fixes the seed, or with none leaves it to chance. */
    public Rules withSeed(OptionalLong seed) {
        return new Rules(
                variant, seats, mode, late, window, tickLimit, seed, hashInterval, countdown, views, spectators);
    }

    /** Sets {@link #hashInterval}. */
    public Rules withHashInterval(int hashInterval) {
        return new Rules(
                variant, seats, mode, late, window, tickLimit, seed, hashInterval, countdown, views, spectators);
    }

    /** Sets the time from the start to the first tick, up to a minute. */
    public Rules withCountdown(Duration countdown) {
        return new Rules(
                variant, seats, mode, late, window, tickLimit, seed, hashInterval, countdown, views, spectators);
    }

    /** See {@link Views#bots}. */
    public Rules withBots(int bots) {
        return withViews(new Views(bots, views.budget()));
    }

    /** See {@link Views#budget}. */
    public Rules withBudget(int bytesPerSecond) {
        return withViews(new Views(views.bots(), bytesPerSecond));
    }

    /** See {@link Spectators#limit}. */
    public Rules withSpectators(int limit) {
        return withSpectators(new Spectators(limit, spectators.delay()));
    }

    /** See {@link Spectators#delay}. It may be up to two minutes. */
    public Rules withSpectatorDelay(Duration delay) {
        return withSpectators(new Spectators(spectators.limit(), delay));
    }

    /** Sets both rules for spectators. */
    public Rules withSpectators(Spectators spectators) {
        return new Rules(
                variant, seats, mode, late, window, tickLimit, seed, hashInterval, countdown, views, spectators);
    }

    private Rules withViews(Views views) {
        return new Rules(
                variant, seats, mode, late, window, tickLimit, seed, hashInterval, countdown, views, spectators);
    }

    private static Late defaultLate(Mode mode, int seats) {
        return seats > 2 || mode.hasViews() ? Late.FILL : Late.WAIT;
    }
}
