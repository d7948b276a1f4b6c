package dev.evenstep.session;

import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Viewing;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.playback.ReplayViewer;
import dev.evenstep.replay.playback.SeekableReplay;

/** A person's controls over a replay: pause, speed and seeking. */
public final class ReplayControls {
    private static final double SLOWEST = 0.25;
    private static final double FASTEST = 16;

    private final Viewing<?> viewing;
    private final int tickRate;
    private double speed = 1;

    /** Watches a replay that has been read already, and throws if it is of another game. */
    public static <G extends Game> Viewing<G> watch(Replay replay, GameType<G> type, Events events)
            throws BadReplayException {
        return ReplayViewer.indexing(SeekableReplay.of(type, replay, events), System::nanoTime);
    }

    public ReplayControls(Viewing<?> viewing, int tickRate) {
        this.viewing = viewing;
        this.tickRate = tickRate;
    }

    public boolean isPaused() {
        return viewing.speed() == 0;
    }

    /** The speed while it is not paused. */
    public double speed() {
        return speed;
    }

    /** From 0 to 1. */
    public double progress() {
        int length = viewing.end() - viewing.start();
        return length == 0 ? 1 : (double) (viewing.tick() - viewing.start()) / length;
    }

    /** At the end, it plays again from the start. */
    public void togglePause() {
        boolean play = isPaused() || viewing.isOver();
        if (viewing.isOver()) {
            viewing.seek(viewing.start());
        }
        viewing.speed(play ? speed : 0);
    }

    public void scaleSpeed(double factor) {
        speed = Math.max(SLOWEST, Math.min(speed * factor, FASTEST));
        viewing.speed(isPaused() ? 0 : speed);
    }

    public void skipSeconds(int seconds) {
        move(seconds * tickRate);
    }

    /** Pauses too. */
    public void stepTicks(int ticks) {
        viewing.speed(0);
        move(ticks);
    }

    private void move(int ticks) {
        int from = viewing.tick();
        viewing.seek(from + ticks);
        // A seek into a stretch that was not recorded ends after it, so going back must reach further.
        for (long back = -2L * ticks; ticks < 0 && from > viewing.start() && viewing.tick() >= from; back *= 2) {
            viewing.seek((int) Math.max(viewing.start(), from - back));
        }
    }
}
