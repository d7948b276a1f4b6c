package dev.evenstep.replay.playback;

import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.entity.EntityEvents;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.Replay;
import dev.evenstep.smoothing.SceneChange;
import dev.evenstep.smoothing.SceneObservers;
import dev.evenstep.state.GameException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A replay that can be taken to any tick, whether it holds a log or views. */
public abstract class SeekableReplay<G extends Game> {
    final GameType<G> type;
    final Replay replay;
    final Events events;
    final SceneObservers observers;
    private final EntityEvents entityEvents;
    private @Nullable Throwable failure;
    private OptionalInt firstDifference = OptionalInt.empty();

    SeekableReplay(GameType<G> type, Replay replay, Events events) throws BadReplayException {
        replay.requireGame(type.info());
        this.type = type;
        this.replay = replay;
        this.events = events;
        observers = new SceneObservers(type.info().tickRate());
        entityEvents = new EntityEvents(event -> event.accept(events));
    }
    /** Throws {@link BadReplayException} if the replay is of another game, or of another version of it. */
    public static <G extends Game> SeekableReplay<G> of(GameType<G> type, Replay replay, Events events)
            throws BadReplayException {
        return replay.hasViews()
                ? new ViewPlayback<>(type, replay, events)
                : new InputLogPlayback<>(type, replay, events);
    }

    public Replay replay() {
        return replay;
    }

    public abstract G game();

    public abstract int tick();

    public abstract boolean isOver();

    abstract void advanceTo(double tick, boolean muted) throws MalformedException;

    /** Goes to the nearest tick before {@code tick} that it can play on from, unless it is nearer already. */
    abstract void jumpTowards(int tick) throws MalformedException;

    /** Does a little of the work that makes later seeks quick, and returns false once none is left. */
    boolean indexFurther() {
        return false;
    }

    /** Plays up to {@code tick}, or to the end if that comes first. It passes over any stretch that was not recorded. */
    public void playTo(double tick) {
        playTo(tick, false);
    }

    final void playTo(double tick, boolean muted) {
        try {
            advanceTo(tick, muted);
        } catch (MalformedException | GameException e) {
            fail(e);
        }
        entityEvents.update(game());
    }

    /** Goes to {@code tick} by the shortest way, and without cues. */
    public void seek(int tick) {
        observers.report(SceneChange.SEEKING, game(), tick);
        try {
            jumpTowards(Math.max(tick, replay.start()));
            playTo(Math.max(tick, replay.start()), true);
        } catch (MalformedException | GameException e) {
            fail(e);
        }
    }

    /** Stops the replay. The listener hears of the first fault only, since a step that throws may also break {@code fields}. */
    final void fail(Throwable thrown) {
        if (failure == null) {
            failure = GameException.unwrap(thrown);
            events.gameFailed(failure);
        }
        if (tick() < replay.ticks()) {
            recordDifference();
        }
    }

    final void forgetFailure() {
        failure = null;
    }

    final void recordDifference() {
        if (firstDifference.isEmpty()) {
            firstDifference = OptionalInt.of(tick());
        }
    }

    /** The hash of the game as it stands; empty for views. */
    public OptionalLong stateHash() {
        return OptionalLong.empty();
    }

    /** What has stopped the replay: an exception of the game's, or views with parts that the game does not have. */
    public Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    /** The first tick so far at which the game was not as it had been recorded, or could not load what was. */
    public OptionalInt firstDifference() {
        return firstDifference;
    }
}
