package dev.evenstep.games.blocks;

import static dev.evenstep.games.blocks.Action.HARD_DROP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Effect;
import dev.evenstep.Setup;
import dev.evenstep.games.Row;
import dev.evenstep.games.Snapshot;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MatchTest {
    private static final Duel DUEL = new Duel(3, 2).run(10 * Duel.MINUTE);
    private static final byte[] NOTHING = {};

    private final Table table = new Table();

    @Test
    void aBlockedSpawnLosesAndEndsTheMatch() {
        table.board.stack.fill(4, 21, Tile.GARBAGE);
        table.play(Action.HOLD, HARD_DROP);

        assertThat(table.last.effects)
                .containsExactly(new Effect(0, Blocks.TOP_OUT, 0, 0), new Effect(0, Blocks.RESULT, Effect.NO_SEAT, 1));
        assertThat(table.last.finished).isTrue();

        Snapshot end = Snapshot.of(table.game);
        table.playBoth(HARD_DROP);
        assertThat(Snapshot.of(table.game)).isEqualTo(end);
    }

    @Test
    void seatsThatAreAwayKeepFallingAndTopOutTogetherInADraw() {
        for (int tick = 0; tick < 10 * Duel.MINUTE && !table.game.isOver(); tick++) {
            table.step(null, null);
        }

        assertThat(table.game.winner()).isEqualTo(Blocks.DRAW);
        assertThat(table.values(Blocks.TOP_OUT)).hasSize(2);
    }

    @Test
    void swappingThePlayersSwapsTheOutcome() {
        Blocks swapped = Blocks.TYPE.create(DUEL.setup);
        DUEL.log.forEach(cells -> swapped.step(new Row(0, cells[1], cells[0])));

        assertThat(swapped.winner()).isEqualTo(1 - DUEL.game.winner());
        assertThat(Snapshot.of(swapped.board(0))).isEqualTo(Snapshot.of(DUEL.game.board(1)));
        assertThat(Snapshot.of(swapped.board(1))).isEqualTo(Snapshot.of(DUEL.game.board(0)));
    }

    @Test
    void aGameRestoredIntoAFreshOneGoesOnAlike() {
        Blocks game = Blocks.TYPE.create(DUEL.setup);
        var effects = new ArrayList<Effect>();
        for (int tick = 0; tick < DUEL.tick(); tick++) {
            if (tick % 3 == 0) {
                Snapshot saved = Snapshot.of(game);
                game = Blocks.TYPE.create(Setup.of(Blocks.TYPE.rules(), tick));
                saved.restore(game);
            }
            var row = new Row(tick, DUEL.log.get(tick));
            game.step(row);
            effects.addAll(row.effects);
        }

        assertThat(effects).isEqualTo(DUEL.effects);
        assertThat(Snapshot.of(game)).isEqualTo(Snapshot.of(DUEL.game));
    }

    @Test
    void aCopiedBoardHasTheWholeState() {
        Blocks game = Blocks.TYPE.create(DUEL.setup);
        for (int tick = 0; tick < DUEL.tick(); tick++) {
            game.step(new Row(tick, DUEL.log.get(tick)));
            if (tick % 7 == 0) {
                var copy = new Board(Rule.GARBAGE, 0);
                copy.copyFrom(game.board(0));
                assertThat(Snapshot.of(copy)).isEqualTo(Snapshot.of(game.board(0)));
            }
        }
    }

    @Test
    void garbageIsConservedThroughRollbacksAcrossEverySendAndLanding() {
        Set<Integer> eventful = DUEL.effects.stream()
                .filter(e -> e.kind() == Blocks.ATTACK || e.kind() == Blocks.LANDED)
                .map(Effect::tick)
                .collect(Collectors.toSet());
        Blocks game = Blocks.TYPE.create(DUEL.setup);
        for (int tick = 0; tick < DUEL.tick(); tick++) {
            if (eventful.contains(tick + 3)) {
                Snapshot saved = Snapshot.of(game);
                for (int ahead = tick; ahead < Math.min(tick + 8, DUEL.tick()); ahead++) {
                    game.step(new Row(ahead, DUEL.log.get(ahead)[0], NOTHING));
                    assertConserved(game);
                }
                saved.restore(game);
            }
            game.step(new Row(tick, DUEL.log.get(tick)));
            assertConserved(game);
        }

        for (int seat = 0; seat < 2; seat++) {
            Garbage garbage = game.board(seat).garbage();
            assertThat(DUEL.rows(Blocks.SENT, seat)).isPositive().isEqualTo(garbage.sent());
            assertThat(DUEL.rows(Blocks.LANDED, seat)).isPositive().isEqualTo(garbage.landed());
            assertThat(DUEL.rows(Blocks.CANCELLED, seat)).isPositive().isEqualTo(garbage.cancelled());
            assertThat(DUEL.rows(Blocks.ATTACK, seat)).isEqualTo(garbage.sent() + garbage.cancelled());
        }
    }

    private static void assertConserved(Blocks game) {
        for (int seat = 0; seat < 2; seat++) {
            Garbage to = game.board(seat).garbage();
            assertThat(to.landed() + to.cancelled() + to.pending() + to.inFlight())
                    .isEqualTo(game.board(1 - seat).garbage().sent());
        }
    }

    @Test
    void unknownBytesAreIgnored() {
        var plain = new Table();
        plain.play(Action.LEFT);
        table.step(new byte[] {0, 8, -1, 1, -128}, NOTHING);

        assertThat(Snapshot.of(table.game)).isEqualTo(Snapshot.of(plain.game));
    }

    @Test
    void randomBytesPlayAMatchToItsEnd() {
        var random = new SplittableRandom(1);
        for (int match = 0; match < 500; match++) {
            Blocks game = Blocks.TYPE.create(Setup.of(Blocks.TYPE.rules(), match));
            int mask = (1 << (3 + match % 6)) - 1;
            for (int tick = 0; tick < Duel.MINUTE && !game.isOver(); tick++) {
                byte[][] cells = {new byte[random.nextInt(65)], new byte[random.nextInt(65)]};
                for (byte[] cell : cells) {
                    IntStream.range(0, cell.length).forEach(i -> cell[i] = (byte) (random.nextInt() & mask));
                }
                game.step(new Row(tick, cells));
            }
            assertThat(game.isOver()).isTrue();
        }
    }

    @Test
    void boardsPlayWithoutAllocating() {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        byte[][][] log = DUEL.log.toArray(byte[][][]::new);
        Board[] boards = {new Board(Rule.GARBAGE, DUEL.setup.seed()), new Board(Rule.GARBAGE, DUEL.setup.seed())};
        long before = threads.getCurrentThreadAllocatedBytes();
        for (byte[][] cells : log) {
            for (int seat = 0; seat < 2; seat++) {
                boards[seat].beginTick();
                for (byte code : cells[seat]) {
                    boards[seat].apply(Action.decode(code));
                }
                boards[seat].endTick();
            }
            Rule.GARBAGE.settle(boards);
        }
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;

        // One object for each lock would be several times this. The JVM itself may allocate a little.
        assertThat(allocated).isLessThan(1024);
        assertThat(boards[0].score()).isEqualTo(DUEL.game.board(0).score());
    }
}
