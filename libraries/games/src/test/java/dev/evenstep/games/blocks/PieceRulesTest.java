package dev.evenstep.games.blocks;

import static dev.evenstep.games.blocks.Action.CCW;
import static dev.evenstep.games.blocks.Action.CW;
import static dev.evenstep.games.blocks.Action.HARD_DROP;
import static dev.evenstep.games.blocks.Action.HOLD;
import static dev.evenstep.games.blocks.Action.LEFT;
import static dev.evenstep.games.blocks.Action.RIGHT;
import static dev.evenstep.games.blocks.Action.SOFT_DROP;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PieceRulesTest {
    private final Table table = new Table();
    private final Board board = table.board;

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {"I 3,21;4,21;5,21;6,21", "O 4,21;4,22;5,21;5,22", "T 3,21;4,21;4,22;5,21"})
    void piecesSpawnAboveTheField(Piece piece, String cells) {
        Table.arrange(board, piece);

        assertThat(Placements.cells(board.falling())).isEqualTo(cells);
    }

    @Test
    void piecesComeInShuffledSetsOfSevenAsPreviewed() {
        var bag = new Bag(1, Randomizer.OPEN);
        var orders = new HashSet<List<Piece>>();
        for (int set = 0; set < 50; set++) {
            var order = new ArrayList<Piece>();
            for (int i = 0; i < 7; i++) {
                List<Piece> previews = IntStream.range(1, 6).mapToObj(bag::peek).toList();
                order.add(bag.deal());
                assertThat(IntStream.range(0, 5).mapToObj(bag::peek)).isEqualTo(previews);
            }
            assertThat(order).containsExactlyInAnyOrder(Piece.values());
            orders.add(order);
        }
        assertThat(orders).hasSizeGreaterThan(45);
    }

    @Test
    void holdWorksOnceForEachPiece() {
        Piece first = board.falling().piece();
        Piece second = board.next(0);
        Piece third = board.next(1);
        assertThat(board.held()).isNull();

        table.play(HOLD, HOLD);
        assertThat(board.falling().piece()).isEqualTo(second);
        assertThat(board.held()).isEqualTo(first);
        assertThat(board.canHold()).isFalse();

        table.play(HARD_DROP, HOLD);
        assertThat(board.falling().piece()).isEqualTo(first);
        assertThat(board.held()).isEqualTo(third);
    }

    @Test
    void aHardDropLocksAtTheGhostInThePiecesColour() {
        Table.arrange(board, Piece.O, "....#.....");
        table.play(SOFT_DROP, SOFT_DROP);
        assertThat(board.ghostDistance()).isEqualTo(18);

        table.play(HARD_DROP);
        assertThat(List.of(board.tile(4, 0), board.tile(5, 0), board.tile(5, 1), board.tile(4, 2)))
                .containsExactly(Tile.GARBAGE, Tile.EMPTY, Tile.O, Tile.O);
        assertThat(board.score()).isEqualTo(2 + 2 * 18);
        assertThat(table.values(Blocks.LOCK)).containsExactly(1L);
    }

    @ParameterizedTest
    @CsvSource({"1,59,0", "1,60,1", "2,47,0", "2,48,1", "10,60,15", "13,12,11", "16,3,11", "19,1,20", "40,1,20"})
    void gravityFollowsTheLevel(int level, int ticks, int rows) {
        board.tally.lines = 10 * (level - 1);
        table.idle(ticks);

        assertThat(21 - board.falling().pivotY()).isEqualTo(rows);
    }

    @Test
    void aRestingPieceLocksAfterThirtyTicks() {
        table.lower();

        assertThat(ticksUntilLock()).isEqualTo(30);
    }

    @ParameterizedTest
    @CsvSource({"1,29", "15,29", "16,8"})
    void onlyFifteenMovesResetTheLockDelay(int moves, int ticksLeft) {
        table.lower();
        wiggle(moves);

        assertThat(ticksUntilLock()).isEqualTo(ticksLeft);
    }

    @Test
    void aMoveIntoAWallResetsNothing() {
        Table.arrange(board, Piece.O, "...#......");
        table.lower();
        wiggle(1);

        assertThat(ticksUntilLock()).isEqualTo(9);
    }

    @Test
    void reachingALowerRowRenewsTheResets() {
        Table.arrange(board, Piece.O, "....#.....");
        table.lower();
        wiggle(16);
        table.play(RIGHT, SOFT_DROP, RIGHT);
        wiggle(15);

        assertThat(ticksUntilLock()).isEqualTo(29);
    }

    private void wiggle(int moves) {
        for (int move = 0; move < moves; move++) {
            table.idle(20);
            table.play(move % 2 == 0 ? LEFT : RIGHT);
        }
    }

    private int ticksUntilLock() {
        int ticks = 0;
        do {
            table.play();
            ticks++;
        } while (table.values(Blocks.LOCK).isEmpty());
        return ticks;
    }

    @Test
    void aTurnUnderARoofIsAFullSpin() {
        Table.arrange(board, Piece.T, "####......", "###...####", "####.#####");
        table.play(CW);
        table.lower();
        table.play(CW, HARD_DROP);

        assertThat(table.clear()).isEqualTo(new Clear(2, Spin.FULL, 0, 0, false));
        assertThat(table.values(Blocks.ATTACK)).containsExactly(4L);
    }

    @Test
    void fallingIntoThreeCornersIsNoSpin() {
        Table.arrange(board, Piece.T, "####......", "###...####", "####.#####");
        table.play(CW, HARD_DROP);

        assertThat(table.clear()).isEqualTo(new Clear(1, Spin.NONE, 0, 0, false));
    }

    @Test
    void oneOpenFrontCornerMakesAMini() {
        Table.arrange(board, Piece.T, ".#########");
        table.play(LEFT, LEFT, LEFT);
        table.lower();
        table.play(CW, HARD_DROP);

        assertThat(table.clear()).isEqualTo(new Clear(1, Spin.MINI, 0, 0, false));
    }

    @Test
    void theLastKickMakesAMiniFull() {
        Table.arrange(board, Piece.T, "......##..", ".......#..", "######.#..", "#####..#..", "#####..#..");
        table.play(LEFT);
        table.lower();
        table.play(RIGHT, RIGHT, CCW);
        assertThat(Placements.cells(board.falling())).isEqualTo("5,1;6,0;6,1;6,2");

        table.play(HARD_DROP);
        assertThat(table.clear()).isEqualTo(new Clear(0, Spin.FULL, 0, 0, false));
    }
}
