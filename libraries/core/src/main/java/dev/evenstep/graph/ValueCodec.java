package dev.evenstep.graph;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The immutable classes whose objects a snapshot spells out wherever they are referred to. */
final class ValueCodec {
    private interface Writer<T> {
        void write(ByteWriter out, T value);
    }

    private record Format<T>(Class<T> type, Writer<T> writer, ByteReader.Decoder<T> reader) {
        void write(ByteWriter out, Object value) {
            writer.write(out, type.cast(value));
        }
    }

    /** Arithmetic on a longer number from a snapshot could take minutes. */
    private static final int MAX_NUMBER_BYTES = 1 << 16;

    /** A snapshot has their indices. All NaNs count as one, since processors make different bits for them. */
    private static final List<Format<?>> FORMATS = List.of(
            new Format<>(String.class, ValueCodec::writeString, ValueCodec::readString),
            new Format<>(Boolean.class, ByteWriter::bool, ByteReader::bool),
            new Format<>(Byte.class, (out, value) -> out.u8(value & 0xff), in -> (byte) in.u8()),
            new Format<>(
                    Character.class, (out, value) -> out.varint(value), in -> (char) in.varint(Character.MAX_VALUE)),
            new Format<>(Short.class, (out, value) -> out.signed(value), in -> (short) in.signed()),
            new Format<>(Integer.class, (out, value) -> out.signed(value), in -> (int) in.signed()),
            new Format<>(Long.class, ByteWriter::signed, ByteReader::signed),
            new Format<>(
                    Float.class,
                    (out, value) -> out.i32(Float.floatToIntBits(value)),
                    in -> Float.intBitsToFloat(in.i32())),
            new Format<>(
                    Double.class,
                    (out, value) -> out.i64(Double.doubleToLongBits(value)),
                    in -> Double.longBitsToDouble(in.i64())),
            new Format<>(Bytes.class, ByteWriter::bytes, in -> in.bytes(Limits.STATE_BYTES)),
            new Format<>(BigInteger.class, ValueCodec::writeBig, ValueCodec::readBig),
            new Format<>(
                    BigDecimal.class,
                    (out, value) -> writeBig(out, value.unscaledValue()).signed(value.scale()),
                    in -> new BigDecimal(readBig(in), (int) in.signed())),
            new Format<>(
                    Duration.class,
                    (out, value) -> out.signed(value.getSeconds()).varint(value.getNano()),
                    in -> Duration.ofSeconds(in.signed(), in.varint(999_999_999))),
            // TeaVM's has nothing but its text.
            new Format<>(UUID.class, (out, value) -> writeString(out, value.toString()), ValueCodec::readUuid));

    private ValueCodec() {}

    /** A {@code Class} and an {@code Optional} are values too, but refer to something else. */
    static boolean isValue(Object object) {
        return object instanceof Class<?> || object instanceof Optional<?> || indexOf(object) >= 0;
    }

    private static int indexOf(Object value) {
        for (int index = 0; index < FORMATS.size(); index++) {
            if (FORMATS.get(index).type == value.getClass()) {
                return index;
            }
        }
        return -1;
    }

    static void write(ByteWriter out, Object value) {
        int index = indexOf(value);
        FORMATS.get(index).write(out.u8(index), value);
    }

    static Object read(ByteReader in) throws MalformedException {
        return FORMATS.get(in.varint(FORMATS.size() - 1)).reader.read(in);
    }

    private static UUID readUuid(ByteReader in) throws MalformedException {
        try {
            return UUID.fromString(readString(in));
        } catch (IllegalArgumentException e) {
            throw new MalformedException("text that is no UUID");
        }
    }

    private static void writeString(ByteWriter out, String text) {
        out.varint(text.length());
        for (int i = 0; i < text.length(); i++) {
            out.varint(text.charAt(i));
        }
    }

    private static String readString(ByteReader in) throws MalformedException {
        var text = new char[in.varint(in.remaining())];
        for (int i = 0; i < text.length; i++) {
            text[i] = (char) in.varint(Character.MAX_VALUE);
        }
        // A game that compares its strings with == then goes on working.
        return new String(text).intern();
    }

    private static ByteWriter writeBig(ByteWriter out, BigInteger value) {
        return out.bytes(Bytes.of(value.toByteArray()));
    }

    private static BigInteger readBig(ByteReader in) throws MalformedException {
        return new BigInteger(in.bytes(MAX_NUMBER_BYTES).toArray());
    }
}
