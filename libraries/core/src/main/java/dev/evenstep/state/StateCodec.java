package dev.evenstep.state;

import dev.evenstep.Bytes;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Setup;
import dev.evenstep.State;
import dev.evenstep.graph.GraphFields;
import dev.evenstep.graph.ObjectGraph;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Saves a state to a buffer, or loads it from one, by visiting its fields. Values are big-endian and in the order of
 * the visit; names are not stored. Whatever goes wrong in a visit is thrown as a {@link GameException}.
 */
public class StateCodec implements GraphFields {
    private static final int EMPTY_ELEMENTS = 1 << 16;

    private ByteBuffer buffer = ByteBuffer.allocate(0);
    private boolean saving;

    /** Saves {@code state} into {@code into}, or into a larger buffer if it does not fit, and returns the one used. */
    public ByteBuffer save(State state, ByteBuffer into) {
        saving = true;
        buffer = into.clear();
        GameCallGuard.run(State::fields, state, this);
        return buffer.flip();
    }

    public Bytes save(State state) {
        ByteBuffer saved = save(state, ByteBuffer.allocate(0));
        return Bytes.of(Arrays.copyOf(saved.array(), saved.limit()));
    }

    /** A new game in the state of {@code snapshot}. Throws a {@link GameException} if those bytes are no state of it. */
    public static <G extends Game> G open(GameType<G> type, Setup setup, Snapshot snapshot) {
        G game = GameCallGuard.get(() -> type.create(setup));
        var log = new InputLog(type.info(), setup.seats());
        var stepper = new GameStepper(type.info(), setup);
        for (int tick = SnapshotCodec.load(game, type.info(), snapshot, log); tick < snapshot.tick(); tick++) {
            stepper.step(game, tick, log);
        }
        return game;
    }

    public boolean isLoading() {
        return !saving;
    }

    /** Whether a saved graph says which textures and sounds it refers to. Members need not agree on that. */
    protected boolean namesAssets() {
        return true;
    }

    /** Where the next field is, from the start of the state. */
    protected int position() {
        return buffer.position();
    }

    public void load(State state, ByteBuffer from) {
        saving = false;
        buffer = from.rewind();
        GameCallGuard.run(StateCodec::loadFields, this, state);
    }

    private void loadFields(State state) {
        try {
            state.fields(this);
        } catch (BufferUnderflowException e) {
            throw new IllegalStateException("fields() loaded more than it saved. An array must keep its length.", e);
        }
        if (buffer.hasRemaining()) {
            throw new IllegalStateException("fields() loaded less than it saved. An array must keep its length.");
        }
    }

    @Override
    public boolean bool(String name, boolean value) {
        if (!saving) {
            return buffer.get() != 0;
        }
        reserve(1).put((byte) (value ? 1 : 0));
        return value;
    }

    @Override
    public int int32(String name, int value) {
        if (!saving) {
            return buffer.getInt();
        }
        reserve(Integer.BYTES).putInt(value);
        return value;
    }

    @Override
    public long int64(String name, long value) {
        if (!saving) {
            return buffer.getLong();
        }
        reserve(Long.BYTES).putLong(value);
        return value;
    }

    // Processors make different bits for NaN; floatToIntBits gives them all one form.
    @Override
    public float float32(String name, float value) {
        return Float.intBitsToFloat(int32(name, Float.floatToIntBits(value)));
    }

    @Override
    public double float64(String name, double value) {
        return Double.longBitsToDouble(int64(name, Double.doubleToLongBits(value)));
    }

    @Override
    public String string(String name, String value) {
        int length = count(given(name, value).length());
        if (saving) {
            for (int i = 0; i < length; i++) {
                reserve(Character.BYTES).putChar(value.charAt(i));
            }
            return value;
        }
        var text = new StringBuilder();
        while (text.length() < length) {
            text.append(buffer.getChar());
        }
        return text.toString();
    }

    @Override
    public <E extends Enum<E>> E choice(String name, E value, E[] values) {
        int index = 0;
        while (saving && values[index] != given(name, value)) {
            index++;
        }
        return values[int32(name, index)];
    }

    @Override
    public void bools(String name, boolean[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = bool(name, values[i]);
        }
    }

    @Override
    public void bytes(String name, byte[] values) {
        if (saving) {
            reserve(values.length).put(values);
        } else {
            buffer.get(values);
        }
    }

    @Override
    public void shorts(String name, short[] values) {
        for (int i = 0; i < values.length; i++) {
            if (saving) {
                reserve(Short.BYTES).putShort(values[i]);
            } else {
                values[i] = buffer.getShort();
            }
        }
    }

    @Override
    public void ints(String name, int[] values) {
        if (saving) {
            ByteBuffer out = reserve((long) Integer.BYTES * values.length);
            for (int value : values) {
                out.putInt(value);
            }
        } else {
            for (int i = 0; i < values.length; i++) {
                values[i] = buffer.getInt();
            }
        }
    }

    @Override
    public void longs(String name, long[] values) {
        if (saving) {
            ByteBuffer out = reserve((long) Long.BYTES * values.length);
            for (long value : values) {
                out.putLong(value);
            }
        } else {
            for (int i = 0; i < values.length; i++) {
                values[i] = buffer.getLong();
            }
        }
    }

    @Override
    public void floats(String name, float[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = float32(name, values[i]);
        }
    }

    @Override
    public void doubles(String name, double[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = float64(name, values[i]);
        }
    }

    @Override
    public void object(String name, State value) {
        given(name, value).fields(this);
    }

    @Override
    public void objects(String name, State[] values) {
        for (State value : values) {
            given(name, value).fields(this);
        }
    }

    @Override
    public <T extends State> void list(String name, List<T> values, Supplier<? extends T> blank) {
        int size = count(values.size());
        while (values.size() > size) {
            values.remove(values.size() - 1);
        }
        for (int i = 0; i < size; i++) {
            if (i == values.size()) {
                values.add(blank.get());
            }
            values.get(i).fields(this);
        }
    }

    @Override
    public void graph(ObjectGraph graph) {
        State handWritten;
        if (saving) {
            var out = new ByteWriter();
            handWritten = graph.write(out, namesAssets());
            reserve((long) Integer.BYTES + out.size()).putInt(out.size()).put(out.array(), 0, out.size());
        } else {
            var bytes = new byte[count(0)];
            buffer.get(bytes);
            handWritten = graph.read(new ByteReader(bytes));
        }
        handWritten.fields(this);
    }

    private static <T> T given(String name, @Nullable T value) {
        if (value == null) {
            throw new IllegalStateException("The field '" + name + "' is null, which fields() cannot save.");
        }
        return value;
    }

    private int count(int value) {
        int count = int32("length", value);
        // A snapshot may come from anyone, and must not be able to ask for more elements than it has bytes for.
        return saving ? count : Limits.check("A length in the state", count, 0, buffer.remaining() + EMPTY_ELEMENTS);
    }

    private ByteBuffer reserve(long bytes) {
        if (buffer.remaining() < bytes) {
            long needed = buffer.position() + bytes;
            if (needed > Limits.STATE_BYTES) {
                throw new IllegalStateException("The game's state is larger than 256 MiB.");
            }
            buffer = ByteBuffer.allocate((int) Math.min(Limits.STATE_BYTES, needed + needed / 4 + 64))
                    .put(buffer.flip());
        }
        return buffer;
    }
}
