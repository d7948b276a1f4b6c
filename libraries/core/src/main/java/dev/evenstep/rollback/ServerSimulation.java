package dev.evenstep.rollback;

import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.lobby.RoomEnvironment.Event;
import dev.evenstep.match.MatchContext;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.rollback.desync.ChecksumVote;
import dev.evenstep.rollback.desync.ChecksumVoting;
import dev.evenstep.state.GameException;
import dev.evenstep.state.GameFailureFormatter;
import dev.evenstep.state.Snapshot;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The room's own simulation of a match of lockstep or rollback. Its hashes outweigh any vote, and its state is the snapshot. It does
 * nothing in a room that lacks the game's code.
 */
public final class ServerSimulation implements HistoryListener {
    private final MatchContext context;
    private final Queue<ChecksumVote> checksums = new ArrayDeque<>();

    /** Null if the room lacks the game, or once that has stopped or failed. */
    private @Nullable GameType<?> type;

    private Snapshot start = Snapshot.START;

    /** Null until the first row. */
    private @Nullable RollbackSimulation<?> simulation;

    private boolean failed;
    private boolean tooLargeToSend;

    ServerSimulation(MatchContext context) {
        this.context = context;
        GameType<?> own = context.environment().game().orElse(null);
        boolean hasTheGame = own != null && own.info().equals(context.game());
        type = hasTheGame && context.environment().simulatesInputSyncMatches() ? own : null;
    }

    /** Runs the confirmed rows that it has not. */
    void catchUp() {
        while (type != null && confirmed() < context.log().end()) {
            step(type);
        }
    }

    /** How many ticks it has run and has yet to run since the state that it began from. */
    int ticksToRestore() {
        return type == null ? 0 : context.log().end() - start.tick();
    }

    /** The log has lost the rows that it needs next. */
    void stop() {
        type = null;
        failed = true;
    }

    private void step(GameType<?> own) {
        int tick = confirmed();
        try {
            simulation = started(own);
            simulation.step();
            if (simulation.failure().isPresent()) {
                fail(tick, simulation.failure().get());
            } else if (simulation.isAtEnd()) {
                type = null;
                checksums.add(new ChecksumVote(null)
                        .set(tick + 1, simulation.hash(), simulation.outcome().orElse(null)));
            }
        } catch (GameException e) {
            fail(tick, e);
        }
    }

    private RollbackSimulation<?> started(GameType<?> own) {
        return simulation == null
                ? new RollbackSimulation<>(own, context.setup(), start, context.log(), this, Events.NONE)
                : simulation;
    }

    private int confirmed() {
        return simulation == null ? start.tick() : simulation.confirmed();
    }

    /** Whether its game has run every confirmed row, and has neither stopped nor failed. */
    boolean isRunning() {
        return type != null;
    }

    @Override
    public void hash(int tick, long hash) {
        checksums.add(new ChecksumVote(null).set(tick, hash, null));
    }

    /** The members meet the same failure if it is the game's, and vote among themselves if it is not. */
    private void fail(int tick, Throwable cause) {
        failed = true;
        type = null;
        String detail = "on tick " + tick + ": " + GameFailureFormatter.describe(cause);
        context.environment().onEvent(Event.GAME_FAILED, 0, detail);
    }

    void reportChecksums(ChecksumVoting voting, long now) {
        while (!checksums.isEmpty()) {
            voting.acceptServerChecksum(checksums.remove(), now);
        }
    }

    /** Empty unless its game has run exactly that many ticks, without failing. */
    Optional<Game> gameAt(int tick) {
        try {
            simulation = type == null ? simulation : started(type);
        } catch (GameException e) {
            fail(tick, e);
        }
        return simulation != null && !failed && confirmed() == tick ? Optional.of(simulation.game()) : Optional.empty();
    }

    long bytes() {
        return simulation == null ? start.state().size() : simulation.heldBytes();
    }

    public boolean hasState() {
        return type != null && (simulation != null || start.tick() > 0) && !tooLargeToSend;
    }

    /** The state after every confirmed row, if it has that and may send it. */
    public Optional<Snapshot> snapshot() {
        if (!hasState()) {
            return Optional.empty();
        }
        try {
            Snapshot snapshot = simulation == null ? start : simulation.snapshot();
            tooLargeToSend = snapshot.state().size() > Limits.SNAPSHOT_BYTES;
            return tooLargeToSend ? Optional.empty() : Optional.of(snapshot);
        } catch (GameException e) {
            fail(context.log().end(), e);
            return Optional.empty();
        }
    }

    /** The simulation that reads this goes on from where the one that wrote it stopped, if that was running. */
    void serialize(Serializer io) throws MalformedException {
        Optional<Snapshot> own = context.log().end() == 0 ? Optional.of(Snapshot.START) : snapshot();
        Optional<Snapshot> state = io.value(own, Snapshot.CODEC.optional());
        if (io.isReading()) {
            start = state.orElse(start);
            type = state.isPresent() ? type : null;
        }
    }
}
