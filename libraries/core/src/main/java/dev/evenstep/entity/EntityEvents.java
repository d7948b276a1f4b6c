package dev.evenstep.entity;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Entities;
import dev.evenstep.Entity;
import dev.evenstep.EntityGame;
import dev.evenstep.Events;
import dev.evenstep.Game;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds which entities have entered and left the game that a member shows, by comparing one frame with the last. So it works in every mode. */
public final class EntityEvents {
    private final Consumer<Consumer<Events>> events;
    private List<Entity> announced = new ArrayList<>();
    private final IdentityHashMap<Entity, Integer> announcedIds = new IdentityHashMap<>();
    private @Nullable EntityStore<?> store;
    private int changes;

    /** It gives {@code events} one for each difference. */
    public EntityEvents(Consumer<Consumer<Events>> events) {
        this.events = events;
    }

    /** Compares the game with that of the last call, which may have been another. Those that have left come first. */
    public void update(Game game) {
        Entities<?> entities = game instanceof EntityGame withEntities ? withEntities.entities() : null;
        EntityStore<?> current = entities;
        if (current == store && (current == null || current.changes() == changes)) {
            return;
        }
        var now = new ArrayList<Entity>();
        if (entities != null) {
            entities.forEach(now::add);
        }
        for (Entity entity : announced) {
            int id = requireNonNull(announcedIds.get(entity));
            // A pooled object comes back with another id. So does a predicted spawn that is matched, and that is the
            // same entity.
            if (current != store || current == null || !current.contains(entity) || (id > 0 && id != entity.id())) {
                announcedIds.remove(entity);
                events.accept(listener -> listener.left(entity));
            }
        }
        for (Entity entity : now) {
            if (announcedIds.put(entity, entity.id()) == null) {
                events.accept(listener -> listener.entered(entity));
            }
        }
        announced = now;
        store = current;
        changes = current == null ? 0 : current.changes();
    }
}
