package dev.evenstep.smoothing;

import dev.evenstep.Smoothing;

/**
 * One marked thing. It is marked anew after each {@link SceneChange}, and then told the cause, which decides how its move is drawn.
 *
 * <pre>
 * drawn = latest - step * (1 - alpha) + offset
 * </pre>
 */
final class SmoothedPose implements Smoothing.Mark, Smoothing.Pose {
    private static final int NEVER = Integer.MIN_VALUE;
    private static final double RADIANS = 2 * Math.PI;
    private static final double DEGREES = 360;

    /** A correction is given a quarter of a second. */
    private static final double EASING_SECONDS = 0.25;

    /** What has moved it last. */
    private enum Mover {
        TICKS,
        /** Snapshot interpolation, whose values are drawn as they are. */
        VIEWS,
        /** It is an entity with smooth fields, which the engine interpolates and eases whether it predicts them or not. */
        ENTITY_REPLICA
    }

    private final double fastest;
    private final double easingTicks;
    private final Coordinates marked = new Coordinates();
    private final Coordinates latest = new Coordinates();

    /** Its move in the latest tick. */
    private final Coordinates step = new Coordinates();

    /** Where it was in the last frame, without the offset, and with any correction since. */
    private final Coordinates interpolated = new Coordinates();

    /** Where it was interpolated to be when the current resimulation began. */
    private final Coordinates mispredicted = new Coordinates();

    /** Where the newest view has it, if {@link #isInView}. */
    private final Coordinates inView = new Coordinates();

    private final CorrectionOffset offset = new CorrectionOffset();
    private final Coordinates drawn = new Coordinates();
    private final Coordinates velocity = new Coordinates();
    private final Coordinates move = new Coordinates();
    private final Coordinates scratch = new Coordinates();
    private double fullTurn = RADIANS;
    private Mover mover = Mover.VIEWS;
    private int teleportTick = NEVER;
    private boolean isInView;

    /** Whether the latest snapshot interpolation has moved it. */
    private boolean isGliding;

    /** Whether the game has it. The next mark of one that is absent is a spawn. */
    private boolean isPresent;

    private boolean isMarked;

    /** Whether the ticks that are being resimulated had a teleport the last time. */
    private boolean hadTeleport;

    /** Whether the next frame shows it with no regard to the last. */
    private boolean jumps = true;

    SmoothedPose(double fastest, int tickRate) {
        this.fastest = fastest;
        easingTicks = EASING_SECONDS * tickRate;
    }

    boolean isPresent() {
        return isPresent;
    }

    Smoothing.Mark mark(double x, double y) {
        if (isMarked) {
            throw new IllegalArgumentException("Two positions were marked with the same key.");
        }
        isMarked = true;
        marked.set(x, y, 0, 0);
        return this;
    }

    @Override
    public Smoothing.Mark z(double z) {
        marked.set(marked.x(), marked.y(), z, marked.angle());
        return this;
    }

    @Override
    public Smoothing.Mark radians(double angle) {
        return turned(angle, RADIANS);
    }

    @Override
    public Smoothing.Mark degrees(double angle) {
        return turned(angle, DEGREES);
    }

    private Smoothing.Mark turned(double angle, double fullTurn) {
        this.fullTurn = fullTurn;
        marked.set(marked.x(), marked.y(), marked.z(), angle);
        return this;
    }

    /**
     * Takes the new mark, and leaves the way to it in {@link #move}. Returns false if there is none to smooth, since the thing has just
     * come or gone, or is smooth already.
     */
    private boolean takeMark() {
        boolean hasMove = isPresent && isMarked && mover != Mover.ENTITY_REPLICA;
        isPresent = isMarked;
        isMarked = false;
        move.setMove(latest, marked, fullTurn);
        latest.set(marked);
        return hasMove;
    }

    /** The game has run {@code ticks} ticks, up to {@code tick}. */
    void onTick(int tick, int ticks, boolean isResimulated) {
        if (takeMark() && move.isWithin(fastest * ticks)) {
            step.set(move).scale(1.0 / ticks);
            offset.onSpeed(step.length());
            if (!step.isZero()) {
                mover = Mover.TICKS;
            }
        } else if (mover != Mover.ENTITY_REPLICA) {
            step.clear();
            teleportTick = tick;
            jumps |= !isResimulated;
        }
    }

