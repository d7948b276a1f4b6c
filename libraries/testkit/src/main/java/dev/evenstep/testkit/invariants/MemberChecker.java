package dev.evenstep.testkit.invariants;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputLog;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.rollback.RollbackSimulation;
import dev.evenstep.state.Snapshot;
import dev.evenstep.state.StateFieldDump;
import dev.evenstep.testkit.Violation;
import dev.evenstep.testkit.Violation.Invariant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Follows all that one member confirms and is told, and holds it to the {@link ConfirmedHistory}. */
public final class MemberChecker implements HistoryListener, Events {
    private final String who;
    private final ConfirmedHistory confirmedHistory;

    private final boolean forked;

    /** The epoch of the room whose rows it is following. */
    private final IntSupplier epoch;

    private final int[] awaySince = new int[Limits.SEATS];
    /** How many cues of each effect are open. */
    private final Map<Effect, Integer> cued = new HashMap<>();

    private @Nullable MatchChecks checks;
    private boolean mayDiffer;
    private boolean hasVoidRows;
    private boolean hasViews;
    private int confirmed;

    /** The effects before this tick were confirmed earlier, or passed over by a snapshot. */
    private int countedUntil;

    private int latestEffect;
    private int known;

    private static final int MAX_FIELDS_SHOWN = 4;

    /** Those that it has confirmed from {@link #checkedTick} on. */
    private final List<Effect> uncheckedEffects = new ArrayList<>();

    private int checkedTick;
    /** As it was last inspected. */
    private @Nullable RollbackSimulation<?> simulation;

    private long effects;

    /** Of a member with a {@code forked} game, only its rows are checked. */
    public MemberChecker(String who, ConfirmedHistory confirmedHistory, boolean forked, IntSupplier epoch) {
        this.epoch = epoch;
        this.who = who;
        this.confirmedHistory = confirmedHistory;

        this.forked = forked;
    }

    void gave(int seat, int tick, InputCell input) {
        Bytes given = InputChecker.bytesOf(input);
        checks().onCells(cells -> cells.given(seat, this, tick, given));
    }

    private MatchChecks checks() {
        return requireNonNull(checks);
    }

    @Override
    public void begin(Setup setup) {
        checks = confirmedHistory.of(setup);
        mayDiffer = forked;

        hasVoidRows = false;

        hasViews = setup.rules().mode().hasViews();
        confirmed = 0;
        countedUntil = 0;
        latestEffect = 0;
        known = 0;

        effects = 0;
        Arrays.fill(awaySince, -1);
    }

    /** A recovered room stands behind the rows before {@code end}, and {@code hasReported} is whether this member came in time for that. */
    public void onRecovery(int end, boolean hasReported) {
        require(
                hasViews || !hasReported || confirmed <= end || hasVoidRows,
                Invariant.RECOVERY,
                "came back in time, and lost the confirmed row of tick ",
                end);

        isVoid(confirmed - 1);
    }

    /** Whether it has confirmed rows that a recovery went on without, since it came back too late. */
    public boolean hasVoidRows() {
        return hasVoidRows;
    }

    /** Whether it has the row of {@code tick} from a room that was recovered without that row. Its effects may then be any. */
    private boolean isVoid(int tick) {
        boolean isVoid = !hasViews && checks != null && checks.isVoid(epoch.getAsInt(), tick);
        hasVoidRows |= isVoid;
        mayDiffer |= isVoid;
        return isVoid;
    }

    public OptionalInt awaySince(int seat) {
        return awaySince[seat] < 0 ? OptionalInt.empty() : OptionalInt.of(awaySince[seat]);
    }

    @Override
    public void restored(Snapshot snapshot, int trusted) {
        OfflineReferenceRun reference = checks().reference();
        mayDiffer |= confirmedHistory.tainted && !reference.hasState(snapshot);
        require(
                mayDiffer || reference.hasState(snapshot),
                Invariant.SAME_AS_OFFLINE,
                "was given a wrong state for tick ",
                snapshot.tick());
        countedUntil = Math.max(Math.max(countedUntil, confirmed), snapshot.tick());
        confirmed = snapshot.tick();
        effects = reference.effects(countedUntil);
    }

    @Override
    public void seated(List<Integer> seats, int tick) {

        seats.forEach(seat -> checks().onCells(cells -> cells.restart(seat, this, tick)));
    }

    @Override
    public void row(int tick, InputLog log) {
        OfflineReferenceRun reference = checks().reference();
        require(
                tick == confirmed && (isVoid(tick) || reference.hasRow(tick, log)),
                Invariant.ONE_LOG,
                "confirmed another row than the room for tick ",
                tick);
        require(
                mayDiffer || !reference.endedBefore(tick),
                Invariant.SAME_AS_OFFLINE,
                "played on after the end, on tick ",
                tick);
        for (int seat = 0; seat < log.seats(); seat++) {
            awaySince[seat] = !log.column(seat).isAway(tick) ? -1 : awaySince[seat] < 0 ? tick : awaySince[seat];
        }
        confirmed++;
    }

    @Override
    public void hash(int tick, long hash) {
        if (!mayDiffer && hash != checks().reference().state(tick)) {
            require(
                    false,
                    Invariant.SAME_AS_OFFLINE,
                    "has another state" + differingFields() + " than an offline run after tick ",
                    tick);
        }
    }

