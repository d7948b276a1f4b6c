package dev.evenstep.replay.playback;

import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.input.InputLog;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.replay.Replay;
import dev.evenstep.rollback.RollbackSimulation;
import dev.evenstep.state.GameException;
import dev.evenstep.state.Snapshot;
import dev.evenstep.state.StateCodec;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Follows a replay's log to any tick, and compares the game with the hashes that were recorded. */
public final class InputLogPlayback<G extends Game> implements SeekableReplay<G> {
    // States are kept along the way, so that going back does not mean starting again.
    private static final int KEYFRAME_SECONDS = 10;
    private static final long KEYFRAME_BYTES = 64 << 20;

    private final GameType<G> type;
    private final Replay replay;
    private final Events events;
    private final InputLog log;
    private final NavigableMap<Integer, Snapshot> keyframes;
    private RollbackSimulation<G> simulation;
    private long keyframeTicks;

    /** What the game threw outside its step, which the simulation does not keep. */
    private @Nullable Throwable failure;

    private OptionalInt firstDifference = OptionalInt.empty();

    /** Throws {@link BadReplayException} if the replay is of another game, or of another version of it. */
    public InputLogPlayback(GameType<G> type, Replay replay, Events events) throws BadReplayException {
        replay.requireGame(type.info());
        if (replay.hasViews()) {
            throw new BadReplayException("holds views, and no log to play again");
        }
        this.type = type;
        this.replay = replay;
        this.events = events;
        log = new InputLog(replay.game(), replay.setup().seats());
        keyframes = new TreeMap<>(replay.snapshots());
        keyframeTicks = (long) KEYFRAME_SECONDS * replay.game().tickRate();
        try {
            replay.snapshots().values().forEach(snapshot -> StateCodec.open(type, replay.setup(), snapshot));
            simulation = from(keyframes.firstEntry().getValue());
            compare();
        } catch (GameException e) {
            throw new BadReplayException(e);
        }
    }

    private RollbackSimulation<G> from(Snapshot start) {
        return new RollbackSimulation<>(
                type, replay.setup(), start, log.restart(start.tick()), HistoryListener.NONE, events);
    }

    @Override
    public Replay replay() {
        return replay;
    }

    @Override
    public G game() {
        return simulation.game();
    }

    @Override
    public int tick() {
        return simulation.simulated();
    }

    public long hash() {
        return simulation.hash();
    }

    @Override
    public Optional<Throwable> failure() {
        return Optional.ofNullable(failure).or(simulation::failure);
    }

    @Override
    public OptionalLong stateHash() {
        try {
            return OptionalLong.of(hash());
        } catch (GameException e) {
            fail(e);
            return OptionalLong.empty();
        }
    }

    @Override
    public OptionalInt firstDifference() {
        return firstDifference;
    }

    @Override
    public boolean isOver() {
        return failure != null
                || tick() == replay.ticks()
                || (simulation.isAtEnd() && replay.snapshots().higherKey(tick()) == null);
    }

    @Override
    public void playTo(double tick) {
        playTo((int) tick, false);
    }

    @Override
    public void seek(int tick) {
        Snapshot nearest = keyframes.floorEntry(Math.max(tick, replay.start())).getValue();
        if (tick < tick() || nearest.tick() > tick()) {
            try {
                failure = null;
                simulation = from(nearest);
            } catch (GameException e) {
                fail(e);
            }
        }
        playTo(tick, true);
    }

    private void playTo(int tick, boolean muted) {
        try {
            while (tick() < tick && !isOver()) {
                advance(muted);
            }
        } catch (GameException e) {
            fail(e);
        }
    }

    private void advance(boolean muted) {
        if (simulation.isAtEnd() || (tick() == log.end() && !feed())) {
            simulation = from(replay.snapshots().higherEntry(tick()).getValue());
        } else {
            simulation.mute(muted);
            simulation.step();
            simulation.failure().ifPresent(events::gameFailed);
            compare();
            Snapshot recorded = replay.snapshots().get(tick());
            if (recorded != null) {
                simulation = from(recorded);
            }
        }
    }

    /** Stops the replay. The listener hears of the first fault only, since a step that throws may also break {@code fields}. */
    private void fail(GameException e) {
        Optional<Throwable> earlier = failure();
        failure = earlier.orElse(GameException.unwrap(e));
        if (firstDifference.isEmpty() && tick() < replay.ticks()) {
            firstDifference = OptionalInt.of(tick());
        }
        if (earlier.isEmpty()) {
            events.gameFailed(failure);
        }
    }

    private boolean feed() {
        if (tick() - keyframes.floorKey(tick()) >= keyframeTicks) {
            Snapshot keyframe = simulation.snapshot();
            keyframes.put(tick(), keyframe);
            keyframeTicks = Math.max(
                    keyframeTicks, (long) replay.ticks() * keyframe.state().size() / KEYFRAME_BYTES);
        }
        return replay.feed(log);
    }

    private void compare() {
        OptionalLong recorded = replay.hash(tick());
        boolean stoppedEarly = isOver() && tick() < replay.ticks();
        boolean replaced = tick() > replay.start() && replay.snapshots().containsKey(tick());
        if (firstDifference.isEmpty()
                && (stoppedEarly || (recorded.isPresent() && !replaced && recorded.getAsLong() != hash()))) {
            firstDifference = OptionalInt.of(tick());
        }
    }
}
