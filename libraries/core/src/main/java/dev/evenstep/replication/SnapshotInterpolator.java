package dev.evenstep.replication;

import static java.util.Objects.requireNonNull;

import dev.evenstep.EntityGame;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.Viewable;
import dev.evenstep.entity.EntityPrediction;
import dev.evenstep.entity.EntityReplica;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.smoothing.SceneChange;
import dev.evenstep.smoothing.SceneObservers;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.PartCodec;
import dev.evenstep.state.PartNumbers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A member's copy of the game, and the versions of parts that wait to be loaded into it. Predicted parts are loaded as
 * they come. The others are shown a little in the past, between two versions.
 */
public final class SnapshotInterpolator<G extends Game> {
    private static final int MAX_WAITING_BYTES = 128 << 20;
    // What a waiting version costs beside its bytes.
    private static final int OVERHEAD = 48;

    /** A version that waits to be shown. */
    private static final class Version {
        final int tick;
        final byte[] bytes;

        @Nullable
        Version later;

        Version(int tick, byte[] bytes) {
            this.tick = tick;
            this.bytes = bytes;
        }
    }

    /** One part: the version that is shown, and those to come. */
    private static final class Timeline {
        byte @Nullable [] shown;
        int shownTick;

        @Nullable
        Version next;

        @Nullable
        Version last;

        /** Where the glide to the next version starts: at the shown one's tick, or later if the next came late. */
        double since;

        boolean stale;

        /** Whether it had a smooth field when it was last loaded. */
        boolean glides = true;
    }

    private final G game;
    private final SceneObservers observers;
    private final Viewable viewable;
    private final PartCodec codec = new PartCodec();
    private final PriorityQuery priorities = new PriorityQuery();
    private final Timeline[] timelines;
    private final int longestGlide;
    private final int tickRate;
    private final @Nullable EntityReplica entities;
    private final BitSet predicted = new BitSet();

    /** The parts that have something to load. */
    private final BitSet busy = new BitSet();

    private double position = Double.NEGATIVE_INFINITY;
    private long waitingBytes;
    private int newestTick;

    public SnapshotInterpolator(GameType<G> type, Setup setup, SceneObservers observers) {
        this.observers = observers;
        game = GameCallGuard.get(() -> type.create(setup));
        viewable = WholeStateViewable.of(game, type.info());
        timelines = new Timeline[WholeStateViewable.countParts(viewable)];
        Arrays.setAll(timelines, part -> new Timeline());
        tickRate = type.info().tickRate();
        longestGlide = tickRate / 6;
        entities = game instanceof EntityGame own ? GameCallGuard.get(() -> new EntityReplica(own, tickRate)) : null;
    }

    public G game() {
        return game;
    }

    Viewable viewable() {
        return viewable;
    }

    /** Tells those that draw the game that it has changed. */
    void report(SceneChange change, int tick) {
        observers.report(change, game, tick);
    }

    /** Gives predicted entities their values for a frame that is {@code alpha} of the way through {@code tick}. */
    void interpolatePrediction(int tick, float alpha) {
        if (entities != null) {
            withPrediction(prediction -> prediction.draw(alpha));
            report(SceneChange.PREDICTION_INTERPOLATED, tick);
        }
    }

    public int parts() {
        return timelines.length;
    }

    /** The tick at which the parts that are not predicted are shown. */
    public double position() {
        return position;
    }

    /** It has been given the view of that tick, which says that every version which it lacks is still right. */
    public void onView(int tick) {
        newestTick = Math.max(newestTick, tick);
    }

    /** Calls the copy's {@link EntityPrediction}, if it has entities. */
    void withPrediction(Consumer<EntityPrediction> call) {
        if (entities != null) {
            GameCallGuard.run(Consumer::accept, call, entities.prediction());
        }
    }

    public void add(int tick, int part, byte[] bytes) throws MalformedException {
        if (PartNumbers.isEntity(part) && entities == null) {
            throw new MalformedException("an entity in a game that has none");
        } else if (PartNumbers.isEntity(part)) {
            requireNonNull(entities).add(tick, PartNumbers.entityId(part), bytes);
            return;
        }
        Timeline timeline = timelines[part];
        var version = new Version(tick, bytes);
        if (timeline.last == null) {
            timeline.since = Math.max(timeline.since, position);
            timeline.next = version;
        } else {
            timeline.last.later = version;
        }
        timeline.last = version;
        busy.set(part);
        waitingBytes += bytes.length + OVERHEAD;
        if (waitingBytes > MAX_WAITING_BYTES) {
            throw new MalformedException("more views than can wait to be shown");
        }
    }

    /** Puts the predicted parts of {@code seats} back as the newest view has them. */
    public void rebase(List<Integer> seats) {
        for (int part = predicted.nextSetBit(0); part >= 0; part = predicted.nextSetBit(part + 1)) {
            timelines[part].stale = true;
        }
        busy.or(predicted);
        predicted.clear();
        for (int i = 0; i < seats.size(); i++) {
            int seat = seats.get(i);
            for (int part = 0; part < timelines.length; part++) {
                if (priorities.of(viewable, part, seat) == Viewable.PREDICTED) {
                    predicted.set(part);
                    show(part, Double.POSITIVE_INFINITY);
                }
            }
        }
        if (entities != null) {
            GameCallGuard.run(EntityReplica::rebase, entities, !seats.isEmpty());
        }
    }

    /** Moves the parts that are not predicted on to {@code tick}. They never go back. */
    public void show(double tick) {
        position = Math.max(position, tick);
        boolean loadsWholeState = viewable instanceof WholeStateViewable && !predicted.get(0);
        int wholeStateTick = loadsWholeState ? timelines[0].shownTick : 0;
        for (int part = busy.nextSetBit(0); part >= 0; part = busy.nextSetBit(part + 1)) {
            if (!predicted.get(part)) {
                show(part, position);
            }
        }
        if (entities != null) {
            // A quiet room sends three views a second. At the end, the last is shown as it is.
            double lastKnownTick = position == Double.POSITIVE_INFINITY ? newestTick : (double) newestTick + tickRate;
            GameCallGuard.run((replica, last) -> replica.show(position, last), entities, lastKnownTick);
        }
        if (loadsWholeState && timelines[0].shownTick != wholeStateTick) {
            report(SceneChange.STATE_LOADED, timelines[0].shownTick);
        } else {
            report(SceneChange.INTERPOLATED, (int) position);
        }
    }

    private void show(int part, double tick) {
        Timeline timeline = timelines[part];
        Version next = timeline.next;
        for (; next != null && next.tick <= tick; next = next.later) {
            timeline.shown = next.bytes;
            timeline.shownTick = next.tick;
            timeline.since = next.tick;
            timeline.stale = true;
            waitingBytes -= next.bytes.length + OVERHEAD;
        }
        timeline.next = next;
        timeline.last = next == null ? null : timeline.last;
        byte[] shown = timeline.shown;
        if (shown != null && next != null && tick > timeline.since && timeline.glides) {
            int ticksApart = Math.min(longestGlide, next.tick - timeline.shownTick);
            double share = (tick - timeline.since) / (next.tick - timeline.since);
            timeline.glides = codec.load(viewable, part, shown, next.bytes, ticksApart, share);
        } else if (shown != null && timeline.stale) {
            timeline.glides = codec.load(viewable, part, shown);
        }
        timeline.stale = false;
        busy.set(part, next != null);
    }
}
