package dev.evenstep.games.blocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.evenstep.Effect;
import dev.evenstep.games.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Replays piece locks from real matches on a board. */
class RecordedLocksTest {
    private final Placements placements = new Placements();

    @Test
    void everyLockIsReachableAndHasTheRecordedLinesAndAttack() throws IOException {
        Path file = Path.of(System.getProperty("evenstep.data", "data"), "clears.tsv");
        assumeTrue(Files.exists(file), "The recorded locks are not on this machine.");
        List<String> lines = Files.readAllLines(file);

        assertThat(lines).hasSize(6001);
        lines.stream().skip(1).forEach(this::replay);
    }

    private void replay(String line) {
        String[] column = line.split("\t", -1);
        int[] rows = IntStream.range(0, column[0].length() / 3)
                .map(y -> Integer.parseInt(column[0], 3 * y, 3 * y + 3, 16))
                .toArray();
        Piece piece = Piece.valueOf(column[1]);
        Spin spin = Spin.valueOf(column[3].toUpperCase(Locale.ROOT));
        var board = new Board(Rule.GARBAGE, 1);
        board.stack.copyFrom(Placements.stack(rows));
        board.tally.combo = Integer.parseInt(column[4]);
        board.tally.b2b = Integer.parseInt(column[5]);
        var poses = new ArrayList<Integer>();
        placements.forEach(board.stack, piece, 0, falling -> {
            if (falling.spin() == spin && Placements.cells(falling).equals(column[2])) {
                poses.add(falling.pose());
            }
        });
        assertThat(poses).as(line).isNotEmpty();

        board.falling().set(piece, poses.get(0));
        board.apply(Action.HARD_DROP);
        var row = new Row(0);
        board.report.emit(row, 0);
        long attack = row.effects.stream()
                .filter(e -> e.kind() == Blocks.ATTACK)
                .mapToLong(Effect::value)
                .sum();

        assertThat(board.lines()).as(line).isEqualTo(Integer.parseInt(column[6]));
        assertThat(attack).as(line).isEqualTo(Long.parseLong(column[7]));
    }
}
