package dev.evenstep.internal;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;

/** The bytes of a {@code Memory}, with an undo log: the first write to a page after each mark saves what the page held. */
public final class PagedBytes {
    public static final int PAGE_BYTES = 4096;

    private static final long NO_MARK = -1;

    /** What one page held when a mark was set. */
    private static final class Undo {
        final byte[] before = new byte[PAGE_BYTES];
        long mark;
        int page;
    }

    private final byte[] bytes;

    /** Oldest first. */
    private final ArrayDeque<Undo> undos = new ArrayDeque<>();

    private final ArrayDeque<Undo> spare = new ArrayDeque<>();

    /** For each page, the latest mark under which it has an undo. */
    private final long[] keptUnder;

    private final BitSet dirty = new BitSet();
    private long mark = NO_MARK;

    /** Has {@code size} zeros, rounded up to whole pages. */
    public PagedBytes(int size) {
        int pages = (size + PAGE_BYTES - 1) / PAGE_BYTES;
        bytes = new byte[pages * PAGE_BYTES];
        keptUnder = new long[pages];
        Arrays.fill(keptUnder, NO_MARK);
        dirty.set(0, pages);
    }

    public static PagedBytes of(PagedBytesAccessor memory) {
        return memory.pagedBytes();
    }

    /** Call {@link #beforeWrite} before each write to it. */
    public byte[] array() {
        return bytes;
    }

    /** The pages that may have changed since the caller last cleared this set. At first that is all of them. */
    public BitSet dirty() {
        return dirty;
    }

    public void beforeWrite(int at, int length) {
        for (int page = at / PAGE_BYTES; page * PAGE_BYTES < at + length; page++) {
            dirty.set(page);
            if (mark != NO_MARK && keptUnder[page] != mark) {
                Undo undo = spare.isEmpty() ? new Undo() : spare.removeLast();
                System.arraycopy(bytes, page * PAGE_BYTES, undo.before, 0, PAGE_BYTES);
                undo.mark = mark;
                undo.page = page;
                undos.add(undo);
                keptUnder[page] = mark;
            }
        }
    }

    /** Names the present contents, so that {@link #undoTo} can come back to them. Marks must rise. */
    public void mark(long mark) {
        this.mark = mark;
    }

    /** Goes back to the contents that {@code mark} named, and forgets the later marks. */
    public void undoTo(long mark) {
        while (!undos.isEmpty() && undos.getLast().mark >= mark) {
            Undo undo = undos.removeLast();
            System.arraycopy(undo.before, 0, bytes, undo.page * PAGE_BYTES, PAGE_BYTES);
            dirty.set(undo.page);
            keptUnder[undo.page] = NO_MARK;
            spare.add(undo);
        }
        this.mark = mark;
    }

    /** Frees what is kept only for the marks below {@code oldest}. */
    public void forgetBefore(long oldest) {
        while (!undos.isEmpty() && undos.getFirst().mark < oldest) {
            spare.add(undos.removeFirst());
        }
        mark = mark < oldest ? NO_MARK : mark;
    }
}
