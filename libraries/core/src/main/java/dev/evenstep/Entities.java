package dev.evenstep;

import dev.evenstep.entity.EntityStore;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The entities of an {@link EntityGame}, in the order in which they were added, with a spatial index. Make one in the game's factory. It is
 * part of an automatic state. A hand-written {@code fields} may give it to {@link Fields#object} if each entity is a {@link State}.
 */
public final class Entities<T extends Entity> extends EntityStore<T> implements Iterable<T> {
    /** For a woven game, whose kinds of entity the weaver finds. */
    public Entities() {
        this(List.of());
    }

    /** For a game that is not woven. Each of {@code kinds} makes a blank entity of one class. */
    public Entities(List<Supplier<? extends T>> kinds) {
        super(kinds);
    }

    /** Spawns an entity that is not alive, and returns it. In {@link Viewable#predict}, give it an owner among those seats. */
    public <E extends T> E add(E entity) {
        spawn(entity);
        return entity;
    }

    /** Does nothing if it is not alive, or in {@link Viewable#predict} if it is not predicted. */
    public void remove(T entity) {
        despawn(entity);
    }

    /** How many are alive. */
    @Override
    public int size() {
        return super.size();
    }

    /** A loop may add and remove entities. It does not come to those that it adds. */
    @Override
    public Iterator<T> iterator() {
        return alive();
    }

    /** Those of one class, as they are now. */
    public <E extends T> List<E> of(Class<E> type) {
        var found = new ArrayList<E>();
        for (T entity : this) {
            if (type.isInstance(entity)) {
                found.add(type.cast(entity));
            }
        }
        return found;
    }

    /** The one with that {@link Entity#id}, found by looking at each. */
    public Optional<T> withId(int id) {
        for (T entity : this) {
            if (entity.id() == id) {
                return Optional.of(entity);
            }
        }
        return Optional.empty();
    }

    /** Those that were the seat's when this tick began, and are still alive. */
    public List<T> ownedBy(int seat) {
        return owned(seat);
    }

    /** Searches the entities where they were when this tick began. */
    public EntityQuery<T> current() {
        return rewound(0);
    }

    /** Searches them where that seat's player saw them as it gave this tick's input. That is lag compensation: see {@link Tick#lag}. */
    public EntityQuery<T> asSeenBy(Tick tick, int seat) {
        return rewound(tick.lag(seat));
    }
}
