package dev.evenstep.protocol;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Either writes values or reads them, so that one method describes both directions and they cannot come to differ. Each method
 * returns what the field must be afterwards: the value that it was given when writing, and the one that it has read otherwise.
 */
public final class Serializer {
    /** Passes each of an object's fields through a serializer, and assigns back what that returns. */
    @FunctionalInterface
    public interface Visitor {
        void serialize(Serializer io) throws MalformedException;
    }

    private final @Nullable ByteWriter out;
    private final @Nullable ByteReader in;

    private Serializer(@Nullable ByteWriter out, @Nullable ByteReader in) {
        this.out = out;
        this.in = in;
    }

    public static Serializer reading(ByteReader in) {
        return new Serializer(null, in);
    }

    public static ByteWriter write(ByteWriter out, Visitor fields) {
        try {
            fields.serialize(new Serializer(out, null));
            return out;
        } catch (MalformedException e) {
            throw new IllegalStateException("Writing reads nothing.", e);
        }
    }

    /** Reads what {@link #write} wrote, which must fill {@code bytes}. */
    public static void read(Bytes bytes, Visitor fields) throws MalformedException {
        ByteReader.whole(bytes.toArray(), in -> {
            fields.serialize(reading(in));
            return fields;
        });
    }

    public boolean isReading() {
        return in != null;
    }

    public <T> T value(T value, Codec<T> codec) throws MalformedException {
        return field(value, same -> same, codec);
    }

    /** A field of an object that is null when reading, since it is made from the results. */
    public <R, T> T field(@Nullable R owner, Function<R, T> field, Codec<T> codec) throws MalformedException {
        if (in != null) {
            return codec.read(in);
        }
        T value = field.apply(requireNonNull(owner));
        codec.write(requireNonNull(out), value);
        return value;
    }

    public int number(int value) throws MalformedException {
        return value(value, Codec.SIGNED_INT);
    }

    public long number(long value) throws MalformedException {
        return value(value, Codec.SIGNED);
    }

    public boolean flag(boolean value) throws MalformedException {
        return value(value, Codec.BOOL);
    }

    public Bytes bytes(Bytes value) throws MalformedException {
        return value(value, Codec.BYTES);
    }

    public byte[] bytes(byte[] value) throws MalformedException {
        Bytes copy = bytes(Bytes.of(value));
        return in == null ? value : copy.toArray();
    }

    /** Writes the elements, or adds those that it reads. */
    public <T> void elements(Collection<T> values, Codec<T> codec) throws MalformedException {
        List<T> all = value(List.copyOf(values), codec.list(Integer.MAX_VALUE));
        if (isReading()) {
            values.addAll(all);
        }
    }

    /** Writes the entries, or adds those that it reads. */
    public <T> void entries(Map<Integer, T> map, Codec<T> codec) throws MalformedException {
        for (int key : value(List.copyOf(map.keySet()), Codec.SIGNED_INT.list(Integer.MAX_VALUE))) {
            map.put(key, field(map, same -> requireNonNull(same.get(key)), codec));
        }
    }
}
