package dev.evenstep.testkit;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.play.Follower;
import dev.evenstep.testkit.Violation.Invariant;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows all that one member confirms and is told, and holds it to the {@link Truth}. */
final class Witness implements Journal, Events {
    private final String who;
    private final Truth truth;
    private final Events listener;
    private final boolean mayDiffer;
    private final List<Effect> cued = new ArrayList<>();
    private Truth.@Nullable Checks checks;
    private int confirmed;
    private long effects;

    /** A member that {@code mayDiffer} runs a forked game, so only its rows are checked. */
    Witness(String who, Truth truth, Events listener, boolean mayDiffer) {
        this.who = who;
        this.truth = truth;
        this.listener = listener;
        this.mayDiffer = mayDiffer;
    }

    Truth.Checks checks() {
        return requireNonNull(checks);
    }

    @Override
    public void begin(Setup setup) {
        checks = truth.latest();
        confirmed = 0;
    }

    @Override
    public void row(int tick, Log log) {
        Reference reference = checks().reference();
        if (reference.endedBefore(tick)) {
            require(mayDiffer, Invariant.SAME_AS_OFFLINE, "played on after the end, on tick ", tick);
        } else {
            require(
                    tick == confirmed && reference.hasRow(tick, log),
                    Invariant.ONE_LOG,
                    "confirmed another row than the room for tick ",
                    tick);
        }
        confirmed++;
    }

    @Override
    public void hash(int tick, long hash) {
        require(
                mayDiffer || hash == checks().reference().state(tick),
                Invariant.SAME_AS_OFFLINE,
                "has another state than an offline run after tick ",
                tick);
    }

    @Override
    public void end(Ending ending) {
        hash(ending.tick(), ending.hash());
    }

    /** Checks the member between frames, when it has been told everything. */
    void inspect(Follower<?> follower, Rules rules, int tickRate) {
        int simulated = follower.simulated();
        require(follower.confirmed() == confirmed, Invariant.ONE_LOG, "no longer has confirmed tick ", confirmed);
        require(
                simulated - follower.known() <= rules.window(),
                Invariant.BOUNDS,
                "is beyond its window on tick ",
                simulated);
        require(
                simulated - confirmed <= tickRate,
                Invariant.BOUNDS,
                "is more than a second beyond confirmed tick ",
                confirmed);
        boolean sameEffects = confirmed == 0 || effects == checks().reference().effects(confirmed);
        require(
                mayDiffer || sameEffects,
                Invariant.SAME_AS_OFFLINE,
                "has confirmed other effects than an offline run by tick ",
                confirmed);
    }

    @Override
    public void lobby(Lobby lobby) {
        listener.lobby(lobby);
    }

    @Override
    public void started(int tick) {
        effects = 0;
        listener.started(tick);
    }

    @Override
    public void cue(Effect effect) {
        cued.add(effect);
        listener.cue(effect);
    }

    @Override
    public void retracted(Effect effect) {
        require(
                cued.remove(effect),
                Invariant.SAME_AS_OFFLINE,
                "retracted an effect without a cue on tick ",
                effect.tick());
        listener.retracted(effect);
    }

    @Override
    public void confirmed(Effect effect) {
        require(
                cued.remove(effect),
                Invariant.SAME_AS_OFFLINE,
                "confirmed an effect without a cue on tick ",
                effect.tick());
        effects = Reference.fold(effects, effect);
        listener.confirmed(effect);
    }

    @Override
    public void ended(Ending ending) {
        require(
                cued.isEmpty(),
                Invariant.SAME_AS_OFFLINE,
                "has cues that were neither confirmed nor retracted by tick ",
                ending.tick());
        listener.ended(ending);
    }

    @Override
    public void refused(Refusal refusal) {
        listener.refused(refusal);
    }

    @Override
    public void recordingFailed(IOException cause) {
        listener.recordingFailed(cause);
    }

    private void require(boolean holds, Invariant invariant, String problem, int tick) {
        if (!holds) {
            throw new Violation(invariant, who + " " + problem + tick);
        }
    }
}
