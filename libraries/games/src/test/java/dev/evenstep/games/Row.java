package dev.evenstep.games;

import dev.evenstep.Dice;
import dev.evenstep.Effect;
import dev.evenstep.Input;
import dev.evenstep.Tick;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** One tick's inputs for a game under test, and what the game did with them. */
public final class Row implements Tick {
    public final List<Effect> effects = new ArrayList<>();
    public boolean finished;

    private final int number;
    private final byte[][] cells;

    /** A null cell is a seat that is away. */
    public Row(int number, byte[]... cells) {
        this.number = number;
        this.cells = cells;
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public int seats() {
        return cells.length;
    }

    @Override
    public Input input(int seat) {
        var bytes = ByteBuffer.wrap(present(seat) ? cells[seat] : new byte[0]);
        return new Input() {
            @Override
            public boolean hasMore() {
                return bytes.hasRemaining();
            }

            @Override
            public byte getByte() {
                return hasMore() ? bytes.get() : 0;
            }
        };
    }

    @Override
    public boolean present(int seat) {
        return cells[seat] != null;
    }

    @Override
    public Dice random() {
        return new Dice(number);
    }

    @Override
    public void emit(int kind, int seat, long value) {
        effects.add(new Effect(number, kind, seat, value));
    }

    @Override
    public void finish() {
        finished = true;
    }
}
