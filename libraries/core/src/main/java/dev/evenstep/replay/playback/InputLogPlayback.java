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
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Follows a replay's log to any tick, and compares the game with the hashes that were recorded. */
public final class InputLogPlayback<G extends Game> extends SeekableReplay<G> {
    // States are kept along the way, so that going back does not mean starting again.
    private static final int KEYFRAME_SECONDS = 1;
    private static final long KEYFRAME_BYTES = 64 << 20;

    private final InputLog log;
    private final NavigableMap<Integer, Snapshot> keyframes;
    private RollbackSimulation<G> simulation;
    private long keyframeTicks;

    /** Runs through the whole replay, unseen, to leave keyframes ahead of this one. Null before and after. */
    private @Nullable InputLogPlayback<G> indexer;

    /** Throws {@link BadReplayException} if the replay is of another game, or of another version of it. */
    public InputLogPlayback(GameType<G> type, Replay replay, Events events) throws BadReplayException {
        this(type, replay, events, new TreeMap<>(replay.snapshots()));
        try {
            replay.snapshots().values().forEach(snapshot -> StateCodec.open(type, replay.setup(), snapshot));
        } catch (GameException e) {
            throw new BadReplayException(e);
        }
    }

    private InputLogPlayback(GameType<G> type, Replay replay, Events events, NavigableMap<Integer, Snapshot> keyframes)
            throws BadReplayException {
        super(type, replay, events);
        if (replay.hasViews()) {
            throw new BadReplayException("holds views, and no log to play again");
        }

        log = new InputLog(replay.game(), replay.setup().seats());
        this.keyframes = keyframes;
        keyframeTicks = (long) KEYFRAME_SECONDS * replay.game().tickRate();
        try {
            simulation = from(keyframes.firstEntry().getValue());
            compare();
        } catch (GameException e) {
            throw new BadReplayException(e);
        }
    }

    private RollbackSimulation<G> from(Snapshot start) {
        var next = new RollbackSimulation<>(
                type, replay.setup(), start, log.restart(start.tick()), HistoryListener.NONE, events);
        next.reportTo(observers);
        return next;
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
    public OptionalLong stateHash() {
        try {
            return OptionalLong.of(hash());
        } catch (GameException e) {
            fail(e);
            return OptionalLong.empty();
        }
    }

    @Override
    public boolean isOver() {
        boolean stopped = simulation.isAtEnd() && replay.snapshots().higherKey(tick()) == null;
        return stopped || tick() == replay.ticks() || failure().isPresent();
    }

    @Override
    void jumpTowards(int tick) {
        Snapshot nearest = keyframes.floorEntry(tick).getValue();
        if (tick < tick() || nearest.tick() > tick()) {
            forgetFailure();
            simulation = from(nearest);
        }
    }

    @Override
    boolean indexFurther() {
        try {
            if (indexer == null) {
                indexer = new InputLogPlayback<>(type, replay, Events.NONE, keyframes);
            }
        } catch (BadReplayException e) {
            // The game has failed where it did not before. A seek will meet that, and report it.
            return false;
        }
        indexer.playTo(indexer.tick() + 1, true);
        if (indexer.isOver()) {
            // Its game may be large.
            indexer = null;
        }
        return indexer != null;
    }

    @Override
    void advanceTo(double tick, boolean muted) {
        while (tick() < (int) tick && !isOver()) {
            advance(muted);
        }
    }

    private void advance(boolean muted) {
        if (simulation.isAtEnd() || (tick() == log.end() && !feed())) {
            simulation = from(replay.snapshots().higherEntry(tick()).getValue());
        } else {
            simulation.mute(muted);
            simulation.step();
            simulation.failure().ifPresent(this::fail);
            compare();
            Snapshot recorded = replay.snapshots().get(tick());
            if (recorded != null) {
                simulation = from(recorded);
            }
        }
    }

    private boolean feed() {
        if (tick() - keyframes.floorKey(tick()) >= keyframeTicks) {
            Snapshot keyframe = simulation.snapshot();
            keyframes.put(tick(), keyframe);
            keyframeTicks = Math.max(
                    keyframeTicks, (long) replay.ticks() * keyframe.state().size() / KEYFRAME_BYTES);
        }
        log.forgetCommandsBehind(tick());
        return replay.feed(log);
    }

    private void compare() {
        OptionalLong recorded = replay.hash(tick());
        boolean stoppedEarly = isOver() && tick() < replay.ticks();
        boolean replaced = tick() > replay.start() && replay.snapshots().containsKey(tick());
        if (stoppedEarly || (recorded.isPresent() && !replaced && recorded.getAsLong() != hash())) {
            recordDifference();
        }
    }
}
