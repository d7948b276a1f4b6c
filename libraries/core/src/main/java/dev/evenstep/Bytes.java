package dev.evenstep;

import dev.evenstep.internal.Sha256;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable run of bytes. */
public final class Bytes {
    /** No bytes. */
    public static final Bytes EMPTY = new Bytes(new byte[0]);

    private final byte[] content;

    private Bytes(byte[] content) {
        this.content = content;
    }

    /** A copy of {@code content}. */
    public static Bytes of(byte... content) {
        return new Bytes(content.clone());
    }

    /** All of {@code parts}, one after another. */
    public static Bytes concat(List<Bytes> parts) {
        var all = ByteBuffer.allocate(parts.stream().mapToInt(Bytes::size).sum());
        parts.forEach(part -> all.put(part.content));
        return new Bytes(all.array());
    }

    /** How many there are. */
    public int size() {
        return content.length;
    }

    /** Those from {@code from} up to, and without, {@code to}. */
    public Bytes slice(int from, int to) {
        return new Bytes(Arrays.copyOfRange(content, from, to));
    }

    /** Their SHA-256. */
    public Bytes sha256() {
        return new Bytes(new Sha256().update(content).finish().array());
    }

    /** A copy that the caller may change. */
    public byte[] toArray() {
        return content.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes bytes && Arrays.equals(content, bytes.content);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(content);
    }

    /** Gives the size alone, since the content may be a key. */
    @Override
    public String toString() {
        return content.length + " bytes";
    }
}
