package dev.evenstep.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.Text;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** Writes what {@link ByteReader} reads, into a buffer that grows and can be used again. */
public final class ByteWriter {
    private byte[] data = new byte[256];
    private int size;

    public int size() {
        return size;
    }

    /** The buffer itself, valid up to {@link #size} until the next write. */
    public byte[] array() {
        return data;
    }

    public Bytes toBytes() {
        return Bytes.of(toArray());
    }

    public byte[] toArray() {
        return Arrays.copyOf(data, size);
    }

    /** Forgets everything after the first {@code size} bytes. */
    public ByteWriter truncate(int size) {
        this.size = size;
        return this;
    }

    public ByteWriter u8(int value) {
        reserve(1);
        data[size++] = (byte) value;
        return this;
    }

    public ByteWriter u16(int value) {
        return u8(value >> 8).u8(value);
    }

    public ByteWriter i32(int value) {
        return u16(value >> 16).u16(value);
    }

    public ByteWriter i64(long value) {
        return i32((int) (value >> 32)).i32((int) value);
    }

    public ByteWriter bool(boolean value) {
        return u8(value ? 1 : 0);
    }

    public ByteWriter varint(long value) {
        for (; (value & ~0x7fL) != 0; value >>>= 7) {
            u8((int) value | 0x80);
        }
        return u8((int) value);
    }

    /** Writes {@code value} as its distance from {@code base}, which takes one byte if they are close. */
    public ByteWriter near(int base, int value) {
        return signed((long) value - base);
    }

    /** Writes any number as a zigzag varint, which is short if it is near 0. */
    public ByteWriter signed(long value) {
        return varint((value << 1) ^ (value >> 63));
    }

    public ByteWriter raw(byte[] bytes, int length) {
        reserve(length);
        System.arraycopy(bytes, 0, data, size, length);
        size += length;
        return this;
    }

    public ByteWriter bytes(Bytes bytes) {
        return varint(bytes.size()).raw(bytes.toArray(), bytes.size());
    }

    public ByteWriter text(String text) {
        return bytes(Bytes.of(text.getBytes(UTF_8)));
    }

    public ByteWriter choice(Enum<?> value) {
        return text(Text.slug(value));
    }

    <T> ByteWriter list(List<T> list, BiConsumer<ByteWriter, T> element) {
        varint(list.size());
        list.forEach(value -> element.accept(this, value));
        return this;
    }

    private void reserve(int bytes) {
        if (size + bytes > data.length) {
            data = Arrays.copyOf(data, Math.max(size + bytes, 2 * data.length));
        }
    }
}
