package dev.evenstep.rollback.join;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Digest;
import dev.evenstep.protocol.Message.SnapshotRequest;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.rollback.RollbackSimulation;
import dev.evenstep.state.Snapshot;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Captures the confirmed state at a tick that the room names, and gives the room what it asks of that. */
public final class SnapshotSource {

    private final ControlChannel channel;
    private final boolean sharing;
    private final Queue<Chunk> upload = new ArrayDeque<>();
    private final SnapshotPacer pacer = new SnapshotPacer();
    private int tick = -1;
    private @Nullable Snapshot captured;
    private boolean missed;
    private @Nullable SnapshotRequest wanted;

    public SnapshotSource(ControlChannel channel, GameInfo game) {
        this.channel = channel;
        sharing = game.sharesState();
    }

    /** The latest capture. Its tick is earlier than was asked if the game had stopped. */
    public Optional<Snapshot> captured() {
        return Optional.ofNullable(captured);
    }

    /** The tick that the room named last, or -1. */
    public int tick() {
        return tick;
    }

    public void capture(int tick, RollbackSimulation<?> simulation) {
        if (tick > this.tick) {
            this.tick = tick;
            captured = null;
            missed = simulation.confirmed() > tick;
            simulation.holdAt(missed ? Integer.MAX_VALUE : tick);
        }
    }

    public void handleRequest(SnapshotRequest request, RollbackSimulation<?> simulation) {
        capture(request.tick(), simulation);
        wanted = request;
        upload.clear();
    }

    /** A new run has begun, which knows nothing of the old one's capture. */
    public void reset() {
        tick = -1;
        captured = null;
        wanted = null;
        upload.clear();
    }

    /** Takes the state if the simulation has been held at its tick, and then lets that go on. */
    public void captureIfReached(RollbackSimulation<?> simulation) {
        boolean awaited = tick >= 0 && captured == null && !missed;
        if (awaited && (simulation.confirmed() >= tick || simulation.outcome().isPresent())) {
            captured = simulation.snapshot();
            simulation.holdAt(Integer.MAX_VALUE);
            simulation.reconcile();
        }
    }

    /** {@code comparing} is set when the state is only to be compared, so that a game's last will do as well. */
    public void send(boolean comparing, long now) {
        if (wanted != null && (captured != null || missed)) {
            boolean usable = wanted.tick() == tick && captured != null && (comparing || captured.tick() == tick);
            Snapshot state = usable ? captured : null;
            if (state == null || !sharing || state.state().size() > Limits.SNAPSHOT_BYTES) {
                channel.send(new Digest(wanted.tick(), Bytes.EMPTY));
            } else if (wanted.whole()) {
                upload.addAll(ChunkedTransfer.cut(TransferKind.STATE, tick, state.state()));
            } else {
                channel.send(new Digest(tick, state.digest()));
            }
            wanted = null;
        }
        while (!upload.isEmpty() && pacer.maySend(now)) {
            byte[] message = MessageCodec.encode(upload.remove());
            channel.send(message);
            pacer.onSent(Math.max(message.length, ChunkedTransfer.MIN_COUNTED_BYTES), now);
        }
    }
}
