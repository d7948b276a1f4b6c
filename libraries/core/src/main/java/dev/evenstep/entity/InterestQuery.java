package dev.evenstep.entity;

import dev.evenstep.Entity;
import dev.evenstep.EntityGame;
import dev.evenstep.Interest;
import dev.evenstep.Sent;
import dev.evenstep.Viewable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects what a game says that one member sees. It takes time in proportion to that, whatever else there is. */
final class InterestQuery implements Interest {
    /** What is seen stays so up to this many radii, so that an entity at the edge does not come and go. */
    private static final double HYSTERESIS = 1.1;

    // When the budget is short, near entities are sent more often.
    private static final int NEAR_PRIORITY = 4;
    private static final int FAR_PRIORITY = 2;

    private final EntityStore<?> store;
    private final PublishedEntities published;
    private final List<Integer> seats;
    private final VisibleEntities visible = new VisibleEntities();
    private final BitSet teams = new BitSet();
    private int[] seenSlots = new int[16];
    private int seenCount;

    // Of the latest run.
    private int number;
    private int tick = -1;
    private int seat = Viewable.SPECTATOR;

    InterestQuery(EntityStore<?> store, PublishedEntities published, List<Integer> seats) {
        this.store = store;
        this.published = published;
        this.seats = seats;
    }

    /** No other run, of any viewer's, has had that {@code number}. */
    void run(EntityGame game, int number, int tick) {
        this.number = number;
        this.tick = tick;
        for (int i = 0; i < seenCount; i++) {
            published.markSeenBefore(seenSlots[i], number, i);
        }
        seenCount = 0;
        teams.clear();
        if (seats.isEmpty()) {
            game.spectatorInterest(this);
        }
        for (int each : seats) {
            seat = each;
            game.interest(seat, this);
        }
        visible.clear();
        for (int i = 0; i < seenCount; i++) {
            published.addTo(visible, seenSlots[i], this, tick);
        }
    }

    int tick() {
        return tick;
    }

    VisibleEntities visible() {
        return visible;
    }

    /** Whether it sees an entity that still has that id. */
    boolean sees(EntityBase entity, int id) {
        return published.isSeen(entity.slot(), number) && published.id(entity.slot()) == id;
    }

    Sent.Audience audienceFor(int owner, int team) {
        if (owner != Entity.NONE && seats.contains(owner)) {
            return Sent.Audience.OWNER;
        }
        return team != Entity.NONE && teams.get(team) ? Sent.Audience.TEAM : Sent.Audience.EVERYONE;
    }

    private Interest see(@Nullable EntityBase entity, int priority) {
        if (entity != null && entity.isAlive()) {
            seeSlot(published.slotOf(entity, tick), priority);
        }
        return this;
    }

    private void seeIndexed(SpatialGrid grid, int index, int priority) {
        int slot = grid.slot(index);
        seeSlot(slot == PublishedEntities.NO_SLOT ? published.slotOf(grid.entity(index), tick) : slot, priority);
    }

    private void seeSlot(int slot, int priority) {
        if (published.markSeen(slot, number, tick, priority)) {
            if (seenCount == seenSlots.length) {
                seenSlots = Arrays.copyOf(seenSlots, 2 * seenCount);
            }
            seenSlots[seenCount++] = slot;
        }
    }

    @Override
    public Interest all() {
        SpatialGrid grid = store.grid();
        for (int index = 0; index < grid.size(); index++) {
            seeIndexed(grid, index, FAR_PRIORITY);
        }
        return this;
    }

    @Override
    public Interest always(@Nullable Entity entity) {
        return see(entity, NEAR_PRIORITY);
    }

    @Override
    public Interest near(Entity centre, double radius) {
        return search(centre.x(), centre.y(), centre.z(), radius, null);
    }

    @Override
    public Interest near(double x, double y, double z, double radius, Predicate<Entity> rule) {
        return search(x, y, z, radius, rule);
    }

    /** Without a rule it need not fetch the entities themselves. */
    private Interest search(double x, double y, double z, double radius, @Nullable Predicate<Entity> rule) {
        SpatialGrid grid = store.grid();
        double reach = HYSTERESIS * radius;
        grid.forEachInBox(new double[] {x, y, z}, new double[] {reach, reach, reach}, index -> {
            double squared = grid.distanceSquared(index, x, y, z);
            boolean isInRange = squared <= radius * radius
                    || (squared <= reach * reach && published.wasSeenBefore(grid.slot(index), number));
            if (isInRange && (rule == null || rule.test(grid.entity(index)))) {
                seeIndexed(grid, index, 4 * squared < radius * radius ? NEAR_PRIORITY : FAR_PRIORITY);
            }
        });
        return this;
    }

    @Override
    public Interest predicts(@Nullable Entity entity) {
        return see(entity, seats.isEmpty() ? NEAR_PRIORITY : Viewable.PREDICTED);
    }

    @Override
    public Interest predictsItsOwn() {
        if (!seats.isEmpty()) {
            store.grid().forEachOwned(seat, entity -> see(entity, Viewable.PREDICTED));
        }
        return this;
    }

    @Override
    public Interest onTeam(int team) {
        if (team != Entity.NONE) {
            teams.set(team);
        }
        return this;
    }
}
