package dev.evenstep.games.blocks;

import dev.evenstep.Controls;
import dev.evenstep.Effect;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.games.Cell;
import dev.evenstep.games.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** An authoritative match as a room runs it: the true game, and a bot on each seat that a test does not steer. */
final class Field {
    final Setup setup;
    final Blocks game;
    final List<Effect> effects = new ArrayList<>();
    final Set<Integer> away = new HashSet<>();

    private final Controls<Blocks> bots = Blocks.TYPE.bot();
    private final Cell[] given;

    Field(Setup setup) {
        this.setup = setup;
        game = Blocks.TYPE.create(setup);
        given = new Cell[setup.seats()];
    }

    static Setup setup(String rule, int seats, long seed) {
        return Setup.of(Blocks.TYPE.rules(rule).withMode(Mode.AUTHORITATIVE).withSeats(seats), seed);
    }

    static Field royale(int seats, long seed) {
        return new Field(setup("royale", seats, seed));
    }

    /** The seat's input for the next tick. */
    Cell input(int seat) {
        if (given[seat] == null) {
            given[seat] = new Cell(setup, seat, game.ticks(), 0, Action.PER_TICK);
        }
        return given[seat];
    }

    /** One tick with the input that was given, and no other. */
    Row step() {
        byte[][] cells = new byte[given.length][];
        Arrays.setAll(cells, seat -> away.contains(seat) ? null : input(seat).bytes());
        Arrays.fill(given, null);
        var row = new Row(game.ticks(), cells);
        game.step(row);
        effects.addAll(row.effects);
        return row;
    }

    void idle(int ticks) {
        IntStream.range(0, ticks).forEach(tick -> step());
    }

    /** One tick in which bots play the seats that were given no input. */
    Row play() {
        IntStream.range(0, given.length)
                .filter(seat -> given[seat] == null)
                .forEach(seat -> bots.read(game, input(seat)));
        return step();
    }

    /** Makes the seat send four rows, before any bonus, on the next tick. */
    void attack(int seat) {
        game.board(seat).tally.b2b = 0;
        game.board(seat).tally.combo = 0;
        Table.arrangeFourLines(game.board(seat));
        Action.HARD_DROP.write(input(seat));
    }

    void attack(int seat, int target) {
        Aim.pick(target, input(seat));
        attack(seat);
    }

    /** Makes the seats top out on the next tick. */
    void doom(int... seats) {
        for (int seat : seats) {
            game.board(seat).stack.fill(4, 21, Tile.GARBAGE);
            Action.HOLD.write(input(seat));
            Action.HARD_DROP.write(input(seat));
        }
    }
}
