package dev.evenstep.entity;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entities that a member runs ahead of the authority, and those that it spawns on its own.
 *
 * <p>Such a spawn is <b>provisional</b>. Each reconciliation sets those aside, and whatever comes in their place takes over their objects: the
 * real entity once a view has it, and until then the one that is spawned when the same input is predicted again. They are matched by class
 * and owner, oldest first. So a renderer sees one bullet from the trigger to the wall.
 */
public final class EntityPrediction {
    private record Provisional(ShownEntity shown, int tick) {}

    private final EntityStore<?> store;
    private final EntitySampler sampler;
    private final List<ShownEntity> predicted = new ArrayList<>();
    private final List<Provisional> provisional = new ArrayList<>();
    private final List<Provisional> setAside = new ArrayList<>();
    private final List<EntityBase> spawnedThisTick = new ArrayList<>();
    private int nextId = -1;

    EntityPrediction(EntityStore<?> store, EntitySampler sampler) {
        this.store = store;
        this.sampler = sampler;
    }

    /** Returns its id. */
    int onSpawn(EntityBase entity) {
        spawnedThisTick.add(entity);

        nextId = nextId == Integer.MIN_VALUE ? -1 : nextId - 1;
        return nextId;
    }

    boolean isPredicted(EntityBase entity) {
        ShownEntity shown = entity.shown();
        return shown == null ? spawnedThisTick.contains(entity) : shown.isPredicted();
    }

    @Nullable
    EntityBase provisionalWithId(int id) {
        return provisional.stream()
                .map(each -> each.shown.entity())
                .filter(entity -> entity.id() == id)
                .findFirst()
                .orElse(null);
    }

    void beginReconciliation() {
        provisional.forEach(each -> store.detach(each.shown.entity()));
        setAside.addAll(provisional);
        provisional.clear();
        predicted.clear();
    }

    /** A provisional entity from {@code latestTick} or before, whose object another of that kind and owner is to have. */
    @Nullable
    ShownEntity claim(EntityLayout layout, int owner, int latestTick) {
        for (int i = 0; i < setAside.size(); i++) {
            Provisional each = setAside.get(i);
            if (each.shown.layout() == layout && each.shown.entity().owner() == owner && each.tick <= latestTick) {
                return setAside.remove(i).shown;
            }
        }
        return null;
    }

    void add(ShownEntity shown, double[] values) {
        shown.predictFrom(values);
        store.attach(shown.entity());
        predicted.add(shown);
    }

    public void endReconciliation() {
        predicted.forEach(ShownEntity::endReconciliation);
        setAside.clear();
    }

    /** Undoes {@link #draw}, so that the game's code meets only the values that it has left. */
    void load() {
        for (int i = 0; i < predicted.size(); i++) {
            predicted.get(i).loadPrediction(sampler.fields());
        }
        store.settle();
    }

    public void beginTick() {
        EntityStore.beginTick(store, PositionHistory.NONE);
    }

    /** The game's {@code predict} has run the tick of that number. */
    public void endTick(int tick) {
        for (int i = 0; i < predicted.size(); i++) {
            predicted.get(i).samplePrediction(sampler.fields());
        }
        if (!spawnedThisTick.isEmpty()) {
            // All are sampled before any is replaced, since they may refer to each other.
            var samples = new LinkedHashMap<Integer, double[]>();
            spawnedThisTick.removeIf(entity -> !entity.isAlive());
            for (EntityBase entity : spawnedThisTick) {
                EntityLayout layout = store.kinds().of(entity);
                sampler.fields()
                        .sample(entity, layout, samples.computeIfAbsent(entity.id(), any -> layout.newVersion()));
            }
            spawnedThisTick.forEach(entity -> adopt(entity, requireNonNull(samples.get(entity.id())), tick));
            spawnedThisTick.clear();
            load();
        }
        EntityStore.endTick(store);
    }

    private void adopt(EntityBase spawned, double[] values, int tick) {
        EntityLayout layout = store.kinds().of(spawned);
        ShownEntity shown = claim(layout, spawned.owner(), tick);
        if (shown == null) {
            shown = new ShownEntity(spawned, layout);
        } else {
            store.detach(spawned);
            shown.entity().begin(spawned.id(), spawned.bornAt());
        }
        add(shown, values);
        provisional.add(new Provisional(shown, tick));
    }

    void fadeCorrections(double share) {
        predicted.forEach(shown -> shown.smoothing().fade(share));
    }

    /** Gives the entities values to draw, a {@code share} of the way through the latest tick. */
    public void draw(double share) {
        for (int i = 0; i < predicted.size(); i++) {
            predicted.get(i).drawPrediction(share, sampler);
        }
        store.settle();
    }
}
