package dev.evenstep.testkit;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.Dice;
import dev.evenstep.Effect;
import dev.evenstep.Entities;
import dev.evenstep.EntityGame;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Interest;
import dev.evenstep.Intermittent;
import dev.evenstep.Mode;
import dev.evenstep.Tick;
import dev.evenstep.View;
import dev.evenstep.Viewable;
import dev.evenstep.replication.WholeStateViewable;
import dev.evenstep.testkit.invariants.DeliveryChecker;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** A game with one more field, which can be made to go wrong on one machine. */
class DesyncInjectingGame<G extends Game> implements Viewable {
    private final G game;
    private final Supplier<Viewable> parts;
    private final IntPredicate goesWrongOn;
    private long canary;

    /** A hash of all commands so far, so that one that a member lacks shows as a desync. */
    private long commands;

    private DesyncInjectingGame(G game, GameInfo info, IntPredicate goesWrongOn) {
        parts = () -> WholeStateViewable.of(game, info);
        this.game = game;
        this.goesWrongOn = goesWrongOn;
    }

    private static final class Declining<G extends Game> extends DesyncInjectingGame<G> implements Intermittent {
        private final Intermittent declining;

        Declining(G game, Intermittent declining, GameInfo info, IntPredicate goesWrongOn) {
            super(game, info, goesWrongOn);
            this.declining = declining;
        }

        @Override
        public boolean canBeSaved() {
            return declining.canBeSaved();
        }
    }

    private static final class WithEntities<G extends Game> extends DesyncInjectingGame<G> implements EntityGame {
        private final EntityGame own;

        WithEntities(G game, EntityGame own, GameInfo info, IntPredicate goesWrongOn) {
            super(game, info, goesWrongOn);
            this.own = own;
        }

        @Override
        public Entities<?> entities() {
            return own.entities();
        }

        @Override
        public void interest(int seat, Interest sees) {
            own.interest(seat, sees);
        }

        @Override
        public void spectatorInterest(Interest sees) {
            own.spectatorInterest(sees);
        }
    }

    static <G extends Game> GameType<DesyncInjectingGame<G>> around(
            GameType<G> type, InputFormat input, boolean sharesState, IntPredicate goesWrongOn) {
        GameInfo info = type.info();
        GameType.Builder<DesyncInjectingGame<G>> builder = GameType.builder(info.name(), setup -> {
            G game = type.create(setup);
            if (game instanceof EntityGame own) {
                return new WithEntities<>(game, own, info, goesWrongOn);
            }
            return game instanceof Intermittent declining
                    ? new Declining<>(game, declining, info, goesWrongOn)
                    : new DesyncInjectingGame<>(game, info, goesWrongOn);
        });
        builder.tickRate(info.tickRate())
                .checkpointEvery(type.checkpointInterval())
                .input(input)
                .modes(info.modes().toArray(Mode[]::new));
        info.variants()
                .forEach(variant -> builder.variant(
                        variant.name(),
                        variant.minSeats(),
                        variant.maxSeats(),
                        variant.modes().toArray(Mode[]::new)));
        builder.bot((setup, seat) -> {
            Controls<G> bot = type.bot();
            return (wrapped, writer) -> bot.read(wrapped.game, writer);
        });
        return (sharesState && info.sharesState() ? builder : builder.privateState()).build();
    }

    @Override
    public void step(Tick tick) {
        canary += goesWrongOn.test(tick.number()) ? 1 : 0;
        for (int seat = 0; seat < tick.seats(); seat++) {
            for (Bytes command : tick.commands(seat)) {
                commands = Dice.mix(commands + DeliveryChecker.keyOf(command));
                tick.emit(DeliveryChecker.COMMAND_EFFECT, seat, DeliveryChecker.keyOf(command));
            }
        }
        game.step(tick);
    }

    @Override
    public void fields(Fields f) {
        canary = f.int64("canary", canary);
        commands = f.int64("commands", commands);
        f.object("game", game);
    }

    @Override
    public int parts() {
        return parts.get().parts();
    }

    @Override
    public void part(int part, View view) {
        parts.get().part(part, view);
    }

    @Override
    public int priority(int part, int seat) {
        return parts.get().priority(part, seat);
    }

    @Override
    public boolean hears(Effect effect, int seat) {
        return effect.kind() == DeliveryChecker.COMMAND_EFFECT || parts.get().hears(effect, seat);
    }

    @Override
    public void predict(Tick tick, List<Integer> seats) {
        parts.get().predict(tick, seats);
    }
}
