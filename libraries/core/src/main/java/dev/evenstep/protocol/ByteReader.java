package dev.evenstep.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads big-endian values from a byte array, checking every length and range before it is used. */
public final class ByteReader {
    private byte[] data;
    private int position;
    private int limit;

    /** Reads one value. */
    @FunctionalInterface
    public interface Decoder<T> {
        T read(ByteReader in) throws MalformedException;
    }

    public ByteReader(byte[] data) {
        this.data = data;
        limit = data.length;
    }

    /** Starts again on the first {@code length} bytes of {@code data}. */
    public ByteReader reset(byte[] data, int length) {
        this.data = data;
        position = 0;
        limit = length;
        return this;
    }

    /** Reads a value that fills {@code data}; one that its own constructor rejects is malformed too. */
    public static <T> T whole(byte[] data, Decoder<T> decoder) throws MalformedException {
        var in = new ByteReader(data);
        try {
            T value = decoder.read(in);
            in.end();
            return value;
        } catch (IllegalArgumentException e) {
            throw new MalformedException(String.valueOf(e.getMessage()));
        }
    }

    public int remaining() {
        return limit - position;
    }

    public void end() throws MalformedException {
        if (remaining() != 0) {
            throw new MalformedException("bytes after the end");
        }
    }

    public int u8() throws MalformedException {
        need(1);
        return data[position++] & 0xff;
    }

    public int u16() throws MalformedException {
        return u8() << 8 | u8();
    }

    public int i32() throws MalformedException {
        return u16() << 16 | u16();
    }

    public long i64() throws MalformedException {
        return (long) i32() << 32 | (i32() & 0xffffffffL);
    }

    public boolean bool() throws MalformedException {
        return varint(1) == 1;
    }

    /** An unsigned LEB128 number from 0 to {@code max}. */
    public long varlong(long max) throws MalformedException {
        return within(max, unsigned());
    }

    private static long within(long max, long value) throws MalformedException {
        if (value < 0 || value > max) {
            throw new MalformedException("a number out of range");
        }
        return value;
    }

    private long unsigned() throws MalformedException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = u8();
            value |= (long) (next & 0x7f) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new MalformedException("a number out of range");
    }

    public int varint(int max) throws MalformedException {
        return (int) varlong(max);
    }

    public int varint() throws MalformedException {
        return varint(Integer.MAX_VALUE);
    }

    /** A number from 0 to {@code max} that was written as its distance from {@code base}. */
    public int near(int base, int max) throws MalformedException {
        return (int) within(max, base + signed());
    }

    public long signed() throws MalformedException {
        long zigzag = unsigned();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    public void raw(byte[] into, int length) throws MalformedException {
        need(length);
        System.arraycopy(data, position, into, 0, length);
        position += length;
    }

    public Bytes bytes(int max) throws MalformedException {
        int length = varint(max);
        need(length);
        position += length;
        return Bytes.of(Arrays.copyOfRange(data, position - length, position));
    }

    /** Text that is safe to show, whatever was sent. */
    public String text(int maxCharacters) throws MalformedException {
        return Text.clean(new String(bytes(4 * maxCharacters).toArray(), UTF_8), maxCharacters);
    }

    public <E extends Enum<E>> E choice(E[] values) throws MalformedException {
        String slug = text(GameInfo.MAX_NAME);
        for (E value : values) {
            if (Text.slug(value).equals(slug)) {
                return value;
            }
        }
        throw new MalformedException("the unknown word '" + slug + "'");
    }

    public <T> List<T> list(int max, Decoder<T> element) throws MalformedException {
        var list = new ArrayList<T>();
        for (int left = varint(max); left > 0; left--) {
            list.add(element.read(this));
        }
        return List.copyOf(list);
    }

    private void need(int bytes) throws MalformedException {
        if (bytes > remaining()) {
            throw new MalformedException("too few bytes");
        }
    }
}
