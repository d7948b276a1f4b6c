package dev.evenstep.entity;

import dev.evenstep.Entity;
import dev.evenstep.EntityGame;
import dev.evenstep.entity.EntityTimeline.Version;
import dev.evenstep.protocol.MalformedException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A member's end of a game's entities. It fills the copy's store from the versions that arrive. All but {@link #add} run the game's code.
 *
 * <p>An entity that the game's factory has made keeps its object, so a field such as {@code heroes[seat]} works in the copy too.
 */
public final class EntityReplica {
    private static final double CORRECTION_HALF_LIFE_SECONDS = 0.05;

    /** Two minutes of a spectator's delay, at the largest budget. */
    private static final int MAX_WAITING_VERSIONS = 1 << 21;

    private static final class Entry {
        final int id;
        final EntityTimeline timeline = new EntityTimeline();

        @Nullable
        ShownEntity shown;

        Entry(int id) {
            this.id = id;
        }
    }

    private final EntityStore<?> store;
    private final List<EntityLayout> layouts;
    private final int tickRate;
    private final EntitySampler sampler = new EntitySampler(this::withId);
    private final double[] corrected = new double[sampler.latest().length];
    private final EntityPrediction prediction;
    private final Map<Integer, EntityBase> initial = new HashMap<>();
    private final Map<Integer, Entry> entries = new LinkedHashMap<>();
    private int waitingVersions;
    private double position = Double.NEGATIVE_INFINITY;

    /** Where the motions were last evaluated. It stays behind the position while views do not come. */
    private double motionTick;

    public EntityReplica(EntityGame copy, int tickRate) {
        this.tickRate = tickRate;
        store = copy.entities();
        layouts = store.kinds().layouts();
        prediction = new EntityPrediction(store, sampler);
        for (Entity entity : copy.entities()) {
            initial.put(entity.id(), entity);
            store.detach(entity);
        }
        store.settle();
        store.becomeACopy(prediction);
    }

    public EntityPrediction prediction() {
        return prediction;
    }

    private @Nullable EntityBase withId(int id) {
        Entry entry = entries.get(id);
        EntityBase entity = entry == null || entry.shown == null ? null : entry.shown.entity();
        entity = id < 0 ? prediction.provisionalWithId(id) : entity;
        return entity != null && entity.isAlive() ? entity : null;
    }

    /** Takes a version from the view of {@code tick}. An empty one is a removal. */
    @SuppressWarnings("exports") // Only the engine calls it.
    public void add(int tick, int id, byte[] bytes) throws MalformedException {
        Entry entry = entries.computeIfAbsent(id, Entry::new);
        if (++waitingVersions > MAX_WAITING_VERSIONS) {
            throw new MalformedException("more entities than can wait to be shown");
        }
        ShownEntity shown = entry.shown;
        boolean isInterpolated = shown != null && !shown.isPredicted();
        if (isInterpolated) {
            entry.timeline.evaluate(motionTick, sampler.latest(), sampler.scratch());
        }
        entry.timeline.add(decode(tick, bytes, entry.timeline.newest()));
        if (shown != null && isInterpolated) {
            // It differs only if the version has come late.
            entry.timeline.evaluate(motionTick, corrected, sampler.scratch());
            shown.smoothing().onCorrection(sampler.latest(), corrected);
        }
    }

    private Version decode(int tick, byte[] bytes, Version previous) throws MalformedException {
        if (bytes.length == 0) {
            return new Version(tick, null, new double[0], false, 0);
        }
        EntityLayout layout = EntityLayout.of(bytes, layouts);
        boolean isExact = EntityLayout.isExact(bytes);
        int gap = isExact ? Math.min(tick - previous.tick(), tickRate / 6) : EntityPublisher.ticksPerSample(tickRate);
        return new Version(tick, layout, layout.decode(bytes, tick), isExact, Math.max(1, gap));
    }

    /** Shows the entities that are not predicted as they were at {@code tick}. None is extrapolated beyond {@code lastKnownTick}. */
    public void show(double tick, double lastKnownTick) {
        double fade = tick > position ? Math.pow(0.5, (tick - position) / tickRate / CORRECTION_HALF_LIFE_SECONDS) : 1;
        position = tick;
        motionTick = Math.min(tick, lastKnownTick);
        // They come and go first, so that each reference finds what it is to.
        for (Iterator<Entry> all = entries.values().iterator(); all.hasNext(); ) {
            Entry entry = all.next();
            if (entry.shown == null || !entry.shown.isPredicted()) {
                advance(entry, tick);
            }
            if (entry.timeline.isOver()) {
                all.remove();
            }
        }
        for (Entry entry : entries.values()) {
            ShownEntity shown = entry.shown;
            if (shown != null && !shown.isPredicted()) {
                entry.timeline.evaluate(motionTick, sampler.latest(), sampler.scratch());
                shown.smoothing().fade(fade);
                shown.draw(sampler.latest(), sampler.fields());
            }
        }
        prediction.fadeCorrections(fade);
        prediction.load();
    }

    /** Moves on to the version of that tick, and adds the entity to the copy or takes it out. */
    private void advance(Entry entry, double tick) {
        waitingVersions -= entry.timeline.advanceTo(tick);
        Version version = entry.timeline.shown();
        EntityLayout layout = version.layout();
        if (entry.shown != null && entry.shown.layout() != layout) {
            store.detach(entry.shown.entity());
            entry.shown = null;
        }
        if (entry.shown == null && layout != null) {
            ShownEntity claimed =
                    prediction.claim(layout, (int) version.values()[EntityLayout.OWNER], version.tick() - 1);
            entry.shown = claimed == null ? new ShownEntity(objectFor(entry.id, layout), layout) : claimed;
            entry.shown.entity().begin(entry.id, 0);
            store.attach(entry.shown.entity());
        }
    }

    private EntityBase objectFor(int id, EntityLayout layout) {
        EntityBase made = initial.get(id);
        return made != null && store.kinds().of(made) == layout
                ? made
                : store.kinds().create(layout.number());
    }

    /** Puts the predicted entities back as the newest view has them. Unless the member is {@code predicting}, they are shown as any other. */
    public void rebase(boolean predicting) {
        prediction.beginReconciliation();
        for (Entry entry : entries.values()) {
            boolean predicts = predicting && entry.timeline.newest().isExact();
            if (predicts || (entry.shown != null && entry.shown.isPredicted())) {
                advance(entry, Double.POSITIVE_INFINITY);
                ShownEntity shown = entry.shown;
                if (shown != null && predicts) {
                    prediction.add(shown, entry.timeline.shown().values());
                } else if (shown != null && shown.isPredicted()) {
                    entry.timeline.evaluate(motionTick, corrected, sampler.scratch());
                    shown.stopPredicting(corrected);
                    store.attach(shown.entity());
                }
            }
        }
        prediction.load();
        if (!predicting) {
            prediction.endReconciliation();
        }
    }
}
