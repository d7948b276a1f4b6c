package dev.evenstep.games.blocks;

import java.util.BitSet;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lists every resting pose that single moves and turns can reach, with the game's own movement. */
final class Placements {
    private static final Action[] MOVES = {Action.LEFT, Action.RIGHT, Action.SOFT_DROP, Action.CW, Action.CCW};

    private final BitSet seen = new BitSet(Falling.POSES);
    private final int[] queue = new int[Falling.POSES];

    /** Starts {@code rowsDown} below the spawn. The piece given to {@code resting} is reused. */
    void forEach(Stack stack, Piece piece, int rowsDown, Consumer<Falling> resting) {
        var falling = new Falling();
        boolean fits = falling.spawn(piece, stack);
        for (int row = 0; row < rowsDown; row++) {
            fits = fits && falling.move(Action.SOFT_DROP, stack);
        }
        seen.clear();
        queue[0] = falling.pose();
        int size = fits ? 1 : 0;
        for (int i = 0; i < size; i++) {
            for (Action move : MOVES) {
                falling.set(piece, queue[i]);
                if (!falling.move(move, stack)) {
                    if (move == Action.SOFT_DROP) {
                        resting.accept(falling);
                    }
                } else if (!seen.get(falling.pose())) {
                    seen.set(falling.pose());
                    queue[size++] = falling.pose();
                }
            }
        }
    }

    /** The cells as sorted {@code x,y} pairs, joined by semicolons. */
    static String cells(Falling falling) {
        return IntStream.range(0, Piece.CELLS)
                .boxed()
                .sorted(Comparator.comparing(falling::x).thenComparing(falling::y))
                .map(cell -> falling.x(cell) + "," + falling.y(cell))
                .collect(Collectors.joining(";"));
    }

    /** A stack from rows of bits, the lowest first. */
    static Stack stack(int... rows) {
        var stack = new Stack();
        for (int y = 0; y < rows.length; y++) {
            for (int x = 0; x < Board.COLUMNS; x++) {
                if ((rows[y] >> x & 1) != 0) {
                    stack.fill(x, y, Tile.GARBAGE);
                }
            }
        }
        return stack;
    }
}
