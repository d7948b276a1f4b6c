package dev.evenstep.testkit;

import dev.evenstep.Controls;
import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.InputWriter;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import dev.evenstep.View;
import dev.evenstep.Viewable;
import java.util.List;
import java.util.function.Function;

/** Each seat runs along a line at {@link #SPEED}, or stands. It may answer its input some ticks late, as many games do. */
class Runners implements Game {
    static final int SPEED = 4;

    /** A teleport. It is shorter than many corrections, so its length alone does not tell it from one. */
    static final int BLINK_DISTANCE = 24;

    // A seat's input.
    static final int STAND = 0;
    static final int RIGHT = 1;
    static final int LEFT = 2;
    static final int BLINK = 3;

    /** Effect: a seat has changed its move. The value is the new one. */
    static final int TURN = 1;

    static final Controls<Runners> STILL = (game, input) -> input.putByte(STAND);

    final int[] x;

    /** Where each seat was one tick earlier. */
    final int[] before;

    final int[] moves;
    int ticks;

    /** For each seat, a ring of the inputs that it has not answered yet. */
    private final int[][] waiting;

    Runners(Setup setup, int lagTicks) {
        x = new int[setup.seats()];
        before = new int[setup.seats()];
        moves = new int[setup.seats()];
        waiting = new int[setup.seats()][lagTicks + 1];
    }

    /** Its bot keeps each move for 0.1 to 1 s. */
    static GameType.Builder<Runners> builder(int tickRate, Function<Setup, Runners> factory) {
        return GameType.builder("runners", factory)
                .tickRate(tickRate)
                .seats(1, 4)
                .modes(Mode.ROLLBACK, Mode.LOCKSTEP, Mode.AUTHORITATIVE, Mode.ELECTED)
                .bot((setup, seat) -> bot(new Dice(Dice.mix(setup.seed() + seat)), tickRate));
    }

    static GameType<Runners> at(int tickRate) {
        return builder(tickRate, setup -> new Runners(setup, 0)).build();
    }

    /** With a part for each seat, which its own player predicts and the others interpolate. */
    static GameType<Runners> viewableAt(int tickRate) {
        return builder(tickRate, InParts::new).build();
    }

    private static Controls<Runners> bot(Dice dice, int tickRate) {
        return new Controls<>() {
            private int move;
            private int until;

            @Override
            public void read(Runners game, InputWriter input) {
                if (input.tick() >= until) {
                    move = (move + 1 + dice.nextInt(2)) % BLINK;
                    until = input.tick() + tickRate / 10 + dice.nextInt(tickRate * 9 / 10);
                }
                input.putByte(move);
            }
        };
    }

    @Override
    public void step(Tick tick) {
        for (int seat = 0; seat < x.length; seat++) {
            run(tick, seat);
        }
        ticks++;
    }

    final void run(Tick tick, int seat) {
        int[] ring = waiting[seat];
        ring[tick.number() % ring.length] = tick.input(seat).getByte();
        int move = ring[(tick.number() + 1) % ring.length];
        before[seat] = x[seat];
        if (move == RIGHT || move == LEFT) {
            x[seat] += move == RIGHT ? SPEED : -SPEED;
        } else if (move == BLINK && moves[seat] != BLINK) {
            x[seat] += BLINK_DISTANCE;
        }
        if (move != moves[seat]) {
            tick.emit(TURN, seat, move);
        }
        moves[seat] = move;
    }

    /** Where a seat is, {@code alpha} of the way through the latest tick. */
    double between(int seat, double alpha) {
        return before[seat] + (x[seat] - before[seat]) * alpha;
    }

    @Override
    public void fields(Fields f) {
        f.ints("x", x);
        f.ints("before", before);
        f.ints("moves", moves);
        for (int[] ring : waiting) {
            f.ints("waiting", ring);
        }
        ticks = f.int32("ticks", ticks);
    }

    private static final class InParts extends Runners implements Viewable {
        InParts(Setup setup) {
            super(setup, 0);
        }

        @Override
        public int parts() {
            return x.length;
        }

        @Override
        public void part(int seat, View view) {
            x[seat] = view.smooth("x", x[seat], SPEED);
            before[seat] = view.int32("before", before[seat]);
            moves[seat] = view.int32("move", moves[seat]);
        }

        @Override
        public int priority(int part, int seat) {
            return part == seat ? PREDICTED : 1;
        }

        @Override
        public void predict(Tick tick, List<Integer> seats) {
            seats.forEach(seat -> run(tick, seat));
        }
    }
}
