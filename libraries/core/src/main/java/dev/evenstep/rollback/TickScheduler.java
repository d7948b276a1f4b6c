package dev.evenstep.rollback;

import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.input.LocalInput;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.rollback.join.SnapshotSource;
import dev.evenstep.time.JitterBuffer;
import dev.evenstep.time.MatchClock;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.TickPacer;

/** Decides, frame by frame, which ticks a member runs: on the clock as a player, behind it as a spectator, or as fast as it can. */
final class TickScheduler<G extends Game> {
    /** The end of a match that is still running. */
    static final int NO_END = Integer.MAX_VALUE;

    private static final int NOT_BEGUN = -1;

    private enum Pace {
        ON_THE_CLOCK,
        /** A tick is due, and its input is missing. */
        STALLED,
        /** More than half a second of confirmed rows is still to run. */
        CATCHING_UP
    }

    private final GameInfo game;
    private final TickPacer pacer;
    private final JitterBuffer jitterBuffer;
    private final LocalInput<G> input;
    private final AwaySeatBots<G> bots;
    private final SnapshotSource snapshotSource;
    private Pace pace = Pace.ON_THE_CLOCK;
    private int stopTick = MatchClock.NO_STOP;
    private boolean holding;
    private double playoutDelay;
    private int rowsInLastFrame;
    private double stalledTicks;
    private double idleTicks;
    private int firstTick = NOT_BEGUN;

    TickScheduler(
            GameInfo game,
            JitterBuffer jitterBuffer,
            LocalInput<G> input,
            AwaySeatBots<G> bots,
            SnapshotSource snapshotSource) {
        this.bots = bots;
        this.game = game;
        this.jitterBuffer = jitterBuffer;
        this.input = input;
        this.snapshotSource = snapshotSource;
        pacer = new TickPacer(game.tickRate());
    }

    TickPacer pacer() {
        return pacer;
    }

    /** The match's clock, which a spectator's {@link #pacer} is behind. */
    double clockPosition() {
        return pacer.position() + playoutDelay;
    }

    boolean isCatchingUp() {
        return pace == Pace.CATCHING_UP;
    }

    boolean isStalled() {
        return pace == Pace.STALLED;
    }

    /** Whether the countdown is over for this member. */
    boolean hasBegun() {
        return firstTick != NOT_BEGUN;
    }

    /** The tick on which the latest frame began to run on the clock. */
    int firstTick() {
        return firstTick;
    }

    long stalledTicks() {
        return Math.round(stalledTicks);
    }

    /** How long the game has stood still for lack of input. */
    double waitingTicks() {
        return isStalled() ? idleTicks : 0;
    }

    /** Until the next call, no tick from {@code tick} on is run. While the clock is {@code holding}, standing still is no stall. */
    void stopAt(int tick, boolean holding) {
        stopTick = tick;
        this.holding = holding;
    }

    /** Runs the ticks of one frame, and none from {@code end} on. */
    void frame(RollbackRun<G> run, long now, long sinceOriginNanos, boolean spectating, int end)
            throws MalformedException {
        playoutDelay = spectating ? jitterBuffer.delayTicks(true) : 0;
        double passed = pacer.advance(now, sinceOriginNanos - (long) (playoutDelay * Nanos.SECOND / game.tickRate()));
        RollbackSimulation<G> simulation = run.simulation();
        int before = simulation.simulated();
        run.rows().drainTo(run.log(), run.limit());
        reconcile(simulation);
        // It has heard of a pause too late, and goes back to the tick on which the others stand.
        if (simulation.simulated() > stopTick && simulation.confirmed() >= stopTick) {
            simulation.rewindToConfirmed();
        }
        // Only a spectator with a delay has a reason to play the end out at its own pace.
        boolean hurry = end != NO_END && !(spectating && jitterBuffer.spectatorTicks() > 0);
        int goal = hurry ? end : (int) Math.min(Math.min(end, stopTick), pacer.position());
        if (hurry || Math.min(goal, run.available()) - before > game.maxLead()) {
            fastForward(run, goal);
        }
        boolean behind =
                !simulation.isAtEnd() && Math.min(goal, run.available()) - simulation.simulated() > game.maxLead();
        boolean blocked = !behind && !hurry && stepWhatIsDue(run, spectating, Math.min(end, stopTick));
        boolean still = simulation.simulated() == before && hasBegun() && (blocked || !holding);
        idleTicks = still ? idleTicks + passed : 0;
        // Standing still for a clock that the room is holding back is a stall too.
        boolean stalled = still && !simulation.isAtEnd() && (blocked || (idleTicks > 1.5 && !spectating));
        stalledTicks += stalled ? passed : 0;
        pace = behind ? Pace.CATCHING_UP : stalled ? Pace.STALLED : Pace.ON_THE_CLOCK;
        if (spectating && !behind && run.log().end() > rowsInLastFrame) {
            jitterBuffer.arrived(clockPosition() - rowsInLastFrame, true);
        }
        rowsInLastFrame = run.log().end();
    }

    /** Captures the state after {@code tick} ticks at once, if the rows are in hand and it has not been passed. */
    void captureNow(RollbackRun<G> run, int tick) throws MalformedException {
        snapshotSource.capture(tick, run.simulation());
        reconcile(run.simulation());
        fastForward(run, tick);
    }

    private void reconcile(RollbackSimulation<G> simulation) {
        simulation.reconcile();
        snapshotSource.captureIfReached(simulation);
    }

    /** Runs up to a second of confirmed rows. Far from the goal, their effects get no cues. */
    private void fastForward(RollbackRun<G> run, int goal) throws MalformedException {
        RollbackSimulation<G> simulation = run.simulation();
        simulation.mute(goal - simulation.simulated() > game.maxLead());
        int last = Math.min(goal, simulation.simulated() + game.tickRate());
        while (simulation.simulated() < Math.min(last, run.log().end()) && simulation.canStep()) {
            simulation.step();
            snapshotSource.captureIfReached(simulation);
            run.rows().drainTo(run.log(), run.limit());
        }
        simulation.mute(false);
    }

    /** Returns whether a tick was due that could not be run. */
    private boolean stepWhatIsDue(RollbackRun<G> run, boolean spectating, int end) {
        RollbackSimulation<G> simulation = run.simulation();
        for (int steps = 0; steps < pacer.budget(); steps++) {
            int tick = simulation.simulated();
            if (simulation.isAtEnd() || tick >= end || !pacer.isDue(tick, steps == 0)) {
                break;
            } else if (steps == 0) {
                firstTick = tick;
            }
            if (!input.isFull(tick)) {
                input.readControls(simulation.game(), tick);
                bots.readControls(simulation.game(), tick);
            }
            if (!simulation.canStep() || (spectating && tick >= run.log().end())) {
                return true;
            }
            simulation.step();
            snapshotSource.captureIfReached(simulation);
        }
        return false;
    }
}
