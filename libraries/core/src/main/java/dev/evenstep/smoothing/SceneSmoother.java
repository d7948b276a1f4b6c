package dev.evenstep.smoothing;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Game;
import dev.evenstep.Scene;
import dev.evenstep.Smoothing;
import org.jspecify.annotations.Nullable;

/**
 * The work of a {@link Smoothing}. It reads the marks after each change to a scene's game, and tells each {@link SmoothedPose} the cause.
 * So a tick's move, a correction and a teleport are told apart exactly, even within one frame.
 */
public final class SceneSmoother<G extends Game> implements SceneObservers.Observer {
    /** After this many frames that nobody has drawn, it leaves the scene. */
    private static final int MAX_UNDRAWN_FRAMES = 64;

    /** A frame may show this many times its length in ticks, which allows for the stretching of ticks. The rest is eased. */
    private static final double MAX_PACE = 1.05;

    /** Allows for a speed that was rounded to a float. */
    private static final double ROUNDING = 1.001;

    /** For a scene that is not the engine's, and so does not say. */
    private static final int DEFAULT_TICK_RATE = 60;

    private enum State {
        /** It hears nothing of a scene. */
        DETACHED,
        /** What it has is of no more use, and it starts afresh at the end of the frame. */
        STALE,
        FOLLOWING,
        RESIMULATING
    }

    private final Smoothing.Marker<? super G> marker;
    private final MarkTable marks;
    private State state = State.DETACHED;
    private SceneObservers observers = new SceneObservers(DEFAULT_TICK_RATE);
    private @Nullable Scene<? extends G> scene;
    private @Nullable G game;
    private @Nullable RuntimeException failure;
    private int undrawnFrames;

    /** The tick that the game was at after its latest change. */
    private int tick;

    /** The tick of the newest view that was loaded whole, or that a prediction started from. */
    private int viewTick;

    // Of the latest resimulation.
    private int resimulatedFrom;
    private int resimulatedTicks;

    // Of the last frame.
    private int frameTick;
    private double frameAlpha;

    public SceneSmoother(double fastest, Smoothing.Marker<? super G> marker) {
        this.marker = marker;
        marks = new MarkTable(() -> new SmoothedPose(fastest * ROUNDING, observers.tickRate()));
    }

    public Smoothing.@Nullable Pose find(Object key) {
        return marks.find(key);
    }

    public Smoothing.@Nullable Pose find(long key) {
        return marks.find(key);
    }

    /** See {@link Smoothing#update}. */
    public void follow(Scene<? extends G> next) {
        undrawnFrames = 0;
        if (next != scene || state == State.DETACHED) {
            attach(next);
        }
        if (state == State.STALE || next.game() != game) {
            restart(next);
        } else if (!(next instanceof ObservableScene)) {
            poll(next);
        }
        RuntimeException thrown = failure;
        failure = null;
        if (thrown != null) {
            throw thrown;
        }
    }

    private void attach(Scene<? extends G> next) {
        observers.remove(this);
        observers = next instanceof ObservableScene own ? own.observers() : new SceneObservers(DEFAULT_TICK_RATE);
        observers.add(this);
        scene = next;
        state = State.STALE;
    }

    private void restart(Scene<? extends G> from) {
        marks.clear();
        state = State.FOLLOWING;
        game = from.game();
        tick = from.tick();
        viewTick = tick;
        frameTick = tick;
        frameAlpha = 0;
        onChange(SceneChange.TICK, from.game(), tick);
        showFrame(tick, from.alpha(), 0);
    }

    /** Another's scene reports nothing, so all that can be seen of it is that ticks have passed. */
    private void poll(Scene<? extends G> from) {
        double elapsed = Math.max(0, from.tick() - frameTick + from.alpha() - frameAlpha);
        if (from.tick() < tick) {
            state = State.STALE;
        } else if (from.tick() > tick) {
            onChange(SceneChange.TICK, from.game(), from.tick());
        }
        onFrame(from.game(), from.tick(), from.alpha(), elapsed);
    }

