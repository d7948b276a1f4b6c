package dev.evenstep.games.blocks;

import static dev.evenstep.games.blocks.Action.HARD_DROP;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GarbageTest {
    private final Table table = new Table();
    private final Board board = table.board;
    private final Garbage garbage = board.garbage();

    @Test
    void anAttackIsPendingTwentyTicksLater() {
        Table.arrangeFourLines(board);
        table.play(HARD_DROP);
        table.idle(19);
        assertThat(table.rival.garbage().inFlight()).isEqualTo(4);
        assertThat(table.rival.garbage().pending()).isZero();

        table.idle(1);
        assertThat(table.rival.garbage().inFlight()).isZero();
        assertThat(table.rival.garbage().pending()).isEqualTo(4);
    }

    @Test
    void rowsLandFourAtATimeWithOneHoleColumnForEachAttack() {
        garbage.receive(6);
        garbage.receive(2);
        table.play(HARD_DROP);
        assertThat(garbage.landed()).isZero();

        table.idle(20);
        for (int lock = 0; lock < 2; lock++) {
            table.play(HARD_DROP);
            assertThat(table.values(Blocks.LANDED)).containsExactly(4L);
        }
        assertThat(IntStream.range(2, 8).map(board.stack::row)).containsOnly(board.stack.row(2));
        assertThat(board.stack.row(0)).isEqualTo(board.stack.row(1)).isNotEqualTo(board.stack.row(2));
        assertThat(Integer.bitCount(board.stack.row(0))).isEqualTo(9);
    }

    @ParameterizedTest
    @CsvSource({"3,3,1,0", "7,4,0,3"})
    void aClearCancelsPendingRowsFirstAndLandsNone(int incoming, long cancelled, int sent, int left) {
        garbage.receive(incoming);
        table.idle(20);
        Table.arrangeFourLines(board);
        table.play(HARD_DROP);

        assertThat(table.values(Blocks.ATTACK)).containsExactly(4L);
        assertThat(table.values(Blocks.CANCELLED)).containsExactly(cancelled);
        assertThat(table.rival.garbage().inFlight()).isEqualTo(sent);
        assertThat(garbage.pending()).isEqualTo(left);
        assertThat(garbage.landed()).isZero();
    }

    @Test
    void attacksOnTheSameTickCross() {
        Table.arrangeFourLines(board);
        Table.arrangeFourLines(table.rival);
        table.playBoth(HARD_DROP);

        assertThat(garbage.inFlight()).isEqualTo(4);
        assertThat(table.rival.garbage().inFlight()).isEqualTo(4);
    }

    @Test
    void aFullQueueLosesNoRows() {
        IntStream.range(0, 3 * Garbage.MAX_ATTACKS).forEach(attack -> garbage.receive(2));
        table.idle(20);

        assertThat(garbage.cancel(1000)).isEqualTo(1000 - 6 * Garbage.MAX_ATTACKS);
        assertThat(garbage.pending() + garbage.inFlight()).isZero();
    }

    @Test
    void pushingCellsOutAtTheTopLoses() {
        board.stack.fill(0, Board.ROWS - 1, Tile.I);
        garbage.receive(1);
        table.idle(20);
        table.play(HARD_DROP);

        assertThat(table.game.winner()).isEqualTo(1);
    }
}
