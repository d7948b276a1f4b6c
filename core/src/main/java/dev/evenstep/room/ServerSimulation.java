package dev.evenstep.room;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Events;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Setup;
import dev.evenstep.input.HistoryListener;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.Snapshot;
import dev.evenstep.rollback.GameFailureFormatter;
import dev.evenstep.rollback.RollbackSimulation;
import dev.evenstep.state.GameException;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The room's own simulation, when it has the game's code. Its hashes are the truth, and its state is the snapshot. */
final class ServerSimulation implements HistoryListener {
    private final GameType<?> type;
    private final Setup setup;
    private final RoomEnvironment environment;
    private final Queue<ChecksumVote> hashes = new ArrayDeque<>();
    private Snapshot start = Snapshot.START;
    private @Nullable RollbackSimulation<?> rollbackSimulation;
    private boolean retired;
    private boolean tooLarge;

    ServerSimulation(GameType<?> type, Setup setup, RoomEnvironment environment) {
        this.type = type;
        this.setup = setup;
        this.environment = environment;
    }

    /** Before the first row: goes on from where another room's simulation stopped. */
    void startFrom(Snapshot snapshot) {
        start = snapshot;
    }

    @Override
    public void row(int tick, InputLog log) {
        if (retired) {
            return;
        }
        try {
            rollbackSimulation = rollbackSimulation != null
                    ? rollbackSimulation
                    : new RollbackSimulation<>(
                            type,
                            setup,
                            start,
                            log,
                            log,
                            new HistoryListener() {
                                @Override
                                public void hash(int tick, long hash) {
                                    hashes.add(new ChecksumVote().set(tick, hash, null));
                                }
                            },
                            Events.NONE);
            rollbackSimulation.step();
            if (rollbackSimulation.failure().isPresent()) {
                fail(tick, rollbackSimulation.failure().get());
            } else if (rollbackSimulation.isAtEnd()) {
                retired = true;
                hashes.add(new ChecksumVote()
                        .set(
                                rollbackSimulation.confirmed(),
                                rollbackSimulation.hash(),
                                rollbackSimulation.outcome().orElse(null)));
            }
        } catch (GameException e) {
            fail(tick, e);
        }
    }

    /** The members meet the same failure if it is the game's, and vote among themselves if it is not. */
    private void fail(int tick, Throwable cause) {
        retired = true;
        environment.onEvent(
                RoomEnvironment.Event.GAME_FAILED, 0, "on tick " + tick + ": " + GameFailureFormatter.describe(cause));
    }

    @Nullable
    ChecksumVote nextHash() {
        return hashes.poll();
    }

    long bytes() {
        return rollbackSimulation == null ? start.state().size() : rollbackSimulation.heldBytes();
    }

    boolean hasState() {
        return (rollbackSimulation != null || start.tick() > 0) && !retired && !tooLarge;
    }

    /** The state after every confirmed row, if it has that and may send it. */
    Optional<Snapshot> snapshot() {
        Snapshot snapshot;
        try {
            snapshot = !hasState() ? null : rollbackSimulation == null ? start : rollbackSimulation.snapshot();
        } catch (GameException e) {
            fail(requireNonNull(rollbackSimulation).confirmed(), e);
            return Optional.empty();
        }
        tooLarge |= snapshot != null && snapshot.state().size() > Limits.SNAPSHOT_BYTES;
        return Optional.ofNullable(tooLarge ? null : snapshot);
    }
}
