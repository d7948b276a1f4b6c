package dev.evenstep;

import java.time.Duration;
import java.util.EnumSet;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the owner of a room decides. Start from {@link GameType#rules()}.
 *
 * <p>The {@code with} methods may be called in any order, and none undoes another. Each checks only the range of its
 * own value. Values that cannot go together, such as a window in lockstep, are refused by {@link GameInfo#check}, which
 * every call that opens a room or changes its rules makes.
 *
 * <p>A value that no {@code with} method has set goes to its default when what the default depends on changes. That
 * includes every value of rules that come from a lobby, a replay or a constructor, so those can take any mode.
 *
 * @param late by default WAIT for up to two seats without views or a bot's takeover, and otherwise FILL
 * @param window how many ticks a member may simulate beyond the input that it has; 0 except in rollback, where
 *     the default is 8 at 60 Hz and covers the same time at other tick rates
 * @param tickLimit the match ends after this many ticks
 * @param seed empty for a fresh random seed in each match. In a mode with views, members are not told it
 * @param hashInterval the ticks between comparisons of the members' states; by default a second's worth
 * @param views {@link Views#NONE} unless the mode has them
 * @param spectators how many may watch, and how far behind
 * @param pauses who may stop the clock, how often and for how long
 * @param botTakeover whether the game's bot plays a seat that is free, or whose player is away
 * @param defaults for the {@code with} methods only; it takes no part in {@code equals}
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
        Spectators spectators,
        Pauses pauses,
        boolean botTakeover,
        Defaults defaults) {
    /** The most ticks that any match has: 207 days at 60 Hz. */
    public static final int NO_LIMIT = 1 << 30;

    private static final int WINDOW_AT_60_HZ = 8;
    private static final Duration COUNTDOWN = Duration.ofSeconds(3);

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

    /**
     * The rules for {@link Netplay#pause}. A member that is alone in its room may pause as often and as long as it likes, unless nobody may.
     *
     * @param perPlayer how many times in a match each member may
     * @param longest after this the match goes on by itself
     */
    public record Pauses(Who who, int perPlayer, Duration longest) {
        /** Friends may, five times each and for five minutes at a time. */
        public static final Pauses DEFAULT = new Pauses(Who.FRIENDS, 5, Duration.ofMinutes(5));

        /** Who may pause and resume. */
        public enum Who {
            /** The match never stops. */
            NOBODY,
            /** The room's owner, with or without a seat. */
            OWNER,
            /** Every player, unless the room is listed or has a member that came in while it was. */
            FRIENDS,
            /** Every player, strangers too. */
            PLAYERS
        }

        /** Cuts the time to whole milliseconds. Throws an {@link IllegalArgumentException} that names what is out of range. */
        public Pauses {
            Limits.check("The number of pauses", perPlayer, 1, 1000);
            if (longest.compareTo(Duration.ofSeconds(1)) < 0 || longest.compareTo(Duration.ofDays(1)) > 0) {
                throw new IllegalArgumentException("The longest pause must be from a second to a day.");
            }
            longest = Duration.ofMillis(longest.toMillis());
        }
    }

    /** The values whose default depends on another value. */
    private enum Dependent {
        LATE,
        WINDOW,
        BOTS,
        BUDGET
    }

    /**
     * Which values a {@code with} method has set, and the game's default window. Neither is sent to a room or stored in
     * a replay. All instances are equal, so that two rules are equal whenever their values are.
     */
    public static final class Defaults {
        private final int rollbackWindow;
        private final Set<Dependent> overridden;

        private Defaults(int rollbackWindow, Set<Dependent> overridden) {
            this.rollbackWindow = rollbackWindow;
            this.overridden = overridden;
        }

        private boolean appliesTo(Dependent value) {
            return !overridden.contains(value);
        }

        private Defaults overriding(Dependent value) {
            Set<Dependent> more = EnumSet.of(value);
            more.addAll(overridden);
            return new Defaults(rollbackWindow, more);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Defaults;
        }

        @Override
        public int hashCode() {
            return 0;
        }

        @Override
        public String toString() {
            return "overridden " + overridden;
        }
    }

    /** Cuts the countdown to whole milliseconds. Throws an {@link IllegalArgumentException} that names what is out of range. */
    public Rules {
        variant = variant.strip().toLowerCase(Locale.ROOT);
        GameInfo.checkName("A rule's name", variant);
        Limits.check("The number of players", seats, 1, Limits.SEATS);
        Limits.check("The number of ticks", tickLimit, 1, NO_LIMIT);
        Limits.check("The ticks between hashes", hashInterval, 1, 3600);
        if (countdown.isNegative() || countdown.compareTo(Duration.ofMinutes(1)) > 0) {
            throw new IllegalArgumentException("The countdown must be from 0 to 60 seconds.");
        }
        countdown = Duration.ofMillis(countdown.toMillis());
    }

    /** Throws an {@link IllegalArgumentException} that names what is out of range, or cannot go together. */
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
        this(
                variant,
                seats,
                mode,
                late,
                window,
                tickLimit,
                seed,
                hashInterval,
                countdown,
                views,
                Spectators.DEFAULT,
                Pauses.DEFAULT,
                false,
                new Defaults(WINDOW_AT_60_HZ, Set.of()));
        checkConflicts();
    }

    static Rules of(GameInfo game, Variant variant, int seats) {
        Late late = defaultLate(Mode.LOCKSTEP, seats, false);
        OptionalLong seed = OptionalLong.empty();
        var rules = new Rules(
                variant.name(), seats, Mode.LOCKSTEP, late, 0, NO_LIMIT, seed, game.tickRate(), COUNTDOWN, Views.NONE);
        return rules.atTickRate(game.tickRate()).withMode(game.modes(variant).get(0));
    }

    /** Equal rules, in which a change to rollback gives the default window for that tick rate. */
    Rules atTickRate(int tickRate) {
        int rollbackWindow = Math.max(2, WINDOW_AT_60_HZ * tickRate / 60);
        return with(next -> next.defaults = new Defaults(rollbackWindow, defaults.overridden));
    }

    /** Throws an {@link IllegalArgumentException} that names the values which cannot go together. */
    void checkConflicts() {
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
    }

    /** The seats that members can take: all but the authority's bots'. */
    public int memberSeats() {
        return seats - views.bots();
    }

    /** Sets the number of seats. The policy for late input follows it, unless {@link #withLate} has set that. */
    public Rules withSeats(int seats) {
        return with(next -> {
            next.seats = seats;
            if (defaults.appliesTo(Dependent.LATE)) {
                next.late = defaultLate(mode, seats, botTakeover);
            }
        });
    }

    /**
     * Sets the mode, which the window follows. On a change to or from a mode with views, so do the policy for late input,
     * the bots and the budget. A value that its own {@code with} method has set stays as it is.
     */
    public Rules withMode(Mode mode) {
        boolean viewsChange = mode.hasViews() != this.mode.hasViews();
        return with(next -> {
            next.mode = mode;
            if (mode != this.mode && defaults.appliesTo(Dependent.WINDOW)) {
                next.window = mode == Mode.ROLLBACK ? defaults.rollbackWindow : 0;
            }
            if (viewsChange && defaults.appliesTo(Dependent.LATE)) {
                next.late = defaultLate(mode, seats, botTakeover);
            }
            if (viewsChange) {
                int bots = defaults.appliesTo(Dependent.BOTS) ? 0 : views.bots();
                next.views =
                        new Views(bots, defaults.appliesTo(Dependent.BUDGET) ? Views.DEFAULT_BUDGET : views.budget());
            }
        });
    }

    /** Sets {@link #window}. */
    public Rules withWindow(int window) {
        return override(Dependent.WINDOW, next -> next.window = window);
    }

    /** Sets the policy for late input. */
    public Rules withLate(Late late) {
        return override(Dependent.LATE, next -> next.late = late);
    }

    /** Ends the match after this many ticks. */
    public Rules withTickLimit(int tickLimit) {
        return with(next -> next.tickLimit = tickLimit);
    }

    /** Fixes the seed, so that a room plays the same series of matches each time. */
    public Rules withSeed(long seed) {
        return withSeed(OptionalLong.of(seed));
    }

    /** Fixes the seed, or with none leaves it to chance. */
    public Rules withSeed(OptionalLong seed) {
        return with(next -> next.seed = seed);
    }

    /** Sets {@link #hashInterval}. */
    public Rules withHashInterval(int hashInterval) {
        return with(next -> next.hashInterval = hashInterval);
    }

    /** Sets the time from the start to the first tick, up to a minute. */
    public Rules withCountdown(Duration countdown) {
        return with(next -> next.countdown = countdown);
    }

    /** See {@link Views#bots}. */
    public Rules withBots(int bots) {
        return override(Dependent.BOTS, next -> next.views = new Views(bots, views.budget()));
    }

    /** See {@link Views#budget}. */
    public Rules withBudget(int bytesPerSecond) {
        return override(Dependent.BUDGET, next -> next.views = new Views(views.bots(), bytesPerSecond));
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
        return with(next -> next.spectators = spectators);
    }

    /** Sets {@link #pauses}. */
    public Rules withPauses(Pauses pauses) {
        return with(next -> next.pauses = pauses);
    }

    /** Sets {@link #botTakeover}, which needs a game with a bot. The match then goes on for as long as one player is in it. */
    public Rules withBotTakeover(boolean botTakeover) {
        return with(next -> {
            next.botTakeover = botTakeover;
            if (botTakeover != botTakeover() && defaults.appliesTo(Dependent.LATE)) {
                next.late = defaultLate(mode, seats, botTakeover);
            }
        });
    }

    private Rules override(Dependent value, Consumer<Builder> change) {
        return with(change.andThen(next -> next.defaults = defaults.overriding(value)));
    }

    private Rules with(Consumer<Builder> change) {
        var next = new Builder();
        change.accept(next);
        return next.build();
    }

    /** A mutable copy of these rules. */
    private final class Builder {
        private int seats = seats();
        private Mode mode = mode();
        private Late late = late();
        private int window = window();
        private int tickLimit = tickLimit();
        private OptionalLong seed = seed();
        private int hashInterval = hashInterval();
        private Duration countdown = countdown();
        private Views views = views();
        private Spectators spectators = spectators();
        private Pauses pauses = pauses();
        private boolean botTakeover = botTakeover();
        private Defaults defaults = defaults();

        Rules build() {
            return new Rules(
                    variant,
                    seats,
                    mode,
                    late,
                    window,
                    tickLimit,
                    seed,
                    hashInterval,
                    countdown,
                    views,
                    spectators,
                    pauses,
                    botTakeover,
                    defaults);
        }
    }

    private static Late defaultLate(Mode mode, int seats, boolean botTakeover) {
        return seats > 2 || botTakeover || mode.hasViews() ? Late.FILL : Late.WAIT;
    }
}
