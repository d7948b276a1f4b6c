package dev.evenstep.presentation.games;

import com.badlogic.gdx.math.GridPoint2;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Board;
import dev.evenstep.games.blocks.Falling;
import dev.evenstep.games.blocks.Piece;
import dev.evenstep.games.blocks.Royale;
import dev.evenstep.games.blocks.Rule;
import dev.evenstep.games.blocks.Tile;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where a falling piece would lock, the rows that it would fill, and in the royale whom it would attack. The effects of a
 * lock say none of this, so they are drawn at the landing that was last on the screen.
 */
record GhostPiece(List<GridPoint2> cells, List<Integer> fullRows, int target) {
    static final GhostPiece UNKNOWN = new GhostPiece(List.of(), List.of(), Royale.NOBODY);

    static GhostPiece of(Blocks game, int seat) {
        Board board = game.board(seat);
        if (!board.hasPiece()) {
            return UNKNOWN;
        }
        Falling falling = board.falling();
        int drop = board.ghostDistance();
        List<GridPoint2> cells = IntStream.range(0, Piece.CELLS)
                .mapToObj(cell -> new GridPoint2(falling.x(cell), falling.y(cell) - drop))
                .toList();
        List<Integer> full = cells.stream()
                .map(cell -> cell.y)
                .distinct()
                .filter(y -> y >= 0 && y < Board.ROWS)
                .filter(y -> IntStream.range(0, Board.COLUMNS)
                        .allMatch(x -> board.tile(x, y) != Tile.EMPTY || cells.contains(new GridPoint2(x, y))))
                .toList();
        return new GhostPiece(
                cells,
                full,
                game.rule() == Rule.ROYALE ? game.royale().sights(seat).target() : Royale.NOBODY);
    }

    /** The rows of a clear. They are a guess if the piece was moved after the last frame. */
    List<Integer> rows(int lines) {
        int lowest = cells.stream().mapToInt(cell -> cell.y).min().orElse(0);
        return fullRows.size() == lines
                ? fullRows
                : IntStream.range(lowest, lowest + lines).boxed().toList();
    }
}
