package dev.evenstep;

import dev.evenstep.internal.PagedBytes;
import dev.evenstep.internal.PagedBytesAccessor;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;

/**
 * Bytes for a large state, such as an emulator's RAM or a voxel world. It notes which pages are written, so a checkpoint,
 * a rollback and a hash cost in proportion to those, and not to its size. Show it with {@link Fields#memory}, and keep the
 * same object for the whole match. It starts as zeros, and numbers in it are big-endian.
 */
@SuppressWarnings("exports") // The superclass has no member that a game could use.
public final class Memory extends PagedBytesAccessor {
    /** The unit in which writes are noted. */
    public static final int PAGE_BYTES = PagedBytes.PAGE_BYTES;

    private final int size;
    private final PagedBytes pages;
    private final ByteBuffer bytes;
    private final long[] hashes;
    private long sumOfHashes;

    /** Has {@code size} bytes, up to {@link Limits#STATE_BYTES}. An access outside them throws. */
    public Memory(int size) {
        super(new PagedBytes(Limits.check("The size of a memory", size, 1, Limits.STATE_BYTES)));
        this.size = size;
        pages = PagedBytes.of(this);
        bytes = ByteBuffer.wrap(pages.array());
        hashes = new long[bytes.capacity() / PAGE_BYTES];
    }

    /** In bytes. */
    public int size() {
        return size;
    }

    /** The byte at {@code at}. */
    public byte get(int at) {
        return bytes.get(inside(at, Byte.BYTES));
    }

    /** The two bytes from {@code at}. */
    public short getShort(int at) {
        return bytes.getShort(inside(at, Short.BYTES));
    }

    /** The four bytes from {@code at}. */
    public int getInt(int at) {
        return bytes.getInt(inside(at, Integer.BYTES));
    }

    /** The eight bytes from {@code at}. */
    public long getLong(int at) {
        return bytes.getLong(inside(at, Long.BYTES));
    }

    /** Copies {@code length} bytes from {@code at} into an array. */
    public void get(int at, byte[] into, int offset, int length) {
        System.arraycopy(bytes.array(), inside(at, length), into, offset, length);
    }

    /** Writes one byte. */
    public void put(int at, byte value) {
        bytes.put(writing(at, Byte.BYTES), value);
    }

    /** Writes two bytes. */
    public void putShort(int at, short value) {
        bytes.putShort(writing(at, Short.BYTES), value);
    }

    /** Writes four bytes. */
    public void putInt(int at, int value) {
        bytes.putInt(writing(at, Integer.BYTES), value);
    }

    /** Writes eight bytes. */
    public void putLong(int at, long value) {
        bytes.putLong(writing(at, Long.BYTES), value);
    }

    /** Copies {@code length} bytes of an array to {@code at}. */
    public void put(int at, byte[] from, int offset, int length) {
        System.arraycopy(from, offset, bytes.array(), writing(at, length), length);
    }

    private int inside(int at, int length) {
        return Objects.checkFromIndexSize(at, length, size);
    }

    private int writing(int at, int length) {
        pages.beforeWrite(inside(at, length), length);
        return at;
    }

    /** A hash of the contents. It finds accidents, and is no defence against a cheat. */
    public long hash() {
        BitSet unhashed = pages.dirty();
        for (int page = unhashed.nextSetBit(0); page >= 0; page = unhashed.nextSetBit(page + 1)) {
            // Pages must not be able to trade hashes by trading their first bytes.
            long hash = Dice.mix(page + 1L);
            for (int at = page * PAGE_BYTES; at < (page + 1) * PAGE_BYTES; at += Long.BYTES) {
                hash = Long.rotateLeft((hash ^ bytes.getLong(at)) * 0x9e3779b97f4a7c15L, 29);
            }
            sumOfHashes += Dice.mix(hash) - hashes[page];
            hashes[page] = Dice.mix(hash);
        }
        unhashed.clear();
        return sumOfHashes;
    }

    /** Shows each page as an array of its own, and takes back those that the visitor has changed. */
    void visit(String name, Fields f) {
        for (int at = 0; at < size; at += PAGE_BYTES) {
            byte[] page = Arrays.copyOfRange(bytes.array(), at, Math.min(size, at + PAGE_BYTES));
            f.bytes(name + "@" + at, page);
            if (!Arrays.equals(page, 0, page.length, bytes.array(), at, at + page.length)) {
                put(at, page, 0, page.length);
            }
        }
    }
}
