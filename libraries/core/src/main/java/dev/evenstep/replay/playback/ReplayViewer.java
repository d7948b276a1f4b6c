package dev.evenstep.replay.playback;

import dev.evenstep.Game;
import dev.evenstep.Setup;
import dev.evenstep.Viewing;
import dev.evenstep.smoothing.ObservableScene;
import dev.evenstep.smoothing.SceneObservers;
import dev.evenstep.time.Nanos;
import java.util.function.LongSupplier;

/** Plays a replay by a clock, at any speed. */
public final class ReplayViewer<G extends Game> implements Viewing<G>, ObservableScene {
    private static final double FASTEST = 64;

    // After a pause of the program itself, the replay goes on from where it was.
    private static final long LONGEST_FRAME = 250 * Nanos.MILLI;

    private static final long INDEXING_AT_OPENING = Nanos.SECOND;
    private static final long INDEXING_IN_A_FRAME = 3 * Nanos.MILLI;

    private final SeekableReplay<G> playback;
    private final LongSupplier nanos;
    private long updatedAt;
    private double position;
    private double speed = 1;
    private boolean isIndexing;

    public ReplayViewer(SeekableReplay<G> playback, LongSupplier nanos) {
        this.playback = playback;
        this.nanos = nanos;
        updatedAt = nanos.getAsLong();
        position = playback.tick();
    }

    /** For a replay from a file, which may be hours long. A log is simulated ahead for a moment now, and then for a little of each frame. */
    public static <G extends Game> ReplayViewer<G> indexing(SeekableReplay<G> playback, LongSupplier nanos) {
        var viewer = new ReplayViewer<>(playback, nanos);
        viewer.isIndexing = true;
        viewer.index(INDEXING_AT_OPENING);
        viewer.updatedAt = nanos.getAsLong();
        return viewer;
    }

    private void index(long forNanos) {
        for (long until = nanos.getAsLong() + forNanos; isIndexing && nanos.getAsLong() < until; ) {
            isIndexing = playback.indexFurther();
        }
    }

    @Override
    public void update() {
        index(INDEXING_IN_A_FRAME);
        long now = nanos.getAsLong();
        double passed = (double) Math.min(now - updatedAt, LONGEST_FRAME);
        double elapsedTicks =
                speed * Nanos.toTicks(passed, playback.replay().game().tickRate());
        position += elapsedTicks;
        updatedAt = now;
        playback.playTo(position);
        position = isOver() ? tick() : Math.max(position, tick());
        observers().endFrame(game(), tick(), isOver() ? 1 : alpha(), elapsedTicks);
    }

    @Override
    public SceneObservers observers() {
        return playback.observers;
    }

    @Override
    public G game() {
        return playback.game();
    }

    @Override
    public Setup setup() {
        return playback.replay().setup();
    }

    @Override
    public int tick() {
        return playback.tick();
    }

    @Override
    public float alpha() {
        return (float) (position - tick());
    }

    @Override
    public int start() {
        return playback.replay().start();
    }

    @Override
    public int end() {
        return playback.replay().ticks();
    }

    @Override
    public boolean isOver() {
        return playback.isOver();
    }

    @Override
    public void seek(int tick) {
        playback.seek(tick);
        position = tick();
    }

    @Override
    public double speed() {
        return speed;
    }

    @Override
    public void speed(double speed) {
        if (!(speed >= 0 && speed <= FASTEST)) {
            throw new IllegalArgumentException("The speed must be from 0 to 64, not " + speed + ".");
        }
        this.speed = speed;
    }
}
