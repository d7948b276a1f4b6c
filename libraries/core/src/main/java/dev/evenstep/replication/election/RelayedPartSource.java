package dev.evenstep.replication.election;

import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.ViewAck;
import dev.evenstep.replication.ViewReceiver;
import dev.evenstep.state.PartSource;
import java.util.Arrays;

/** A room's copy of what an elected authority's {@link AuthorityUpload} holds, from which it makes each member's views. */
public final class RelayedPartSource implements PartSource {
    private final ViewReceiver receiver = new ViewReceiver(1 + Limits.PARTS);
    private final int viewers;

    private byte[] table = PartSource.NOTHING;
    private byte[][] parts = {};
    private int tick = -1;
    private long partBytes;

    public RelayedPartSource(Rules rules) {
        viewers = rules.memberSeats() + 1;
    }

    /** Reads a view, whose tick may be {@code latest} at most. It is taken whole or not at all. */
    public void read(ByteReader in, int latest) throws MalformedException {
        var arriving = new byte[1 + Limits.PARTS][];
        if (receiver.read(in, (viewTick, part, bytes) -> arriving[part] = bytes)) {
            take(arriving, receiver.tick(), latest);
        }
    }

    /** Takes the parts that a checkpoint holds. */
    public void read(AuthorityCheckpoint checkpoint, int latest) throws MalformedException {
        var arriving = new byte[1 + Limits.PARTS][];
        for (int part = 0; part < checkpoint.parts().size(); part++) {
            arriving[part] = checkpoint.parts().get(part).toArray();
        }
        take(arriving, checkpoint.snapshot().tick(), latest);
    }

    private void take(byte[][] arriving, int nextTick, int latest) throws MalformedException {
        byte[] nextTable = arriving[0] == null ? table : arriving[0];
        byte[][] next = Arrays.copyOf(parts, Math.min(Limits.PARTS, nextTable.length / viewers));
        long bytes = 0;
        for (int part = 0; part < next.length; part++) {
            byte[] version = arriving[1 + part];
            // A version is repeated until it is acknowledged, and must keep its identity.
            if (version != null && !Arrays.equals(version, next[part])) {
                next[part] = version;
            }
            bytes += next[part] == null ? Integer.MAX_VALUE : next[part].length;
        }
        if (bytes > Limits.VIEW_BYTES || nextTick < tick || nextTick > latest) {
            throw new MalformedException("a view that no game could have");
        }
        table = nextTable;
        partBytes = bytes;
        parts = next;
        tick = nextTick;
    }

    /** The memory that the parts and their baselines take. */
    public long heldBytes() {
        return partBytes + table.length + receiver.heldBytes();
    }

    ViewAck acknowledge() {
        return receiver.acknowledge();
    }

    /** -1 before the first view. */
    @Override
    public int tick() {
        return tick;
    }

    @Override
    public int parts() {
        return parts.length;
    }

    @Override
    public byte[] part(int part) {
        return parts[part];
    }

    @Override
    public int priority(int part, int seat) {
        return Byte.toUnsignedInt(table[part * viewers + seat + 1]);
    }
}