    @Override
    public void end(Ending ending) {
        ending.hash().ifPresent(hash -> hash(ending.tick(), hash));
    }

    /** Checks the member between frames, when it has been told everything. */
    public void inspect(RollbackSimulation<?> rollbackSimulation, Rules rules, int tickRate) {
        int simulated = rollbackSimulation.simulated();
        require(
                rollbackSimulation.confirmed() == confirmed,
                Invariant.ONE_LOG,
                "no longer has confirmed tick ",
                confirmed);
        // Going away takes back a member's own cells, which were known when it stepped on them.
        known = Math.max(known, rollbackSimulation.predictor().known());
        require(simulated - known <= rules.window(), Invariant.BOUNDS, "is beyond its window on tick ", simulated);
        require(
                simulated - confirmed <= tickRate,
                Invariant.BOUNDS,
                "is more than a second beyond confirmed tick ",
                confirmed);
        boolean sameEffects =
                checks == null || effects == checks.reference().effects(Math.max(confirmed, countedUntil));
        if (!mayDiffer && !sameEffects) {
            require(
                    false,
                    Invariant.SAME_AS_OFFLINE,
                    "has confirmed other effects" + differingEffect() + " than an offline run by tick ",
                    confirmed);
        }
        uncheckedEffects.clear();
        checkedTick = Math.max(confirmed, countedUntil);
        simulation = rollbackSimulation;
    }

    /** The run ends with this violation, so the member's game may be rewound to show them. */
    private String differingFields() {
        if (simulation == null) {
            return "";
        }
        simulation.rewindToConfirmed();
        var here = new StateFieldDump(simulation.game());
        return checks().reference()
                .playAgain(simulation.simulated(), effect -> {})
                .map(offline -> here.differences(new StateFieldDump(offline), MAX_FIELDS_SHOWN))
                .filter(lines -> !lines.isEmpty())
                .map(lines -> " (" + String.join("; ", lines) + ")")
                .orElse("");
    }

    private String differingEffect() {
        var offline = new ArrayList<Effect>();
        if (checks().reference().playAgain(confirmed, offline::add).isEmpty()) {
            return "";
        }
        offline.removeIf(effect -> effect.tick() < checkedTick);
        int first = 0;
        while (first < Math.min(offline.size(), uncheckedEffects.size())
                && offline.get(first).equals(uncheckedEffects.get(first))) {
            first++;
        }
        return " (here " + (first < uncheckedEffects.size() ? uncheckedEffects.get(first) : "none") + ", there "
                + (first < offline.size() ? offline.get(first) : "none") + ")";
    }

    @Override
    public void cue(Effect effect) {
        cued.merge(asCued(effect), 1, Integer::sum);
    }

    @Override
    public void retracted(Effect effect) {
        require(
                closeCue(effect),
                Invariant.SAME_AS_OFFLINE,
                "retracted an effect without a cue on tick ",
                effect.tick());
    }

    @Override
    public void confirmed(Effect effect) {
        closeCue(effect);
        require(
                effect.tick() >= latestEffect,
                Invariant.SAME_AS_OFFLINE,
                "confirmed an effect again, or out of order, on tick ",
                effect.tick());
        latestEffect = effect.tick();
        // Those from before a snapshot may be delivered after it, in the same frame, and are counted in it.
        if (effect.tick() >= countedUntil) {
            effects = OfflineReferenceRun.fold(effects, effect);
            if (simulation != null) {
                uncheckedEffects.add(effect);
            }
        }
    }

    @Override
    public void actionsDropped(int seat, int tick, Bytes actions) {
        checks().onCells(cells -> cells.reported(seat, this, tick));
    }

    @Override
    public void ended(Ending ending) {
        if (checks != null
                && (ending.reason() == Ending.Reason.FINISHED || ending.reason() == Ending.Reason.TICK_LIMIT)) {
            int unreported = checks.cells().firstUnreported(this);
            int reportedYetInTheLog = checks.cells().firstReportedYetInTheLog(this);
            require(
                    unreported >= ending.tick(),
                    Invariant.DELIVERY,
                    "was not told that its actions were dropped on tick ",
                    unreported);
            require(
                    reportedYetInTheLog >= ending.tick(),
                    Invariant.DELIVERY,
                    "was told of dropped actions that applied, of tick ",
                    reportedYetInTheLog);
        }
        require(
                cued.isEmpty(),
                Invariant.SAME_AS_OFFLINE,
                "has cues that were neither confirmed nor retracted by tick ",
                ending.tick());
    }

    /** Returns whether it was open. */
    private boolean closeCue(Effect effect) {
        Effect key = asCued(effect);
        boolean wasOpen = cued.containsKey(key);
        cued.computeIfPresent(key, (same, count) -> count == 1 ? null : count - 1);
        return wasOpen;
    }

    /** With views, an effect may be confirmed for another tick than it was predicted for. */
    private Effect asCued(Effect effect) {
        return hasViews || effect.payload().size() > 0
                ? new Effect(0, effect.kind(), effect.seat(), effect.value())
                : effect;
    }

    private void require(boolean holds, Invariant invariant, String problem, int tick) {
        if (!holds) {
            throw new Violation(invariant, who + " " + problem + tick);
        }
    }
}
