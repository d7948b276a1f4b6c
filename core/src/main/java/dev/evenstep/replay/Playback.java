package dev.evenstep.replay;

import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.play.Follower;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Follows a replay's log, tick by tick, and compares the game with the hashes that were recorded. */
public final class Playback<G extends Game> {
    private final Replay replay;
    private final Log log;
    private final Follower<G> follower;
    private OptionalInt firstDifference = OptionalInt.empty();

    /** Throws {@link BadReplay} if the replay is of another game, or of another version of it. */
    public Playback(GameType<G> type, Replay replay, Events events) throws BadReplay {
        if (!replay.game().equals(type.info())) {
            throw new BadReplay("was recorded with " + replay.game().difference(type.info()));
        }
        this.replay = replay;
        log = new Log(replay.game(), replay.setup().seats());
        follower = new Follower<>(type, replay.setup(), log, log, 0, Journal.NONE, events);
        compare();
    }

    public Replay replay() {
        return replay;
    }

    public G game() {
        return follower.game();
    }

    public int tick() {
        return follower.simulated();
    }

    public long hash() {
        return follower.hash();
    }

    /** What the game threw on the last tick that was played. */
    public Optional<RuntimeException> failure() {
        return follower.failure();
    }

    /** The first tick so far at which the game was not as it had been recorded. */
    public OptionalInt firstDifference() {
        return firstDifference;
    }

    public boolean isOver() {
        return tick() == replay.ticks() || follower.isAtEnd();
    }

    /** Plays up to {@code tick}, or to the end if that comes first. */
    public void playTo(int tick) {
        while (tick() < tick && !isOver()) {
            if (tick() == log.end()) {
                replay.feed(log);
            }
            follower.step();
            compare();
        }
    }

    private void compare() {
        OptionalLong recorded = replay.hash(tick());
        boolean stoppedEarly = follower.isAtEnd() && tick() < replay.ticks();
        if (firstDifference.isEmpty() && (stoppedEarly || (recorded.isPresent() && recorded.getAsLong() != hash()))) {
            firstDifference = OptionalInt.of(tick());
        }
    }
}
