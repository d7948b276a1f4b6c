package dev.evenstep.client;

import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.rollback.RollbackSimulation;
import dev.evenstep.time.TickPacer;
import java.time.Duration;

/** Decides, frame by frame, which ticks a member runs: on the clock as a player, behind it as a spectator, or flat out. */
final class TickScheduler<G extends Game> {
    final TickPacer pacer;
    final SpectatorJitterBuffer jitterBuffer;

    private final GameInfo game;
    private final LocalInput<G> input;
    private final SnapshotSource snapshotSource;
    private double stalledTicks;
    private double idleTicks;
    private boolean stalled;
    private boolean behind;
    private int firstTick = -1;

    TickScheduler(GameInfo game, Duration spectatorDelay, LocalInput<G> input, SnapshotSource snapshotSource) {
        this.game = game;
        this.input = input;
        this.snapshotSource = snapshotSource;
        pacer = new TickPacer(game.tickRate());
        jitterBuffer = new SpectatorJitterBuffer(spectatorDelay, game.tickRate());
    }

    /** Whether the latest frame left more than a moment of confirmed rows still to run. */
    boolean isBehind() {
        return behind;
    }

    boolean isStalled() {
        return stalled;
    }

    /** Whether the countdown is over for this member. */
    boolean hasBegun() {
        return firstTick >= 0;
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
        return stalled ? idleTicks : 0;
    }

    /**
     * Runs the ticks of one frame.
     *
     * @param end the match is over, and stops before this tick; {@link Integer#MAX_VALUE} while it is not
     */
    void frame(SimulationRun<G> run, long now, long sinceOriginNanos, boolean spectating, int end)
            throws MalformedException {
        double passed = pacer.advance(now, sinceOriginNanos);
        pacer.trail(spectating ? jitterBuffer.ticks() : 0);
        RollbackSimulation<G> rollbackSimulation = run.rollbackSimulation;
        int before = rollbackSimulation.simulated();
        run.unpack();
        reconcile(rollbackSimulation);
        // Only a spectator with a delay has a reason to play the end out at its own pace.
        boolean hurry = end != Integer.MAX_VALUE && !(spectating && jitterBuffer.most() > 0);
        int goal = hurry ? end : (int) Math.min(end, pacer.position());
        boolean blocked = false;
        if (hurry || Math.min(goal, run.available()) - before > game.maxLead()) {
            fastForward(run, goal);
        }
        behind = !rollbackSimulation.isAtEnd()
                && Math.min(goal, run.available()) - rollbackSimulation.simulated() > game.maxLead();
        if (!behind && !hurry) {
            blocked = stepWhatIsDue(run, spectating, end);
        }
        boolean still = rollbackSimulation.simulated() == before && hasBegun();
        idleTicks = still ? idleTicks + passed : 0;
        // Standing still for a clock that the room is holding back is a stall too.
        stalled = still && !rollbackSimulation.isAtEnd() && (blocked || (idleTicks > 1.5 && !spectating));
        stalledTicks += stalled ? passed : 0;
        if (spectating) {
            jitterBuffer.frame(passed, run.log.end() - rollbackSimulation.simulated(), blocked);
        }
    }

    /** Captures the state after {@code tick} ticks at once, if the rows are in hand and it has not been passed. */
    void captureNow(SimulationRun<G> run, int tick) throws MalformedException {
        snapshotSource.capture(tick, run.rollbackSimulation);
        reconcile(run.rollbackSimulation);
        fastForward(run, tick);
    }

    private void reconcile(RollbackSimulation<G> rollbackSimulation) {
        rollbackSimulation.reconcile();
        if (snapshotSource.check(rollbackSimulation)) {
            rollbackSimulation.reconcile();
        }
    }

    /** Runs up to a second of confirmed rows, unseen and unheard. */
    private void fastForward(SimulationRun<G> run, int goal) throws MalformedException {
        RollbackSimulation<G> rollbackSimulation = run.rollbackSimulation;
        rollbackSimulation.mute(goal - rollbackSimulation.simulated() > game.maxLead());
        for (int steps = 0;
                steps < game.tickRate()
                        && rollbackSimulation.simulated() < Math.min(goal, run.log.end())
                        && rollbackSimulation.canStep();
                steps++) {
            step(rollbackSimulation);
            run.unpack();
        }
        rollbackSimulation.mute(false);
    }

    /** Returns whether a tick was due that could not be run. */
    private boolean stepWhatIsDue(SimulationRun<G> run, boolean spectating, int end) {
        RollbackSimulation<G> rollbackSimulation = run.rollbackSimulation;
        for (int steps = 0;
                steps < pacer.budget()
                        && !rollbackSimulation.isAtEnd()
                        && rollbackSimulation.simulated() < end
                        && pacer.isDue(rollbackSimulation.simulated(), steps == 0);
                steps++) {
            firstTick = steps == 0 ? rollbackSimulation.simulated() : firstTick;
            if (!input.isFull(rollbackSimulation.simulated())) {
                input.pull(rollbackSimulation.game(), rollbackSimulation.simulated());
            }
            if (!rollbackSimulation.canStep() || (spectating && rollbackSimulation.simulated() >= run.log.end())) {
                return true;
            }
            step(rollbackSimulation);
        }
        return false;
    }

    private void step(RollbackSimulation<G> rollbackSimulation) {
        rollbackSimulation.step();
        if (snapshotSource.check(rollbackSimulation)) {
            rollbackSimulation.reconcile();
        }
    }
}
