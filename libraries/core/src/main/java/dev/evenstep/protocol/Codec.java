package dev.evenstep.protocol;

import dev.evenstep.Bytes;
import dev.evenstep.Rules;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The wire form of one type of value, in both directions. {@link #record} makes one from a single list of a record's fields, so
 * a writer and its reader cannot come to differ.
 */
public record Codec<T>(BiConsumer<ByteWriter, T> writer, ByteReader.Decoder<T> reader) {
    public static final Codec<Boolean> BOOL = new Codec<>(ByteWriter::bool, ByteReader::bool);
    public static final Codec<Integer> VARINT = varint(Integer.MAX_VALUE);
    public static final Codec<Integer> TICK = varint(Rules.NO_LIMIT);
    public static final Codec<Bytes> BYTES = bytes(Integer.MAX_VALUE);
    static final Codec<Integer> I32 = new Codec<>(ByteWriter::i32, ByteReader::i32);
    static final Codec<Long> I64 = new Codec<>(ByteWriter::i64, ByteReader::i64);
    static final Codec<Long> SIGNED = new Codec<>(ByteWriter::signed, ByteReader::signed);
    public static final Codec<Integer> SIGNED_INT = SIGNED.map(Long::intValue, Integer::longValue);

    /** Visits the fields of a record of type {@code R}, in their order on the wire. */
    public record Fields<R>(Serializer io, @Nullable R written) {
        /** Reads or writes the next field, and returns its value. */
        public <T> T next(Function<R, T> field, Codec<T> codec) throws MalformedException {
            return io.field(written, field, codec);
        }
    }

    /** Calls a record's constructor with each of its {@link Fields}. */
    @FunctionalInterface
    public interface Layout<R> {
        R visit(Fields<R> fields) throws MalformedException;
    }

    public ByteWriter write(ByteWriter out, T value) {
        writer.accept(out, value);
        return out;
    }

    public T read(ByteReader in) throws MalformedException {
        return reader.read(in);
    }

    public Bytes encode(T value) {
        return write(new ByteWriter(), value).toBytes();
    }

    /** Reads a value that fills {@code bytes}. */
    public T decode(Bytes bytes) throws MalformedException {
        return ByteReader.whole(bytes.toArray(), reader);
    }

    public static <R> Codec<R> record(Layout<R> layout) {
        BiConsumer<ByteWriter, R> writer =
                (out, value) -> Serializer.write(out, io -> layout.visit(new Fields<>(io, value)));
        return new Codec<>(writer, in -> layout.visit(new Fields<>(Serializer.reading(in), null)));
    }

    public static Codec<Integer> varint(int max) {
        return new Codec<>((out, value) -> out.varint(value), in -> in.varint(max));
    }

    static Codec<Long> varlong(long max) {
        return new Codec<>(ByteWriter::varint, in -> in.varlong(max));
    }

    public static Codec<Bytes> bytes(int max) {
        return new Codec<>(ByteWriter::bytes, in -> in.bytes(max));
    }

    public static Codec<String> text(int maxCharacters) {
        return new Codec<>(ByteWriter::text, in -> in.text(maxCharacters));
    }

    public static <E extends Enum<E>> Codec<E> choice(E[] values) {
        return new Codec<>(ByteWriter::choice, in -> in.choice(values));
    }

    /** A count, and then that many values. */
    public Codec<List<T>> list(int max) {
        return new Codec<>((out, values) -> out.list(values, writer), in -> in.list(max, reader));
    }

    /** A flag, and then the value if there is one. */
    public Codec<Optional<T>> optional() {
        return list(1).map(
                        values -> values.stream().findAny(),
                        value -> value.map(List::of).orElse(List.of()));
    }

    /** The codec of a type that is converted to and from this one. */
    public <U> Codec<U> map(Function<T, U> decode, Function<U, T> encode) {
        return new Codec<>((out, value) -> write(out, encode.apply(value)), in -> decode.apply(read(in)));
    }
}
