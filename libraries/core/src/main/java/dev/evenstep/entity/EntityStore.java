package dev.evenstep.entity;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Entity;
import dev.evenstep.EntityQuery;
import dev.evenstep.Fields;
import dev.evenstep.Limits;
import dev.evenstep.State;
import dev.evenstep.graph.Checkpoint;
import dev.evenstep.graph.FieldVisitor;
import dev.evenstep.graph.WovenByHand;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The list behind {@link dev.evenstep.Entities}. Removing an entity leaves a gap at least until the tick ends, so a loop may do that. The spatial
 * index is no part of the state: it is built from the positions between two ticks, and so is the same after a rollback.
 */
public abstract class EntityStore<T extends Entity> implements WovenByHand, State {
    /** An id is the number of a part, with room to spare. */
    public static final int MAX_ID = 1 << 30;

    /** More than a game spawns in an average tick. */
    private static final long IDS_PER_LOST_TICK = 1024;

    private final EntityKinds kinds;
    private final SpatialGrid grid = new SpatialGrid();

    private List<@Nullable T> all = new ArrayList<>();
    private int size;
    private int nextId = 1;

    /** How many ticks the match has had. */
    private int age;

    /** See {@link PositionHistory}. */
    private float @Nullable [] longestMoves;

    private int mark;
    private boolean isIndexed;
    private int changes;
    private PositionHistory history = PositionHistory.NONE;

    /** Only on a member's copy. */
    private @Nullable EntityPrediction prediction;

    protected EntityStore(List<Supplier<? extends T>> kinds) {
        this.kinds = new EntityKinds(kinds);
    }

    protected final void spawn(T entity) {
        if (prediction != null && base(entity).shown() != null) {
            throw new IllegalStateException(
                    "predict() has added a " + entity.getClass().getSimpleName()
                            + " that it had before. Make a new one there, since no view rewinds a member's pool.");
        } else if (entity.isAlive()) {
            throw new IllegalStateException("This " + entity.getClass().getSimpleName() + " has been added already.");
        }
        Limits.check("The number of entities", size + 1, 1, Limits.ENTITIES);
        base(entity)
                .begin(
                        prediction == null
                                ? Limits.check("An entity's id", nextId++, 1, MAX_ID)
                                : prediction.onSpawn(entity),
                        age);
        attach(entity);
    }

    protected final void despawn(T entity) {
        if (prediction == null || prediction.isPredicted(entity)) {
            detach(entity);
        }
    }

    /** How many entities are alive. */
    protected int size() {
        return size;
    }

    protected final Iterator<T> alive() {
        return new Iterator<>() {
            private final int end = all.size();
            private int next;

            @Override
            public boolean hasNext() {
                while (next < end && all.get(next) == null) {
                    next++;
                }
                return next < end;
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return requireNonNull(all.get(next++));
            }
        };
    }

    protected final List<T> owned(int seat) {
        var found = new ArrayList<T>();
        grid().forEachOwned(seat, entity -> found.add(cast(entity)));

        return found;
    }

    protected final EntityQuery<T> rewound(double ticks) {
        return new RewoundQuery<>(this, history.rewind(longestMoves, age, ticks));
    }

    private static EntityBase base(EntityBase entity) {
        return entity;
    }

    @SuppressWarnings("unchecked") // It came from this store, or from one of its kinds.
    final T cast(EntityBase entity) {
        return (T) entity;
    }

    final EntityKinds kinds() {
        return kinds;
    }

    /** A count that rises whenever an entity may have come or gone. */
    final int changes() {
        return changes;
    }

    final void attach(EntityBase entity) {
        if (!entity.isAlive()) {
            entity.index(all.size());
            all.add(cast(entity));
            size++;
            changes++;
        }
    }

    /** One that a rollback has undone the spawn of still has its index, since no checkpoint had it. */
    final boolean contains(EntityBase entity) {
        return entity.isAlive() && entity.index() < all.size() && all.get(entity.index()) == entity;
    }

    final void detach(EntityBase entity) {
        if (contains(entity)) {
            all.set(entity.index(), null);
            entity.index(EntityBase.NOT_STORED);
            size--;
            changes++;
        }
    }

    /** From now on the game's own calls only predict. */
    final void becomeACopy(EntityPrediction prediction) {
        this.prediction = prediction;
    }

    final SpatialGrid grid() {
        if (!isIndexed) {
            grid.build(all);
            isIndexed = true;
        }
        return grid;
    }