    /** The ticks after {@code tick} are about to be undone. The last frame had that {@code alpha}. */
    void beginResimulation(int tick, double alpha) {
        interpolate(mispredicted, alpha);
        offset.onSpeed(step.length());
        hadTeleport = teleportTick > tick;
        if (hadTeleport) {
            teleportTick = NEVER;
        }
    }

    void onRolledBack() {
        takeMark();
        step.clear();
    }

    /** The view of {@code tick} is {@code ticks} later than the one before. A teleport by the authority shows between the two. */
    void onRebased(int tick, int ticks) {
        onRolledBack();
        if (isInView && ticks > 0) {
            if (move.setMove(inView, latest, fullTurn).isWithin(fastest * ticks)) {
                offset.onSpeed(move.length() / ticks);
            } else {
                teleportTick = tick;
            }
        }
        inView.set(latest);
        isInView = isPresent;
    }

    /** The {@code ticks} ticks after {@code tick} have been run again. A teleport that they have gained or lost is not eased. */
    void endResimulation(int tick, int ticks, double alpha) {
        boolean hasTeleport = teleportTick > tick;
        jumps |= hasTeleport != hadTeleport;
        if (mover != Mover.ENTITY_REPLICA) {
            correct(mispredicted, interpolate(scratch, alpha), ticks);
        }
    }

    /** Over {@code ticks} ticks two timelines can part by twice the fastest speed, when they go opposite ways. */
    private void correct(Coordinates before, Coordinates after, int ticks) {
        jumps |= !move.setMove(before, after, fullTurn).isWithin(2 * fastest * ticks);
        interpolated.add(move, 1);
        offset.hide(move, 1, easingTicks);
    }

    /** If only ticks have moved it until now, it has gone back by the prediction's lead of about {@code ticks}, which is a correction. */
    void onInterpolated(int ticks, double alpha) {
        interpolate(mispredicted, alpha);
        boolean wasPredicted = mover == Mover.TICKS && !isGliding;
        isGliding = takeMark() && !move.isZero();
        if (!isGliding) {
            return;
        }
        mover = Mover.VIEWS;
        isInView = false;
        if (wasPredicted) {
            step.clear();
            correct(mispredicted, latest, ticks);
        } else {
            interpolated.add(move, 1);
        }
    }

    /** The next state is likely to be as many {@code ticks} away as the last. It glides until a tick after that, in case it is late. */
    void onStateLoaded(int ticks) {
        jumps |= !takeMark() || !move.isWithin(fastest * ticks);
        step.clear();
        interpolated.add(move, 1);
        offset.hide(move, 1, ticks + 1);
    }

    void onPredictionInterpolated() {
        if (takeMark() && !move.isZero()) {
            mover = Mover.ENTITY_REPLICA;
            step.clear();
            offset.clear();
        }
    }

    /** {@code excess} is the share of this frame's ticks that the time {@code elapsed} does not account for, as after a stall. */
    void onFrame(double alpha, double elapsed, double excess) {
        move.setMove(interpolated, interpolate(scratch, alpha), fullTurn);
        interpolated.set(scratch);
        if (jumps) {
            offset.clear();
        } else {
            if (excess > 0 && mover == Mover.TICKS) {
                offset.hide(move, excess, easingTicks);
            }
            offset.onSpeed(step.length());
            offset.fade(elapsed, move.length() * (1 - excess));
        }
        velocity.setMove(drawn, scratch.add(offset.value(), 1), fullTurn);
        if (jumps || elapsed <= 0 || !velocity.isWithin(2 * fastest * Math.max(1, elapsed))) {
            velocity.clear();
        } else {
            velocity.scale(1 / elapsed);
        }
        drawn.set(scratch);
        jumps = false;
    }

    private Coordinates interpolate(Coordinates into, double alpha) {
        return into.set(latest).add(step, alpha - 1);
    }

    @Override
    public float x() {
        return (float) drawn.x();
    }

    @Override
    public float y() {
        return (float) drawn.y();
    }

    @Override
    public float z() {
        return (float) drawn.z();
    }

    @Override
    public float angle() {
        return (float) drawn.angle();
    }

    @Override
    public float velocityX() {
        return (float) velocity.x();
    }

    @Override
    public float velocityY() {
        return (float) velocity.y();
    }
}
