package dev.evenstep.testkit;

import dev.evenstep.Controls;
import dev.evenstep.Effect;
import dev.evenstep.Fields;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import dev.evenstep.View;
import dev.evenstep.Viewable;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * A viewable game. Each seat walks along a line by its held byte, and has a secret and a noisy trail. A seat has three
 * parts: its place, its secret, and its trail. The last part is a count of ticks and of the goals scored.
 */
final class Walkers implements Viewable {
    /** Effect, for the seat alone: it passed a multiple of 100. The value is which. */
    static final int MILESTONE = 1;

    /** Effect, for all: a seat passed a multiple of 250. The value counts all goals so far. */
    static final int GOAL = 2;

    static final GameType<Walkers> TYPE = type(0, (game, tick) -> {});
    static final Controls<Walkers> WALK = (game, input) -> input.putByte(5);

    final int[] places;
    final long[] secrets;
    final byte[][] trails;
    int ticks;
    int goals;

    private final BiConsumer<Walkers, Tick> quirk;

    private Walkers(Setup setup, int trailBytes, BiConsumer<Walkers, Tick> quirk) {
        this.quirk = quirk;
        places = new int[setup.seats()];
        secrets = new long[setup.seats()];
        trails = new byte[setup.seats()][trailBytes];
    }

    /** {@code quirk} is done at the end of each step, and is not predicted. */
    static GameType<Walkers> type(int trailBytes, BiConsumer<Walkers, Tick> quirk) {
        return GameType.builder("walkers", setup -> new Walkers(setup, trailBytes, quirk))
                .modes(Mode.AUTHORITATIVE, Mode.ELECTED, Mode.ROLLBACK)
                .seats(1, Limits.SEATS)
                .bot((setup, seat) -> (game, input) -> input.putByte(1 + (input.tick() / 7 + seat) % 5))
                .build();
    }

    @Override
    public void step(Tick tick) {
        for (int seat = 0; seat < places.length; seat++) {
            int before = places[seat];
            walk(tick, seat);
            if (places[seat] / 250 > before / 250) {
                tick.emit(GOAL, seat, ++goals);
            }
            secrets[seat] = tick.random().nextLong();
            for (int i = 0; i < trails[seat].length; i++) {
                trails[seat][i] = (byte) tick.random().nextLong();
            }
        }
        ticks++;
        quirk.accept(this, tick);
    }

    private void walk(Tick tick, int seat) {
        int before = places[seat];
        places[seat] += tick.input(seat).getByte();
        if (places[seat] / 100 > before / 100) {
            tick.emit(MILESTONE, seat, places[seat] / 100);
        }
    }

    @Override
    public void predict(Tick tick, List<Integer> seats) {
        seats.forEach(seat -> walk(tick, seat));
    }

    @Override
    public void fields(Fields f) {
        f.ints("places", places);
        f.longs("secrets", secrets);
        Arrays.stream(trails).forEach(trail -> f.bytes("trail", trail));
        ticks = f.int32("ticks", ticks);
        goals = f.int32("goals", goals);
    }

    static int trailPart(int seat) {
        return 3 * seat + 2;
    }

    @Override
    public int parts() {
        return 3 * places.length + 1;
    }

    @Override
    public void part(int part, View view) {
        int seat = part / 3;
        if (seat == places.length) {
            ticks = view.int32("ticks", ticks);
            goals = view.int32("goals", goals);
        } else if (part % 3 == 0) {
            places[seat] = view.smooth("place", places[seat], 10);
        } else if (part % 3 == 1) {
            secrets[seat] = view.int64("secret", secrets[seat]);
        } else {
            view.bytes("trail", trails[seat]);
        }
    }

    /** The first seat's trail matters four times as much as the others'. */
    @Override
    public int priority(int part, int seat) {
        boolean own = part / 3 == seat;
        return switch (part % 3) {
            case 0 -> own ? PREDICTED : 200;
            case 1 -> own ? 200 : HIDDEN;
            default -> part == trailPart(0) ? 4 : 1;
        };
    }

    @Override
    public boolean hears(Effect effect, int seat) {
        return effect.kind() == GOAL || effect.seat() == seat;
    }
}
