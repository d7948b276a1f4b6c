package dev.evenstep.rollback;

import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Intermittent;
import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.input.Command;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.SeatInputRing;
import dev.evenstep.match.EffectMatcher;
import dev.evenstep.match.EventSink;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.smoothing.SceneChange;
import dev.evenstep.smoothing.SceneObservers;
import dev.evenstep.state.CheckpointRing;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import dev.evenstep.state.GameStepper;
import dev.evenstep.state.ReusableSnapshot;
import dev.evenstep.state.Snapshot;
import dev.evenstep.state.SnapshotCodec;
import dev.evenstep.state.StateHash;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a game in step with a log. It predicts the cells that it lacks, as far as its window allows, and rolls back
 * when they turn out wrong. With a window of 0 this is lockstep, and with no seats of its own it is a replay.
 *
 * <p>What the game's {@code step} throws on a confirmed row is kept as the {@link #failure}. Any other fault of the game is
 * thrown as a {@link GameException}, after which the simulation must not be advanced again.
 */
public final class RollbackSimulation<G extends Game> {
    private static final int NONE = -1;

    private final G game;
    private final Rules rules;
    private final int tickRate;
    private final InputLog log;
    private final HistoryListener history;
    private final InputPredictor predictor;
    private final GameStepper stepper;
    private final CheckpointPolicy policy;
    private final CheckpointRing checkpoints;
    private final EffectMatcher effects;
    private final StateHash hasher = new StateHash();

    /** A ring of the hashes of ticks that are not confirmed yet. */
    private final long[] hashes;

    private RollbackStats rollbacks;
    private @Nullable SceneObservers observers;
    private int simulated;
    private int confirmed;

    /** The latest tick, up to {@link #simulated}, before which the game could be saved. */
    private int savable;

    /** No row from here on is confirmed for now, so that the state before it can be saved. */
    private int holdAt = Integer.MAX_VALUE;

    /** The effects of earlier ticks were delivered by a simulation that this one replaces. */
    private int effectsFrom;

    private int lateCommandTick = Integer.MAX_VALUE;
    private boolean muted;
    private boolean finished;

    /** The tick that threw while it was unconfirmed. A wrong prediction may be to blame, so it waits for its row. */
    private int threwUnconfirmed = NONE;

    private @Nullable Throwable failure;

    /**
     * @param log the cells that the room has fixed, from the snapshot's tick on; the caller adds to it
     * @param own this member's own input, which counts at once
     * @param runAheadTicks how far beyond the window it may be {@linkplain #moveTo moved}
     */
    RollbackSimulation(
            GameType<G> type,
            Setup setup,
            Snapshot start,
            InputLog log,
            IntFunction<@Nullable SeatInputRing> own,
            HistoryListener history,
            EventSink events,
            int runAheadTicks) {
        this.log = log;
        this.history = history;
        game = GameCallGuard.get(() -> type.create(setup));
        simulated = SnapshotCodec.load(game, type.info(), start, log);
        savable = simulated;
        confirmed = start.tick();
        rules = setup.rules();
        tickRate = type.info().tickRate();
        predictor = new InputPredictor(type.info(), log, own, start.tick());
        effects = new EffectMatcher(events, true);
        stepper = new GameStepper(type.info(), setup);
        policy = new CheckpointPolicy(type, game, rules, runAheadTicks);
        checkpoints = new CheckpointRing(game, policy.slots());
        hashes = new long[2 * tickRate];
        rollbacks = new RollbackStats(tickRate);
        simulateTo(confirmed);
        if (simulated < confirmed || failure != null) {
            throw new GameException(
                    new IllegalArgumentException("A snapshot has rows that the game cannot run.", failure));
        }
    }

    /** A simulation of a log alone, which never predicts. */
    public RollbackSimulation(
            GameType<G> type, Setup setup, Snapshot start, InputLog log, HistoryListener history, Events events) {
        this(type, setup, start, log, seat -> null, history, EventSink.to(events), 0);
    }

    /** Takes over from {@code earlier}, whose counts it continues and whose effects it does not repeat. */
    void takeOverFrom(RollbackSimulation<?> earlier) {
        effectsFrom = Math.max(earlier.confirmed, earlier.effectsFrom);
        rollbacks = earlier.rollbacks;
    }

