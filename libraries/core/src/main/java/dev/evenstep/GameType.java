package dev.evenstep;

import dev.evenstep.graph.ObjectGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A game's description, with the means to start one and to let a bot play it. */
public final class GameType<G extends Game> {
    private final GameInfo info;
    private final Function<Setup, G> factory;
    private final @Nullable Bots<G> bots;
    private final int checkpointInterval;

    /** Makes the bot for one seat of one match. */
    @FunctionalInterface
    public interface Bots<G> {
        /** The bot may keep memories of its own. It is asked once a tick, and never rolled back. */
        Controls<G> create(Setup setup, int seat);
    }

    private GameType(GameInfo info, Function<Setup, G> factory, @Nullable Bots<G> bots, int checkpointInterval) {
        this.checkpointInterval = Limits.check("The ticks between checkpoints", checkpointInterval, 1, info.tickRate());
        this.info = info;
        this.factory = factory;
        this.bots = bots;
    }

    /** Starts describing a game. Its name is lower-case letters, digits, dots, dashes and underscores. Unless told otherwise it has two seats, 60 ticks a second and one held byte. */
    public static <G extends Game> Builder<G> builder(String name, Function<Setup, G> factory) {
        return new Builder<>(name, factory);
    }

    /** What a room knows of the game. */
    public GameInfo info() {
        return info;
    }

    /** The game before its first tick. */
    public G create(Setup setup) {
        return ObjectGraph.create(factory, setup);
    }

    /** See {@link Builder#checkpointEvery}. */
    public int checkpointInterval() {
        return checkpointInterval;
    }

    /** Whether {@link #bot} has one to give. */
    public boolean hasBot() {
        return bots != null;
    }

    /** Controls that play any seat with the game's bot, and start afresh in each match. */
    public Controls<G> bot() {
        if (bots == null) {
            throw new IllegalStateException(
                    info.name() + " has no bot. Give it one with GameType.Builder.bot, or use other controls.");
        }
        return new BotControls<>(bots);
    }

    /** The default rules: the first variant and mode, and two seats if the variant allows. */
    public Rules rules() {
        return rules(info.variants().get(0).name());
    }

    /** The default rules for the named variant. */
    public Rules rules(String variant) {
        return info.rules(variant);
    }

    /** Collects a game's description. */
    public static final class Builder<G extends Game> {
        private final String name;
        private final Function<Setup, G> factory;
        private final List<Variant> variants = new ArrayList<>();
        private int version = 1;
        private String fingerprint = "";
        private int tickRate = 60;
        private InputFormat input = InputFormat.held(1);
        private List<Mode> modes = List.of(Mode.ROLLBACK, Mode.LOCKSTEP);
        private boolean sharesState = true;
        private int checkpointInterval = 1;
        private @Nullable Bots<G> bots;

        private Builder(String name, Function<Setup, G> factory) {
            this.name = name;
            this.factory = factory;
        }

        /** See {@link GameInfo#version}. */
        public Builder<G> version(int version) {
            this.version = version;
            return this;
        }

        /** See {@link GameInfo#fingerprint}. */
        public Builder<G> fingerprint(String fingerprint) {
            this.fingerprint = fingerprint;
            return this;
        }

        /** From 10 to 480. */
        public Builder<G> tickRate(int ticksPerSecond) {
            tickRate = ticksPerSecond;
            return this;
        }

        /** The shape of each seat's input. */
        public Builder<G> input(InputFormat input) {
            this.input = input;
            return this;
        }

        /** The modes that the game allows, the default first. */
        public Builder<G> modes(Mode... modes) {
            this.modes = List.of(modes);
            return this;
        }

        /** The seats of a game that has only one rule. */
        public Builder<G> seats(int min, int max) {
            return variant("standard", min, max);
        }

        /** Adds a named rule; the first is the default. It allows {@code modes}, or without any all of the game's. */
        public Builder<G> variant(String name, int minSeats, int maxSeats, Mode... modes) {
            variants.add(new Variant(name, minSeats, maxSeats, List.of(modes)));
            return this;
        }

        /**
         * Forbids sending the state to another member, for a state that holds what each must own, such as a ROM. Whoever
         * joins late or is repaired then simulates the match from its first tick. No report or replay holds the
         * state either.
         */
        public Builder<G> privateState() {
            sharesState = false;
            return this;
        }

        /**
         * Saves the state only once in this many ticks, up to a second's worth. A rollback then simulates up to that many more, so
         * it suits a game that is dearer to save than to step. Members need not agree on it.
         */
        public Builder<G> checkpointEvery(int ticks) {
            checkpointInterval = ticks;
            return this;
        }

        /** Gives the game a bot, for the simulator, for {@code --bot}, and to fill seats. */
        public Builder<G> bot(Bots<G> bots) {
            this.bots = bots;
            return this;
        }

        /** Throws an {@link IllegalArgumentException} that names what is out of range. */
        public GameType<G> build() {
            if (variants.isEmpty()) {
                seats(2, 2);
            }
            var info = new GameInfo(name, version, fingerprint, tickRate, input, modes, variants, sharesState);
            return new GameType<>(info, factory, bots, checkpointInterval);
        }
    }
}