    @Override
    public void onChange(SceneChange change, Game changed, int newTick) {
        if (changed != game || change == SceneChange.SEEKING) {
            state = State.STALE;
        }
        if (state == State.STALE) {
            return;
        }
        if (change == SceneChange.RESIMULATED) {
            endResimulation();
            return;
        }
        if (change == SceneChange.ROLLED_BACK || change == SceneChange.REBASED) {
            beginResimulation(change == SceneChange.REBASED ? Math.min(viewTick, newTick) : newTick);
        }
        if (readMarks()) {
            for (int i = 0; i < marks.size(); i++) {
                apply(change, marks.get(i), newTick);
            }
        }
        if (change == SceneChange.REBASED || change == SceneChange.STATE_LOADED) {
            viewTick = newTick;
        }
        if (change == SceneChange.TICK || change == SceneChange.ROLLED_BACK || change == SceneChange.REBASED) {
            tick = newTick;
        }
    }

    /** The engine is in the middle of its own work, so what the marker throws waits for {@link #follow}. */
    private boolean readMarks() {
        try {
            marks.read(marker, requireNonNull(game));
            return true;
        } catch (RuntimeException e) {
            failure = e;
            marks.clear();
            state = State.STALE;
            return false;
        }
    }

    private void apply(SceneChange change, SmoothedPose pose, int newTick) {
        // A state that has stood still for long is not given that long to move.
        int longestGap = Math.max(1, observers.tickRate() / 6);
        switch (change) {
            case TICK -> pose.onTick(newTick, Math.max(1, newTick - tick), state == State.RESIMULATING);
            case ROLLED_BACK -> pose.onRolledBack();
            case REBASED -> pose.onRebased(newTick, newTick - viewTick);
            case INTERPOLATED -> pose.onInterpolated(resimulatedTicks, frameAlpha);
            case STATE_LOADED -> pose.onStateLoaded(Math.max(1, Math.min(newTick - viewTick, longestGap)));
            case PREDICTION_INTERPOLATED -> pose.onPredictionInterpolated();
            case RESIMULATED, SEEKING -> {}
        }
    }

    /** A simulation may go back twice before it goes forward, which counts as one resimulation. */
    private void beginResimulation(int from) {
        if (state == State.FOLLOWING) {
            state = State.RESIMULATING;
            resimulatedFrom = from;
            resimulatedTicks = Math.max(1, tick - from);
            for (int i = 0; i < marks.size(); i++) {
                marks.get(i).beginResimulation(from, frameAlpha);
            }
        }
    }

    private void endResimulation() {
        if (state == State.RESIMULATING) {
            state = State.FOLLOWING;
            for (int i = 0; i < marks.size(); i++) {
                marks.get(i).endResimulation(resimulatedFrom, resimulatedTicks, frameAlpha);
            }
        }
    }

    @Override
    public boolean onFrame(Game shown, int shownTick, double alpha, double elapsedTicks) {
        if (scene == null || ++undrawnFrames > MAX_UNDRAWN_FRAMES) {
            state = State.DETACHED;
            return false;
        }
        // A resimulation is left open if the game has failed in it.
        if (state != State.FOLLOWING || shown != game) {
            restart(scene);
        } else {
            showFrame(shownTick, alpha, elapsedTicks);
        }
        return true;
    }

    private void showFrame(int shownTick, double alpha, double elapsedTicks) {
        // The clock slips back after a stall or a pause, and the picture must not.
        double share = shownTick == frameTick ? Math.max(frameAlpha, alpha) : alpha;
        double advanced = shownTick - frameTick + share - frameAlpha;
        double excess = advanced > MAX_PACE * elapsedTicks ? 1 - MAX_PACE * elapsedTicks / advanced : 0;
        frameTick = shownTick;
        frameAlpha = share;
        marks.removeAbsent();
        for (int i = 0; i < marks.size(); i++) {
            marks.get(i).onFrame(share, elapsedTicks, excess);
        }
    }
}
