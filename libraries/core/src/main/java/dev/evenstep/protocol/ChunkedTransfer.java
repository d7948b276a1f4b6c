package dev.evenstep.protocol;

import dev.evenstep.Bytes;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.OutgoingMessage.SharedChunk;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts large data into messages, and joins them again. A chunk at offset 0 starts a transfer, and ends any other. */
public final class ChunkedTransfer {

    public static final int BYTES = 16 << 10;

    /** However far a chunk has been compressed, its sender's pace and the room's limit count it as this much, for the work that it takes. */
    public static final int MIN_COUNTED_BYTES = BYTES / 8;

    private final List<Bytes> parts = new ArrayList<>();
    private int gatheredBytes;
    private boolean discarding;
    private @Nullable Chunk first;

    public static List<Chunk> cut(TransferKind transferKind, int key, Bytes bytes) {
        return share(transferKind, key, bytes).map(SharedChunk::cut).toList();
    }

    public static void send(ControlChannel channel, TransferKind transferKind, int key, Bytes bytes) {
        share(transferKind, key, bytes).forEach(channel::send);
    }

    public static Stream<SharedChunk> share(TransferKind transferKind, int key, Bytes bytes) {
        return IntStream.iterate(0, from -> from == 0 || from < bytes.size(), from -> from + BYTES)
                .mapToObj(from -> new SharedChunk(transferKind, key, bytes, from));
    }

    /** The whole size of the transfer that is under way, or 0. */
    public int expectedBytes() {
        return first == null ? 0 : first.total();
    }

    /** Lets go of the transfer that is under way, and ignores the rest of it. */
    public void discard() {
        clear();
        discarding = true;
    }

    /** Gives the whole once {@code chunk} completes it. */
    public Optional<Bytes> add(Chunk chunk) throws MalformedException {
        if (chunk.offset() == 0) {
            clear();
            first = chunk;
            discarding = false;
        } else if (discarding) {
            return Optional.empty();
        }
        boolean sameKind = first != null && chunk.transferKind() == first.transferKind();
        boolean belongs = first != null && sameKind && chunk.key() == first.key() && chunk.total() == first.total();
        boolean isWhole = chunk.isLast() || chunk.bytes().size() == BYTES;
        if (!belongs || !isWhole || chunk.offset() != gatheredBytes) {
            throw new MalformedException("a chunk that does not fit its transfer");
        }
        parts.add(chunk.bytes());
        gatheredBytes += chunk.bytes().size();
        if (!chunk.isLast()) {
            return Optional.empty();
        }
        Bytes whole = Bytes.concat(parts);
        clear();
        return Optional.of(whole);
    }

    private void clear() {
        first = null;
        parts.clear();
        gatheredBytes = 0;
    }
}
