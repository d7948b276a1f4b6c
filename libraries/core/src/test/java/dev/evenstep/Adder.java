package dev.evenstep;

/** The least game that depends on all its input. */
public final class Adder implements Game {
    public static final GameType<Adder> HELD = type(InputFormat.held(2));
    public static final GameType<Adder> ACTIONS = type(InputFormat.actions(4));

    public static final GameType<Adder> VIEWED = GameType.builder("adder", setup -> new Adder())
            .input(InputFormat.held(2))
            .modes(Mode.ROLLBACK, Mode.AUTHORITATIVE, Mode.ELECTED)
            .seats(1, Limits.SEATS)
            .build();

    public long sum;

    private static GameType<Adder> type(InputFormat input) {
        return GameType.builder("adder", setup -> new Adder())
                .input(input)
                .seats(1, 16)
                .build();
    }

    @Override
    public void step(Tick tick) {
        for (int seat = 0; seat < tick.seats(); seat++) {
            sum = 31 * sum + tick.input(seat).getShort();
        }
    }

    @Override
    public void fields(Fields f) {
        sum = f.int64("sum", sum);
    }
}