    /** Comes before the game's step. */
    public static void beginTick(EntityStore<?> store, PositionHistory history) {
        store.history = history;
        // The factory may have made a query, and then gone on.
        store.isIndexed &= store.age > 0;
        store.grid();
    }

    /** Comes after the game's step. */
    public static void endTick(EntityStore<?> store) {
        store.settle();
        store.longestMoves = store.history.record(store.all, store.longestMoves, ++store.age);
    }

    /**
     * For a successor that goes on from a checkpoint at a later {@code tick}. Members may have seen entities that were spawned since, so it
     * passes over their ids.
     */
    final void skipTo(int tick) {
        nextId = (int) Math.min(MAX_ID, nextId + IDS_PER_LOST_TICK * Math.max(0, tick - age));
        age = tick;
    }

    /** The entities have been changed, and no loop is going through them. Closing the gaps touches every entity, so it waits for many. */
    final void settle() {
        isIndexed = false;
        if (all.size() - size > size / 8) {
            closeGaps();
        }
    }

    private void closeGaps() {
        all.removeIf(Objects::isNull);
        for (int index = 0; index < all.size(); index++) {
            base(requireNonNull(all.get(index))).index(index);
        }
    }

    private void onLoad() {
        isIndexed = false;
        changes++;
    }

    /** An entity keeps its object for as long as it keeps its place. */
    @Override
    public final void fields(Fields f) {
        closeGaps();
        onLoad();
        nextId = f.int32("nextId", nextId);
        age = f.int32("age", age);
        longestMoves = PositionHistory.fields(f, longestMoves);
        size = Limits.check("The number of entities", f.int32("size", size), 0, Limits.ENTITIES);
        while (all.size() > size) {
            base(requireNonNull(all.remove(all.size() - 1))).index(EntityBase.NOT_STORED);
        }
        for (int index = 0; index < size; index++) {
            int at = index;
            f.object("all[" + index + "]", inner -> entityFields(inner, at));
        }
    }

    private void entityFields(Fields f, int index) {
        EntityBase entity = index < all.size() ? all.get(index) : null;
        int kind = f.int32("kind", entity == null ? 0 : kinds.of(entity).number());
        int id = f.int32("id()", entity == null ? 0 : entity.id());
        if (entity == null || entity.id() != id || kinds.of(entity).number() != kind) {
            if (entity == null) {
                all.add(null);
            } else {
                entity.index(EntityBase.NOT_STORED);
            }
            entity = kinds.create(kind);
            entity.index(index);
            all.set(index, cast(entity));
        }
        entity.engineFields(f, id);
        if (!(entity instanceof State state)) {
            throw new IllegalStateException(
                    entity.getClass().getSimpleName() + " must be a State, since its game has a fields() of its own.");
        }
        state.fields(f);
    }

    @Override
    public final void wovenSave(Checkpoint checkpoint) {
        int at = checkpoint.nextNumbers(3);
        checkpoint.numbers()[at] = size;
        checkpoint.numbers()[at + 1] = nextId;
        checkpoint.numbers()[at + 2] = age;
        at = checkpoint.nextReferences(1);
        checkpoint.references()[at] = longestMoves;
        checkpoint.enqueueUnwoven(longestMoves);
        checkpoint.enqueueUnwoven(all);
    }

    @Override
    public final void wovenRestore(Checkpoint checkpoint) {
        int at = checkpoint.nextNumbers(3);
        size = (int) checkpoint.numbers()[at];
        nextId = (int) checkpoint.numbers()[at + 1];
        age = (int) checkpoint.numbers()[at + 2];
        longestMoves = (float[]) checkpoint.references()[checkpoint.nextReferences(1)];
        onLoad();
    }

    @Override
    @SuppressWarnings("unchecked") // As in any generic field.
    public final void wovenVisit(FieldVisitor visitor) {
        size = visitor.int32("size", size);
        nextId = visitor.int32("nextId", nextId);
        age = visitor.int32("age", age);
        longestMoves = (float[]) visitor.reference("longestMoves", longestMoves);
        all = (List<@Nullable T>) requireNonNull(visitor.reference("all", all));
        onLoad();
    }

    @Override
    public final void wovenEnqueue(Checkpoint checkpoint) {
        if (mark != checkpoint.mark()) {
            mark = checkpoint.mark();
            checkpoint.enqueueMarked(this);
        }
    }

    @Override
    public final int wovenMark() {
        return mark;
    }

    @Override
    public final void wovenMark(int mark) {
        this.mark = mark;
    }

    @Override
    public final int wovenHashCode() {
        return 0;
    }
}
