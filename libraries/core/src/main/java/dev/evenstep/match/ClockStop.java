package dev.evenstep.match;

import dev.evenstep.Pause;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.ClockStarted;
import dev.evenstep.protocol.Message.Paused;
import dev.evenstep.protocol.Message.StillLoading;
import dev.evenstep.time.MatchClock;
import dev.evenstep.time.Nanos;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What a member knows of the stops of its match's clock: the wait for players that are loading, and pauses. Its clock runs on through a
 * stop while its game stands at the {@link #tick}, and then slips back to leave a countdown.
 */
public final class ClockStop {
    private enum State {
        LOADING,
        PAUSED,
        /** After a pause. */
        COUNTING_DOWN,
        RUNNING
    }

    private final EventSink events;
    private final int tickRate;
    private State state;
    private List<Integer> loading = List.of();

    // Of the latest stop.
    private int tick;
    private int pausedBy;
    private long pauseEndsAt;
    private long resumesAfterOrigin;

    private long now;
    private long sinceOriginNanos;

    ClockStop(EventSink events, int tickRate, Begin begin) {
        this.events = events;
        this.tickRate = tickRate;
        state = begin.run() == Begin.NO_RUN ? State.RUNNING : State.LOADING;
    }

    void onStillLoading(StillLoading message) {
        state = State.LOADING;
        loading = message.members();
    }

    void onPaused(Paused message, long now) {
        this.now = now;
        boolean isNews = state != State.PAUSED || tick != message.tick();
        state = State.PAUSED;
        tick = message.tick();
        pausedBy = message.member();
        pauseEndsAt = now + message.millisLeft() * Nanos.MILLI;
        Pause pause = pause().orElseThrow();
        if (isNews) {
            events.post(listener -> listener.paused(pause));
        }
    }

    void onStarted(ClockStarted message) {
        resumesAfterOrigin =
                Nanos.duration((double) tick + message.slipTicks(), tickRate).toNanos();
        state = state == State.PAUSED ? State.COUNTING_DOWN : State.RUNNING;
        loading = List.of();
        if (state == State.COUNTING_DOWN) {
            Duration countdown = countdown();
            events.post(listener -> listener.resumed(countdown));
        }
    }

    void onFrame(long now, long sinceOriginNanos) {
        this.now = now;
        this.sinceOriginNanos = sinceOriginNanos;
        if (state == State.COUNTING_DOWN && sinceOriginNanos >= resumesAfterOrigin) {
            state = State.RUNNING;
        }
    }

    /** The first tick that may not be run for now, or {@link MatchClock#NO_STOP}. */
    public int tick() {
        return state == State.LOADING || state == State.PAUSED ? tick : MatchClock.NO_STOP;
    }

    /** Whether the game may stand still without anything being wrong. */
    public boolean isHolding() {
        return state != State.RUNNING;
    }

    boolean isLoading() {
        return state == State.LOADING;
    }

    boolean isCountingDown() {
        return state == State.COUNTING_DOWN;
    }

    /** While it {@link #isCountingDown}. A member whose clock is not set yet cannot know how much is left, but it is no more than this. */
    Duration countdown() {
        return Duration.ofNanos(
                Math.max(0, Math.min(PauseController.LONGEST_COUNTDOWN, resumesAfterOrigin - sinceOriginNanos)));
    }

    /** The ids of the players that tick 0 waits for. */
    public List<Integer> loading() {
        return loading;
    }

    public Optional<Pause> pause() {
        Duration left = Duration.ofNanos(Math.max(0, pauseEndsAt - now));
        return state == State.PAUSED ? Optional.of(new Pause(tick, pausedBy, left)) : Optional.empty();
    }
}
