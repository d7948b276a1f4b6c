package dev.evenstep.rollback;

import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Intermittent;
import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.input.HistoryListener;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.SeatInputRing;
import dev.evenstep.input.Snapshot;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a game in step with a log. It predicts the cells that it lacks, as far as its window allows, and rolls back
 * when they turn out wrong. With a window of 0 this is lockstep, and with no seats of its own it is a replay.
 *
 * <p>What the game's {@code step} throws on a confirmed row is kept as the {@link #failure}. Any other fault of the game is
 * thrown as a {@link GameException}, after which the simulation must not be advanced again.
 */
public final class RollbackSimulation<G extends Game> {
    private static final int CALM_SECONDS = 3;

    private final G game;
    private final Rules rules;
    private final GameInfo info;
    private final int tickRate;
    private final InputLog log;
    private final InputLog inputs;

    private final HistoryListener history;

    /** The cells, real or predicted, that each simulated tick last ran on. */
    private final InputLog used;

    /** For each seat, the first tick whose used cell has not been compared with the log's. */
    private final int[] compared;

    private final GameStepper stepper;
    private final CheckpointRing checkpoints;
    private final int interval;

    /** It cannot count on a checkpoint just when a prediction needs one, so it always keeps one. */
    private final boolean periodic;

    private final EffectMatcher effects;
    private final StateHash hasher = new StateHash();
    private final long[] hashes;
    private RollbackStats rollbacks;
    private @Nullable PeerInputs peerInputs;
    private final InputCell cell;

    private int simulated;
    private int confirmed;

    /** The latest tick, up to {@link #simulated}, before which the game could be saved. */
    private int savable;

    /** No row from here on is confirmed for now, so that the state before it can be saved. */
    private int holdAt = Integer.MAX_VALUE;

    /** The effects of earlier ticks were delivered by a simulation that this one replaces. */
    private int quietUntil;

    private boolean muted;
    private boolean finished;

    /** The tick that threw while it was unconfirmed. A wrong prediction may be to blame, so it waits for its row. */
    private int suspect = -1;

    private int mispredictedAt;

    private @Nullable Throwable failure;

    /**
     * @param log the cells that the room has fixed, from the snapshot's tick on; the caller adds to it
     * @param inputs this member's own input, which counts at once
     */
    public RollbackSimulation(
            GameType<G> type,
            Setup setup,
            Snapshot start,
            InputLog log,
            InputLog inputs,
            HistoryListener history,
            Events events) {
        game = GameCallGuard.get(() -> type.create(setup));
        simulated = SnapshotCodec.load(game, type.info(), start, log);
        savable = simulated;
        interval = type.checkpointInterval();
        periodic = interval > 1 || game instanceof Intermittent;
        confirmed = start.tick();
        rules = setup.rules();
        info = type.info();
        tickRate = info.tickRate();
        this.log = log;
        this.inputs = inputs;

        this.history = history;
        used = new InputLog(type.info(), setup.seats());
        compared = new int[setup.seats()];
        Arrays.fill(compared, start.tick());
        effects = new EffectMatcher(events);
        stepper = new GameStepper(game, type.info(), setup, effects::emitted);
        checkpoints = new CheckpointRing(game, (rules.window() + interval - 1) / interval + 3);
        hashes = new long[used.reach()];
        rollbacks = new RollbackStats(tickRate);
        cell = log.newCell();
        simulateTo(confirmed);
        if (simulated < confirmed || failure != null) {
            throw new GameException(
                    new IllegalArgumentException("A snapshot has rows that the game cannot run.", failure));
        }
    }

