package dev.evenstep.net;

import dev.evenstep.Controls;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Tick;
import java.util.function.BiConsumer;

/** {@link Sum} with something extra on each tick. A room takes the two for the same game. */
record GameQuirk(Sum sum, BiConsumer<Sum, Tick> extra) implements Game {
    static final Controls<GameQuirk> KEYS = (game, input) -> input.putByte(1 + input.tick() % 100);

    static GameType<GameQuirk> type(BiConsumer<Sum, Tick> extra) {
        return GameType.builder("sum", setup -> new GameQuirk(new Sum(setup), extra))
                .modes(Sum.TYPE.info().modes().toArray(Mode[]::new))
                .seats(2, 4)
                .build();
    }

    @Override
    public void step(Tick tick) {
        sum.step(tick);
        extra.accept(sum, tick);
    }

    @Override
    public void fields(Fields f) {
        sum.fields(f);
    }
}
