package dev.evenstep.games.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Checks movement, kicks and line clears against counts from other move generators. */
class PlacementCountTest {
    @Test
    void fourPiecesFromI() {
        assertThat(countPaths("IOLJ")).containsExactly(17L, 153L, 5_266L, 188_374L);
    }

    @Test
    @Tag("system")
    @Tag("clockless")
    void fivePiecesFromI() {
        assertThat(countPaths("IOLJS")).containsExactly(17L, 153L, 5_266L, 188_374L, 3_497_187L);
    }

    @Test
    void fourPiecesFromT() {
        assertThat(countPaths("TIOL")).containsExactly(34L, 600L, 5_578L, 201_082L);
    }

    @Test
    @Tag("system")
    @Tag("clockless")
    void sixLongPieces() {
        assertThat(countPaths("IIIIII")).endsWith(33_325_345L);
    }

    /** Gives the count at each depth. Paths that lead to the same cells are searched together. */
    private static long[] countPaths(String queue) {
        var placements = new Placements();
        var counts = new long[queue.length()];
        Map<BitSet, Long> paths = Map.of(new BitSet(), 1L);
        for (int i = 0; i < counts.length; i++) {
            int depth = i;
            Piece piece = Piece.valueOf(queue.substring(depth, depth + 1));
            var deeper = new HashMap<BitSet, Long>();
            paths.forEach((cells, ways) -> {
                var stack = new Stack();
                cells.stream().forEach(at -> stack.fill(at % Board.COLUMNS, at / Board.COLUMNS, Tile.GARBAGE));
                var footprints = new HashSet<Long>();
                // The published counts spawn at row 19. Two rows above the stack every column and facing is still
                // free, so starting there finds the same places and skips a search of empty air.
                int startRow = Math.min(19, stack.height() + 2);
                placements.forEach(stack, piece, 21 - startRow, falling -> {
                    if (footprints.add(falling.footprint()) && depth + 1 < counts.length) {
                        deeper.merge(cellsAfter(stack, falling), ways, Long::sum);
                    }
                });
                counts[depth] += ways * footprints.size();
            });
            paths = deeper;
        }
        return counts;
    }

    private static BitSet cellsAfter(Stack before, Falling falling) {
        var stack = new Stack();
        stack.copyFrom(before);
        stack.lock(falling);
        var cells = new BitSet();
        for (int at = stack.height() * Board.COLUMNS - 1; at >= 0; at--) {
            cells.set(at, stack.isFilled(at % Board.COLUMNS, at / Board.COLUMNS));
        }
        return cells;
    }
}