    /** Takes over from {@code earlier}, whose counts it continues and whose effects it does not repeat. */
    public void succeed(RollbackSimulation<?> earlier) {
        quietUntil = Math.max(earlier.confirmed, earlier.quietUntil);
        rollbacks = earlier.rollbacks;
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

    /** The first row with a cell that is not in the log, this member's own, or hinted. */
    public int known() {
        int known = Integer.MAX_VALUE;
        for (int seat = 0; seat < log.seats(); seat++) {
            known = Math.min(
                    known,
                    Math.max(
                            inputs.column(seat).end(),
                            peerInputs == null ? log.column(seat).end() : peerInputs.end(seat)));
        }
        return known;
    }

    /** Where to put cells from direct paths. Only a simulation with a window may be given any. */
    public PeerInputs peerInputs() {
        peerInputs = peerInputs == null ? new PeerInputs(info, log) : peerInputs;
        return peerInputs;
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
        return stateBytes() * (1 + checkpoints.count());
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
        int safe = rules.window() == 0 && rules.late() == Late.FILL ? fixed : known();
        return simulated < fixed
                || (simulated != suspect && simulated - safe < rules.window() && simulated - fixed < tickRate);
    }

    /** Simulates one new tick. Call it only after {@link #reconcile}, and if {@link #canStep}. */
    public void step() {
        simulate();
        confirm();
    }

    /** Takes account of the cells that have come into the log: corrects the game if need be, and confirms rows. */
    public void reconcile() {
        int wrong = simulated;
        int hinted = peerInputs == null ? 0 : peerInputs.takeChanged();
        for (int seat = 0; seat < compared.length; seat++) {
            int end = Math.min(log.column(seat).end(), simulated);
            for (int tick = compared[seat];
                    tick < Math.min(InputLog.includes(hinted, seat) ? simulated : end, wrong);
                    tick++) {
                if (!used.column(seat).matches(tick, bestCell(seat, tick))) {
                    wrong = tick;
                }
            }
            compared[seat] = end;
        }
        if (wrong < simulated) {
            mispredictedAt = simulated;
            redo(wrong, simulated);
        }
        confirm();
    }

    /** Undoes every unconfirmed tick, for the end of the match. */
    public void rewindToConfirmed() {
        if (confirmed < simulated) {
            redo(confirmed, confirmed);
        }
    }

    /** Retracts every cue that is not confirmed, without calling the game, which has failed. */
    public void retractUnconfirmed() {
        effects.doubtFrom(confirmed);
        effects.retractDoubted();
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

    private int fixed() {
        return Math.min(log.end(), holdAt);
    }

    private void redo(int from, int to) {
        goBack(from, to);
        goForward(to);
    }

    /** Puts the game before tick {@code from}, on the way to being simulated again up to {@code to}. */
    private void goBack(int from, int to) {
        int before = simulated;
        simulated = checkpoints.restore(from);
        savable = simulated;
        finished = false;
        effects.doubtFrom(simulated);
        rollbacks.add(before, to - simulated);
        simulateTo(from);
    }

    private void goForward(int to) {
        simulateTo(to);
        effects.retractDoubted();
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
        for (int seat = 0; seat < compared.length; seat++) {
            used.column(seat).put(tick, bestCell(seat, tick));
        }
        try {
            finished = stepper.step(tick, used);
            if (game instanceof Intermittent intermittent) {
                GameCallGuard.run(RollbackSimulation::updateSavable, this, intermittent);
            } else {
                savable = tick + 1;
            }
        } catch (GameException e) {
            effects.stepped(false, muted);
            if (!fixed) {
                suspect = tick;
                redo(tick, tick);
                return false;
            }
            failure = GameException.unwrap(e);
        }
        simulated++;
        if (simulated > confirmed && simulated % rules.hashInterval() == 0 && !isAtEnd()) {
            hashes[simulated % hashes.length] = hash();
        }
        effects.stepped(tick >= Math.max(confirmed, quietUntil), muted && fixed);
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
        if (periodic) {
            return tick == savable && (newest < 0 || tick - newest >= interval);
        }
        int beyond = tick - known();
        // News is sent at once, so while none has come late, a cell that is only a little overdue is as good as known.
        int trusted = tick - mispredictedAt > CALM_SECONDS * tickRate ? rules.window() / 2 : 0;
        boolean likelyToChange = beyond >= trusted || (trusted == 0 && rules.late() == Late.FILL);
        return !fixed && newest < tick && (likelyToChange || newest <= confirmed);
    }

    private InputCell bestCell(int seat, int tick) {
        SeatInputRing column = log.column(seat);
        if (tick < column.end()) {
            return column.get(tick, cell);
        } else if (inputs.column(seat).has(tick)) {
            return inputs.column(seat).get(tick, cell);
        } else if (peerInputs != null && peerInputs.end(seat) > column.end()) {
            return peerInputs.best(seat, tick, cell);
        }
        return column.predict(cell);
    }

    private void confirm() {
        for (int end = Math.min(fixed(), simulated); confirmed < end; ) {
            history.row(confirmed, log);
            effects.confirm(confirmed++);
            if (confirmed % rules.hashInterval() == 0 && !(confirmed == simulated && isAtEnd())) {
                history.hash(confirmed, hashes[confirmed % hashes.length]);
            }
        }
        if (confirmed == simulated && !periodic) {
            checkpoints.clear();
        }
    }
}
