package dev.evenstep.entity;

import dev.evenstep.Entity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A game's classes of entity. A version names its class by its place in this list. */
final class EntityKinds {
    private final List<? extends Supplier<? extends Entity>> factories;
    private final List<EntityLayout> layouts = new ArrayList<>();
    private final Map<Class<?>, EntityLayout> byClass = new HashMap<>();

    EntityKinds(List<? extends Supplier<? extends Entity>> factories) {
        this.factories = List.copyOf(factories);
    }

    /** It makes one of each, the first time. That runs the game's code. */
    List<EntityLayout> layouts() {
        while (layouts.size() < factories.size()) {
            Entity blank = factories.get(layouts.size()).get();
            layouts.add(new LayoutBuilder().build(layouts.size(), blank));
            byClass.put(blank.getClass(), layouts.get(layouts.size() - 1));
        }
        return layouts;
    }

    EntityLayout of(EntityBase entity) {
        layouts();
        EntityLayout layout = byClass.get(entity.getClass());
        if (layout == null) {
            throw new IllegalStateException(
                    entity.getClass().getSimpleName()
                            + " is not among the kinds of its Entities. Weave the game, or give its constructor to new Entities<>(List.of(...)).");
        }
        return layout;
    }

    EntityBase create(int kind) {
        return factories.get(kind).get();
    }
}
