package dev.evenstep.replication;

import static java.util.Objects.requireNonNullElse;

import dev.evenstep.Limits;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.state.PartNumbers;
import java.nio.ByteBuffer;

/**
 * The versions of each part that a sender may yet code against, oldest first. They are copied into a buffer for each part,
 * so that a collector has nothing to move.
 *
 * <pre>
 * version = | the number of its view: 4 | length: 4 | bytes |
 * </pre>
 */
@SuppressWarnings("ByteBufferBackingArray") // It allocates every buffer itself.
final class BaselineHistory {
    private static final int HEAD_BYTES = 8;
    private static final int SPARE_BYTES = 16 << 10;
    private static final long MAX_BYTES =
            (ViewSender.IN_FLIGHT + 2L) * (PartNumbers.MAX_BYTES + HEAD_BYTES * Limits.PARTS);

    /** Each view that is in flight may have brought an entity in place of each that was seen before. */
    private static final int MAX_PARTS = 8 * Limits.SEEN_ENTITIES;

    /** What a buffer takes beside its capacity. */
    private static final int BUFFER_BYTES = 128;

    /** The view that an entry names if it is coded against nothing. Views are numbered from 1. */
    static final int NO_BASELINE = 0;

    private static final ByteBuffer EMPTY = ByteBuffer.allocate(0);

    private final PartMap<ByteBuffer> parts = new PartMap<>();

    /** The part whose oldest version is the selected one, and that version's length, which is 0 if there is none. */
    private int selectedPart;

    private int selectedLength;
    private long bytes;
    private long capacity;

    /**
     * Selects the version that came in the view {@code named}, or an empty one for {@link #NO_BASELINE}, and returns its length. The sender
     * has named it in the view {@code number}, and so will never name an older one, nor one that it has given up for lost. Those are dropped.
     */
    int selectAndPrune(int part, int named, int number) throws MalformedException {
        ByteBuffer kept = versionsOf(part);
        int end = 0;
        for (int at = 0, size; at < kept.position(); at += size) {
            int view = kept.getInt(at);
            size = HEAD_BYTES + kept.getInt(at + Integer.BYTES);
            if (view == named || view > Math.max(named, number - ViewSender.IN_FLIGHT)) {
                System.arraycopy(kept.array(), at, kept.array(), end, at == end ? 0 : size);
                end += size;
            }
        }
        bytes -= kept.position() - end;
        kept.position(end);
        if (named != NO_BASELINE && (end == 0 || kept.getInt(0) != named)) {
            throw new MalformedException("a baseline that was never acknowledged");
        }
        selectedPart = part;
        selectedLength = named == NO_BASELINE ? 0 : kept.getInt(Integer.BYTES);
        return selectedLength;
    }

    /** Until the next {@link #add}: a copy of the selected version. */
    byte[] copySelected() {
        return copySelected(selectedLength);
    }

    /** The same, cut or padded with zeros to that length. */
    byte[] copySelected(int length) {
        var copy = new byte[length];
        if (selectedLength > 0) {
            System.arraycopy(versionsOf(selectedPart).array(), HEAD_BYTES, copy, 0, Math.min(length, selectedLength));
        }
        return copy;
    }

    private ByteBuffer versionsOf(int part) {
        return requireNonNullElse(parts.get(part), EMPTY);
    }

    /** The removal of an entity drops all its versions. */
    void add(int part, int view, byte[] version) throws MalformedException {
        if (PartNumbers.isRemoval(part, version)) {
            ByteBuffer dropped = requireNonNullElse(parts.removeEntity(part), EMPTY);
            bytes -= dropped.position();
            capacity -= dropped.capacity();
            return;
        }
        bytes += HEAD_BYTES + version.length;
        if (bytes > MAX_BYTES || parts.size() > MAX_PARTS) {
            throw new MalformedException("more versions of parts than a game can have");
        }
        ByteBuffer kept = versionsOf(part);
        int needed = kept.position() + HEAD_BYTES + version.length;
        if (kept.capacity() < needed || kept.capacity() > 2 * needed + SPARE_BYTES) {
            capacity += needed * 3 / 2 - kept.capacity();
            kept = ByteBuffer.allocate(needed * 3 / 2).put(kept.flip());
            parts.put(part, kept);
        }
        kept.putInt(view).putInt(version.length).put(version);
    }

    /** The memory that its buffers take. */
    long heldBytes() {
        return capacity + (long) BUFFER_BYTES * parts.size();
    }
}
