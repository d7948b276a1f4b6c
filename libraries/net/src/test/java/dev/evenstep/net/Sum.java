package dev.evenstep.net;

import dev.evenstep.Controls;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import java.time.Duration;

/** A tiny game whose state depends on every input and every setup byte. */
public final class Sum implements Game {
    public static final GameType<Sum> TYPE = GameType.builder("sum", Sum::new)
            .modes(Mode.ROLLBACK, Mode.LOCKSTEP, Mode.AUTHORITATIVE, Mode.ELECTED)
            .seats(2, 4)
            .build();
    public static final Controls<Sum> KEYS = (game, input) -> input.putByte(1 + input.tick() / 3 + input.seat());

    final int[] totals;
    int mixed;

    Sum(Setup setup) {
        totals = new int[setup.seats()];
        mixed = setup.ownerBytes().hashCode() + setup.players().hashCode();
    }

    public static Rules ticks(int limit) {
        return TYPE.rules().withCountdown(Duration.ZERO).withTickLimit(limit);
    }

    public static Rules endless() {
        return ticks(Rules.NO_LIMIT);
    }

    @Override
    public void step(Tick tick) {
        for (int seat = 0; seat < tick.seats(); seat++) {
            int input = tick.input(seat).getByte() & 0xff;
            totals[seat] += input;
            mixed = mixed * 31 + input;
        }
    }

    @Override
    public void fields(Fields f) {
        f.ints("totals", totals);
        mixed = f.int32("mixed", mixed);
    }
}