    /** For the simulation whose game is drawn. */
    public void reportTo(SceneObservers observers) {
        this.observers = observers;
    }

    private void report(SceneChange change) {
        if (observers != null) {
            observers.report(change, game, simulated);
        }
    }

    public G game() {
        return game;
    }

    /** How many ticks the game has stepped. */
    public int simulated() {
        return simulated;
    }

    /** How many of those ran on confirmed rows, and will never be undone. */
    public int confirmed() {
        return confirmed;
    }

    public InputPredictor predictor() {
        return predictor;
    }

    public RollbackStats rollbacks() {
        return rollbacks;
    }

    /** Whether the game has stepped its last tick, if only on a prediction. */
    public boolean isAtEnd() {
        return finished || simulated >= rules.tickLimit() || failure != null;
    }

    /** Why the game has stopped, once that is confirmed. */
    public Optional<Ending.Reason> outcome() {
        if (!isAtEnd() || confirmed < simulated) {
            return Optional.empty();
        } else if (failure != null) {
            return Optional.of(Ending.Reason.GAME_ERROR);
        }
        return Optional.of(finished ? Ending.Reason.FINISHED : Ending.Reason.TICK_LIMIT);
    }

    /** What the game threw on its last tick. */
    public Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    /** About how large a snapshot is. */
    public long stateBytes() {
        return checkpoints.bytes();
    }

    /** About how much memory the game and its checkpoints take. */
    public long heldBytes() {
        return stateBytes() * (1 + checkpoints.slots());
    }

    /** Whether a snapshot would now be a plain state, with no rows to run. */
    public boolean canBeSaved() {
        return savable == simulated;
    }

    /** The hash of the game as it stands. */
    public long hash() {
        return hasher.of(game);
    }

    public boolean canStep() {
        if (isAtEnd()) {
            return false;
        }
        int fixed = fixed();
        // Under FILL the room may overrule this member's own cell, and lockstep must never be wrong.
        int safe = rules.window() == 0 && rules.late() == Late.FILL ? fixed : predictor.known();
        return simulated < fixed
                || (simulated != threwUnconfirmed && simulated - safe < rules.window() && simulated - fixed < tickRate);
    }

    /** Simulates one new tick. Call it only after {@link #reconcile}, and if {@link #canStep}. */
    public void step() {
        simulate();
        confirm();
    }

    /** Takes account of the cells that have come into the log: corrects the game if need be, and confirms rows. */
    public void reconcile() {
        int wrong = Math.min(predictor.firstMispredicted(simulated), lateCommandTick);
        lateCommandTick = Integer.MAX_VALUE;
        if (wrong < simulated) {
            policy.onMisprediction(simulated);
            resimulate(wrong, simulated);
        }
        confirm();
    }

    /** Adds a command, of a row that the log does not have yet. If its tick has been predicted, {@link #reconcile} rolls back. */
    void addCommand(Command command) throws MalformedException {
        if (command.tick() < log.end()) {
            throw new MalformedException("a command for a row that is confirmed");
        }
        log.commands().addChecked(command);
        onCommandAdded(command);
    }

    /** Takes the cells and the commands beyond the confirmed rows out of the log. What it has predicted stands until others come. */
    void forgetUnconfirmedRows() {
        holdAt = Integer.MAX_VALUE;
        log.truncate(confirmed);
        recompareFrom(confirmed);
    }

    /** The log's cells from {@code tick} on will be replaced. */
    void recompareFrom(int tick) {
        predictor.recompareFrom(tick);
    }

    /** The log has a new command, perhaps from another simulation of it. */
    void onCommandAdded(Command command) {
        lateCommandTick = Math.min(lateCommandTick, command.tick());
    }

    /** For run-ahead: goes forward to {@code tick} whatever the window, or back to it. It must not be before the confirmed one. */
    void moveTo(int tick) {
        if (tick < simulated) {
            resimulate(tick, tick);
            confirm();
        }
        while (simulated < tick && !isAtEnd() && (simulated != threwUnconfirmed || simulated < fixed())) {
            step();
        }
    }

    /** Undoes every unconfirmed tick, for a pause or the end of the match. */
    public void rewindToConfirmed() {
        if (confirmed < simulated) {
            resimulate(confirmed, confirmed);
        }
    }

    /** Retracts every cue that is not confirmed, without calling the game, which has failed. */
    public void retractUnconfirmed() {
        effects.retractAll();
    }

