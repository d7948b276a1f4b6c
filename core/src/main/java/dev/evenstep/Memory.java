package dev.evenstep;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;

/**
 * Bytes for a large state, such as an emulator's RAM or a voxel world. It notes which pages are written, so a checkpoint,
 * a rollback and a hash cost in proportion to those, and not to its size. Show it with {@link Fields#memory}, and keep the
 * same object for the whole match. It starts as zeros, and numbers in it are big-endian.
 */
public final class Memory {
    /** The unit in which writes are noted. */
    public static final int PAGE_BYTES = 4096;

    private static final long NO_MARK = -1;

    /** What one page held when a mark was set. */
    private static final class Undo {
        final byte[] before = new byte[PAGE_BYTES];
        long mark;
        int page;
    }

    private final int size;
    private final ByteBuffer bytes;

    /** Oldest first. */
    private final ArrayDeque<Undo> undos = new ArrayDeque<>();

    private final ArrayDeque<Undo> spare = new ArrayDeque<>();

    /** For each page, the latest mark under which it has an undo. */
    private final long[] keptUnder;

    private final long[] hashes;
    private final BitSet unhashed = new BitSet();
    private long sumOfHashes;
    private long mark = NO_MARK;

    /** Has {@code size} bytes, up to {@link Limits#STATE_BYTES}. An access outside them throws. */
    public Memory(int size) {
        this.size = Limits.check("The size of a memory", size, 1, Limits.STATE_BYTES);
        int pages = (size + PAGE_BYTES - 1) / PAGE_BYTES;
        bytes = ByteBuffer.allocate(pages * PAGE_BYTES);
        keptUnder = new long[pages];
        Arrays.fill(keptUnder, NO_MARK);
        hashes = new long[pages];
        unhashed.set(0, pages);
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
        bytes.get(inside(at, length), into, offset, length);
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
        bytes.put(writing(at, length), from, offset, length);
    }

    private int inside(int at, int length) {
        return Objects.checkFromIndexSize(at, length, size);
    }

    private int writing(int at, int length) {
        for (int page = inside(at, length) / PAGE_BYTES; page * PAGE_BYTES < at + length; page++) {
            unhashed.set(page);
            if (mark != NO_MARK && keptUnder[page] != mark) {
                Undo undo = spare.isEmpty() ? new Undo() : spare.removeLast();
                bytes.get(page * PAGE_BYTES, undo.before);
                undo.mark = mark;
                undo.page = page;
                undos.add(undo);
                keptUnder[page] = mark;
            }
        }
        return at;
    }

    /** For the engine: names the present contents, so that it can come back to them. Marks must rise. */
    public void mark(long mark) {
        this.mark = mark;
    }

    /** For the engine: goes back to the contents that {@code mark} named, and forgets the later marks. */
    public void undoTo(long mark) {
        while (!undos.isEmpty() && undos.getLast().mark >= mark) {
            Undo undo = undos.removeLast();
            bytes.put(undo.page * PAGE_BYTES, undo.before);
            unhashed.set(undo.page);
            keptUnder[undo.page] = NO_MARK;
            spare.add(undo);
        }
        this.mark = mark;
    }

    /** For the engine: it will not go back to any mark below {@code oldest}. */
    public void forgetBefore(long oldest) {
        while (!undos.isEmpty() && undos.getFirst().mark < oldest) {
            spare.add(undos.removeFirst());
        }
        mark = mark < oldest ? NO_MARK : mark;
    }

    /** A hash of the contents. It finds accidents, and is no defence against a cheat. */
    public long hash() {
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
