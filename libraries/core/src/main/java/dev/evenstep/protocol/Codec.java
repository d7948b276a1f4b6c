package dev.evenstep.protocol;

import dev.evenstep.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * The wire form of one type of value, in both directions. {@link #record} makes one from a single list of a record's fields, so
 * a writer and its reader cannot come to differ.
 */
public record Codec<T>(BiConsumer<ByteWriter, T> writer, ByteReader.Decoder<T> reader) {
    static final Codec<Boolean> BOOL = new Codec<>(ByteWriter::bool, ByteReader::bool);
    static final Codec<Integer> I32 = new Codec<>(ByteWriter::i32, ByteReader::i32);
    static final Codec<Long> I64 = new Codec<>(ByteWriter::i64, ByteReader::i64);
    static final Codec<Integer> VARINT = varint(Integer.MAX_VALUE);

    /** Visits the fields of a record of type {@code R}, in their order on the wire. */
    interface Fields<R> {
        /** Reads or writes the next field, and returns its value. */
        <T> T next(Function<R, T> field, Codec<T> codec) throws MalformedException;
    }

    /** Calls a record's constructor with each of its {@link Fields}. */
    @FunctionalInterface
    interface Layout<R> {
        R visit(Fields<R> fields) throws MalformedException;
    }

    public ByteWriter write(ByteWriter out, T value) {
        writer.accept(out, value);
        return out;
    }

    public T read(ByteReader in) throws MalformedException {
        return reader.read(in);
    }

    static <R> Codec<R> record(Layout<R> layout) {
        return new Codec<>(
                (out, value) -> write(layout, out, value),
                in -> layout.visit(new Fields<>() {
                    @Override
                    public <T> T next(Function<R, T> field, Codec<T> codec) throws MalformedException {
                        return codec.read(in);
                    }
                }));
    }

    private static <R> void write(Layout<R> layout, ByteWriter out, R value) {
        try {
            layout.visit(new Fields<>() {
                @Override
                public <T> T next(Function<R, T> field, Codec<T> codec) {
                    codec.write(out, field.apply(value));
                    return field.apply(value);
                }
            });
        } catch (MalformedException e) {
            throw new IllegalStateException("Writing reads nothing.", e);
        }
    }

    static Codec<Integer> varint(int max) {
        return new Codec<>((out, value) -> out.varint(value), in -> in.varint(max));
    }

    static Codec<Long> varlong(long max) {
        return new Codec<>(ByteWriter::varint, in -> in.varlong(max));
    }

    static Codec<Bytes> bytes(int max) {
        return new Codec<>(ByteWriter::bytes, in -> in.bytes(max));
    }

    static Codec<String> text(int maxCharacters) {
        return new Codec<>(ByteWriter::text, in -> in.text(maxCharacters));
    }

    static <E extends Enum<E>> Codec<E> choice(E[] values) {
        return new Codec<>(ByteWriter::choice, in -> in.choice(values));
    }

    /** A count, and then that many values. */
    Codec<List<T>> list(int max) {
        return new Codec<>((out, values) -> out.list(values, writer), in -> in.list(max, reader));
    }

    /** A flag, and then the value if there is one. */
    Codec<Optional<T>> optional() {
        return new Codec<>(
                (out, value) -> {
                    out.bool(value.isPresent());
                    value.ifPresent(present -> write(out, present));
                },
                in -> in.bool() ? Optional.of(read(in)) : Optional.empty());
    }

    /** The codec of a type that is converted to and from this one. */
    <U> Codec<U> map(Function<T, U> decode, Function<U, T> encode) {
        return new Codec<>((out, value) -> write(out, encode.apply(value)), in -> decode.apply(read(in)));
    }
}