    /** While muted, the effects of confirmed rows get no cue. It is for ticks that nobody sees. */
    public void mute(boolean muted) {
        this.muted = muted;
    }

    /** Confirms nothing from {@code tick} on, until it is given a later one. */
    public void holdAt(int tick) {
        holdAt = Math.max(tick, confirmed);
    }

    /** Saves the confirmed state, going back for it if need be. */
    public Snapshot snapshot() {
        var snapshotBuffer = new ReusableSnapshot(0);
        save(snapshotBuffer);
        return snapshotBuffer.snapshot();
    }

    /** The same, without allocating. */
    public void save(ReusableSnapshot into) {
        int newest = simulated;
        if (confirmed < newest) {
            goBack(confirmed, newest);
        }
        if (savable < confirmed && !isAtEnd()) {
            goBack(savable, newest);
        }
        into.take(game, simulated, confirmed, log);
        goForward(newest);
    }

    /** The first row that may still change, or may not be confirmed yet. */
    private int fixed() {
        return Math.min(log.end(), holdAt);
    }

    private void resimulate(int from, int to) {
        goBack(from, to);
        goForward(to);
    }

    /** Puts the game before tick {@code from}, on the way to being simulated again up to {@code to}. */
    private void goBack(int from, int to) {
        int before = simulated;
        simulated = checkpoints.restore(from);
        savable = simulated;
        finished = false;
        effects.undoFrom(simulated);
        rollbacks.add(before, to - simulated);
        report(SceneChange.ROLLED_BACK);
        simulateTo(from);
    }

    private void goForward(int to) {
        simulateTo(to);
        effects.retractUndone();
        report(SceneChange.RESIMULATED);
    }

    private void simulateTo(int tick) {
        while (simulated < tick && !isAtEnd() && simulate()) {}
    }

    /** Steps the game once; returns false if it had to back out of the tick. */
    private boolean simulate() {
        int tick = simulated;
        boolean fixed = tick < fixed();
        if (needsCheckpoint(tick, fixed)) {
            checkpoints.save(tick, confirmed);
        }
        try {
            finished = stepper.step(game, tick, predictor.choose(tick));
            if (game instanceof Intermittent intermittent) {
                GameCallGuard.run(RollbackSimulation::updateSavable, this, intermittent);
            } else {
                savable = tick + 1;
            }
        } catch (GameException e) {
            if (!fixed) {
                threwUnconfirmed = tick;
                resimulate(tick, tick);
                return false;
            }
            failure = GameException.unwrap(e);
        }
        simulated++;
        report(SceneChange.TICK);
        // An authority that records nothing has nobody to compare a hash with.
        if (history != HistoryListener.NONE
                && simulated > confirmed
                && simulated % rules.hashInterval() == 0
                && !isAtEnd()) {
            hashes[simulated % hashes.length] = hash();
        }
        boolean hasNewEffects = failure == null && tick >= Math.max(confirmed, effectsFrom);
        for (int i = 0; hasNewEffects && i < stepper.effects().size(); i++) {
            effects.onPredicted(stepper.effects().get(i), muted && fixed);
        }
        return true;
    }

    /** Called after the game has stepped tick {@link #simulated}. */
    private void updateSavable(Intermittent intermittent) {
        if (intermittent.canBeSaved()) {
            savable = simulated + 1;
        } else if (simulated - savable >= tickRate) {
            throw new IllegalStateException("The game could not be saved for a second.");
        }
    }

    private boolean needsCheckpoint(int tick, boolean fixed) {
        int newest = checkpoints.newest();
        if (policy.isPeriodic()) {
            return tick == savable && policy.isPeriodOver(tick, newest);
        }
        return !fixed && newest < tick && (newest <= confirmed || policy.isLikelyToChange(tick, predictor.known()));
    }

    private void confirm() {
        for (int end = Math.min(fixed(), simulated); confirmed < end; ) {
            history.row(confirmed, log);
            effects.confirmThrough(confirmed++);
            if (confirmed % rules.hashInterval() == 0 && !(confirmed == simulated && isAtEnd())) {
                history.hash(confirmed, hashes[confirmed % hashes.length]);
            }
        }
        if (confirmed == simulated && !policy.isPeriodic()) {
            checkpoints.clear();
        }
    }
}
