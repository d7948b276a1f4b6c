package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.input.Snapshot;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Digest;
import dev.evenstep.protocol.Message.SnapshotRequest;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.rollback.RollbackSimulation;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Captures the confirmed state at a tick that the room names, and gives the room what it asks of that. */
final class SnapshotSource {
    private final ControlChannel line;
    private final boolean sharing;
    private final Queue<Chunk> upload = new ArrayDeque<>();
    private int tick = -1;
    private @Nullable Snapshot captured;
    private boolean missed;
    private @Nullable SnapshotRequest wanted;
    private long sendAt;

    SnapshotSource(ControlChannel line, GameInfo game) {
        this.line = line;
        sharing = game.sharesState();
    }

    /** The latest capture. Its tick is earlier than was asked if the game had stopped. */
    Optional<Snapshot> captured() {
        return Optional.ofNullable(captured);
    }

    /** The tick that the room named last, or -1. */
    int tick() {
        return tick;
    }

    void capture(int tick, RollbackSimulation<?> rollbackSimulation) {
        if (tick > this.tick) {
            this.tick = tick;
            captured = null;
            missed = rollbackSimulation.confirmed() > tick;
            rollbackSimulation.holdAt(missed ? Integer.MAX_VALUE : tick);
        }
    }

    void handleRequest(SnapshotRequest snapshotRequest, RollbackSimulation<?> rollbackSimulation) {
        capture(snapshotRequest.tick(), rollbackSimulation);
        wanted = snapshotRequest;
        upload.clear();
    }

    /** A new run has begun, which knows nothing of the old one's capture. */
    void reset() {
        tick = -1;
        captured = null;
        wanted = null;
    }

    /** Returns whether the simulation was being held, and may now go on. */
    boolean check(RollbackSimulation<?> rollbackSimulation) {
        if (tick < 0
                || captured != null
                || missed
                || (rollbackSimulation.confirmed() < tick
                        && rollbackSimulation.outcome().isEmpty())) {
            return false;
        }
        captured = rollbackSimulation.snapshot();
        rollbackSimulation.holdAt(Integer.MAX_VALUE);
        return true;
    }

    /** {@code comparing} is set when the state is only to be compared, so that a game's last will do as well. */
    void send(boolean comparing, long now) {
        if (wanted != null && (captured != null || missed)) {
            Snapshot state = wanted.tick() == tick && captured != null && (comparing || captured.tick() == tick)
                    ? captured
                    : null;
            if (state == null || !sharing || state.state().size() > Limits.SNAPSHOT_BYTES) {
                line.send(new Digest(wanted.tick(), Bytes.EMPTY));
            } else if (wanted.whole()) {
                upload.addAll(ChunkedTransfer.cut(TransferKind.STATE, tick, state.state()));
            } else {
                line.send(new Digest(tick, state.digest()));
            }
            wanted = null;
        }
        for (sendAt = Math.max(sendAt, now - 2 * ChunkedTransfer.PACE);
                sendAt <= now && !upload.isEmpty();
                sendAt += ChunkedTransfer.PACE) {
            line.send(upload.remove());
        }
    }
}
