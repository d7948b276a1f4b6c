package dev.evenstep.wire;

import dev.evenstep.Bytes;
import dev.evenstep.wire.Message.Chunk;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Cuts setup bytes into messages, and joins them again. A sender finishes one transfer before it starts the next. */
public final class Chunks {
    static final int BYTES = 16 << 10;

    private final Writer gathered = new Writer();
    private @Nullable Chunk first;

    public static void send(Line line, int slot, Bytes bytes) {
        int from = 0;
        do {
            int to = Math.min(bytes.size(), from + BYTES);
            line.send(new Chunk(slot, bytes.size(), bytes.slice(from, to)));
            from = to;
        } while (from < bytes.size());
    }

    /** Gives the whole once {@code chunk} completes it. */
    public Optional<Bytes> add(Chunk chunk) throws Malformed {
        if (first == null) {
            first = chunk;
            gathered.truncate(0);
        }
        int size = chunk.bytes().size();
        if (chunk.slot() != first.slot() || chunk.total() != first.total() || gathered.size() + size > chunk.total()) {
            throw new Malformed("a chunk that does not fit its transfer");
        }
        if (gathered.raw(chunk.bytes().toArray(), size).size() < chunk.total()) {
            return Optional.empty();
        }
        first = null;
        return Optional.of(Bytes.of(gathered.toArray()));
    }
}
