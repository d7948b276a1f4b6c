package dev.evenstep.games.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoringTest {
    @ParameterizedTest
    @CsvSource({
        "1,NONE,0,0,0", "2,NONE,9,0,1", "3,NONE,0,0,2", "4,NONE,0,0,4", "4,NONE,1,0,5", "4,NONE,3,4,12",
        "4,NONE,23,0,7", "4,NONE,24,0,8", "4,NONE,99,0,8", "1,MINI,1,0,1", "2,MINI,0,0,1", "3,FULL,0,0,6",
        "0,FULL,5,5,0", "1,NONE,0,1,0", "1,NONE,0,2,1", "1,NONE,0,5,1", "1,NONE,0,6,2", "1,NONE,0,15,2",
        "1,NONE,0,16,3"
    })
    void attack(int lines, Spin spin, int b2b, int combo, int rows) {
        assertThat(Attack.rows(lines, spin, b2b, combo, false)).isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource({
        "0,NONE,0,3,0", "1,NONE,1,0,100", "2,NONE,0,0,300", "3,NONE,0,2,600", "4,NONE,0,0,800", "4,NONE,1,1,1250",
        "0,MINI,1,0,100", "1,MINI,0,0,200", "2,MINI,1,0,600", "0,FULL,1,0,400", "1,FULL,0,0,800", "2,FULL,0,0,1200",
        "3,FULL,2,0,2400"
    })
    void pointsAreMultipliedByTheLevelBeforeTheClear(int lines, Spin spin, int b2b, int combo, int points) {
        var tally = new ScoreCounter(Rule.GARBAGE);
        tally.lines = 29;
        tally.b2b = b2b;
        tally.combo = combo;
        tally.locked(lines, spin);

        assertThat(tally.score).isEqualTo(3L * points);
    }

    @Test
    void aQuietLockEndsTheComboAndAnEasyClearEndsBackToBack() {
        var tally = new ScoreCounter(Rule.GARBAGE);
        tally.locked(4, Spin.NONE);
        tally.locked(1, Spin.MINI);
        assertThat(List.of(tally.b2b, tally.combo)).containsExactly(2, 2);
        tally.locked(0, Spin.FULL);
        assertThat(List.of(tally.b2b, tally.combo)).containsExactly(2, 0);
        tally.locked(3, Spin.NONE);
        assertThat(List.of(tally.b2b, tally.combo)).containsExactly(0, 1);
    }

    @Test
    void anAllClearAddsTenRows() {
        var table = new Table();
        Table.arrange(table.board, Piece.I, "###....###");
        table.board.tally.b2b = 300;
        table.board.tally.combo = 1;
        table.play(Action.HARD_DROP);

        assertThat(table.clear()).isEqualTo(new Clear(1, Spin.NONE, 300, 1, true));
        assertThat(table.clear().isBackToBack()).isFalse();
        assertThat(table.values(Blocks.ATTACK)).containsExactly(10L);
    }
}
