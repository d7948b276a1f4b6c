package dev.evenstep.replay.playback;

import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.Replay;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** A replay that can be taken to any tick, whether it holds a log or views. */
public interface SeekableReplay<G extends Game> {
    /** Throws {@link BadReplayException} if the replay is of another game, or of another version of it. */
    static <G extends Game> SeekableReplay<G> of(GameType<G> type, Replay replay, Events events)
            throws BadReplayException {
        return replay.hasViews()
                ? new ViewPlayback<>(type, replay, events)
                : new InputLogPlayback<>(type, replay, events);
    }

    Replay replay();

    G game();

    int tick();

    boolean isOver();

    /** Plays up to {@code tick}, or to the end if that comes first. It passes over any stretch that was not recorded. */
    void playTo(double tick);

    /** Goes to {@code tick} by the shortest way, and without cues. */
    void seek(int tick);

    /** The hash of the game as it stands; empty for views. */
    OptionalLong stateHash();

    /** What the game threw, if that has stopped the replay. */
    Optional<Throwable> failure();

    /** The first tick so far at which the game was not as it had been recorded, or could not load what was. */
    OptionalInt firstDifference();
}
