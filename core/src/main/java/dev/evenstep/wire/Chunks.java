package dev.evenstep.wire;

import dev.evenstep.Bytes;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.Chunk;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts large cargo into messages, and joins them again. A chunk at offset 0 starts a transfer, and ends any other. */
public final class Chunks {
    /** The time between the chunks of a snapshot: 640 KiB a second leaves a home's uplink room for the match. */
    public static final long PACE = 25 * Nanos.MILLI;

    static final int BYTES = 16 << 10;

    private Writer gathered = new Writer();
    private @Nullable Chunk first;

    public static List<Chunk> cut(Cargo cargo, int key, Bytes bytes) {
        return IntStream.iterate(0, from -> from == 0 || from < bytes.size(), from -> from + BYTES)
                .mapToObj(from -> new Chunk(
                        cargo, key, bytes.size(), from, bytes.slice(from, Math.min(bytes.size(), from + BYTES))))
                .toList();
    }

    public static void send(Line line, Cargo cargo, int key, Bytes bytes) {
        cut(cargo, key, bytes).forEach(line::send);
    }

    /** Gives the whole once {@code chunk} completes it. */
    public Optional<Bytes> add(Chunk chunk) throws Malformed {
        if (chunk.offset() == 0) {
            first = chunk;
            gathered = new Writer();
        }
        boolean belongs = first != null
                && chunk.cargo() == first.cargo()
                && chunk.key() == first.key()
                && chunk.total() == first.total();
        if (!belongs
                || chunk.offset() != gathered.size()
                || (!chunk.isLast() && chunk.bytes().size() < BYTES)) {
            throw new Malformed("a chunk that does not fit its transfer");
        }
        gathered.raw(chunk.bytes().toArray(), chunk.bytes().size());
        if (!chunk.isLast()) {
            return Optional.empty();
        }
        Bytes whole = Bytes.of(gathered.toArray());
        first = null;
        gathered = new Writer();
        return Optional.of(whole);
    }

    /** Writes any transfer that is half done. */
    public void pack(Writer out) {
        out.bool(first != null);
        if (first != null) {
            out.choice(first.cargo()).varint(first.key()).varint(first.total()).bytes(Bytes.of(gathered.toArray()));
        }
    }

    public void unpack(Reader in) throws Malformed {
        if (in.bool()) {
            first = new Chunk(in.choice(Cargo.values()), in.varint(), in.varint(), 0, Bytes.EMPTY);
            byte[] sofar = in.bytes(first.total()).toArray();
            gathered.raw(sofar, sofar.length);
        }
    }
}
