package dev.evenstep.rollback.desync;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Setup;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.replay.ReplayRecorder;
import dev.evenstep.rollback.RollbackSimulation;
import dev.evenstep.state.ReusableSnapshot;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A replay of the match's recent past, always kept in memory, so that a failure can be reproduced afterwards.
 *
 * <p>It normally starts from a snapshot. A private state must not be written anywhere, so such a game's replay has every
 * row from tick 0 instead, and is given up if those outgrow {@link #MAX_PRIVATE_BYTES}.
 */
public final class FailureReplayBuffer {
    private static final int MIN_BYTES = 64 << 10;
    static final int MAX_PRIVATE_BYTES = 8 << 20;

    private final ReplayRecorder recorder;

    private final GameInfo game;
    private final Setup setup;

    /** All that was recorded since the {@link #start}, or the whole replay while there is none. */
    private ByteArrayOutputStream recent = new ByteArrayOutputStream(MIN_BYTES * 9 / 8);

    private @Nullable ReusableSnapshot start;
    private long limit;

    public FailureReplayBuffer(GameInfo game, Setup setup) {
        this.game = game;
        this.setup = setup;
        recorder = ReplayRecorder.ofRoom(game, () -> recent, cause -> {});
    }

    public HistoryListener recorder() {
        return recorder;
    }

    /** Starts again from the confirmed state, once the rows have come to outweigh that. */
    public void trim(RollbackSimulation<?> rollbackSimulation) {
        if (!game.sharesState()) {
            if (recent.size() > MAX_PRIVATE_BYTES) {
                recorder.close();
                recent = new ByteArrayOutputStream(0);
            }
        } else if (start == null) {
            start = new ReusableSnapshot((int) Math.min(rollbackSimulation.stateBytes(), MIN_BYTES));
            limit = Math.max(2L * recent.size(), rollbackSimulation.stateBytes()) + MIN_BYTES;
        } else if (recent.size() > limit && !rollbackSimulation.isAtEnd() && rollbackSimulation.confirmed() > 0) {
            rollbackSimulation.save(start);
            recorder.catchUp();
            recent.reset();
            limit = rollbackSimulation.stateBytes() + MIN_BYTES;
        }
    }

    /** The replay, which has no bytes if it was given up. */
    public Bytes content() {
        var file = new ByteArrayOutputStream();
        if (start != null && start.tick() > 0) {
            ReplayRecorder opening = ReplayRecorder.ofRoom(game, () -> file, cause -> {});
            opening.begin(setup);
            opening.restored(start.snapshot(), start.tick());
        }
        return Bytes.concat(List.of(Bytes.of(file.toByteArray()), Bytes.of(recent.toByteArray())));
    }
}
