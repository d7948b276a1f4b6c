package dev.evenstep.testkit;

import dev.evenstep.Controls;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Tick;
import java.util.function.IntPredicate;

/** A game with one more field, which can be made to go wrong on one machine. */
final class Canary<G extends Game> implements Game {
    private final G game;
    private final IntPredicate goesWrongOn;
    private long canary;

    private Canary(G game, IntPredicate goesWrongOn) {
        this.game = game;
        this.goesWrongOn = goesWrongOn;
    }

    static <G extends Game> GameType<Canary<G>> around(
            GameType<G> type, boolean sharesState, IntPredicate goesWrongOn) {
        GameInfo info = type.info();
        GameType.Builder<Canary<G>> builder =
                GameType.builder(info.name(), setup -> new Canary<>(type.create(setup), goesWrongOn));
        builder.tickRate(info.tickRate()).input(info.input()).modes(info.modes().toArray(Mode[]::new));
        info.variants().forEach(variant -> builder.variant(variant.name(), variant.minSeats(), variant.maxSeats()));
        builder.bot((setup, seat) -> {
            Controls<G> bot = type.bot();
            return (wrapped, input) -> bot.read(wrapped.game, input);
        });
        return (sharesState && info.sharesState() ? builder : builder.privateState()).build();
    }

    @Override
    public void step(Tick tick) {
        canary += goesWrongOn.test(tick.number()) ? 1 : 0;
        game.step(tick);
    }

    @Override
    public void fields(Fields f) {
        canary = f.int64("canary", canary);
        f.object("game", game);
    }
}
