package dev.evenstep.entity;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Sent;
import dev.evenstep.Viewable;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The entities that some member sees, each in a numbered <b>slot</b>. What each tick and each view needs of them is in flat arrays, since
 * fetching objects from memory would take most of the time. A {@link PublishedEntity} is touched only when its entity has strayed from a
 * straight line, or a viewer needs bytes of its own.
 */
final class PublishedEntities {
    static final int NO_SLOT = -1;

    // The numbers of one slot.
    private static final int ID = 0;
    private static final int OWNER = 1;
    private static final int TEAM = 2;
    private static final int SEEN_IN_QUERY = 3;
    private static final int SEEN_BEFORE_QUERY = 4;
    private static final int SEEN_ON_TICK = 5;
    private static final int PRIORITY = 6;
    private static final int FORMER_INDEX = 7;
    private static final int VERSION_BYTES = 8;
    private static final int NUMBERS = 9;

    private static final byte[] NOT_ENCODED = {};

    private final EntityKinds kinds;
    private final EntitySampler sampler = new EntitySampler(id -> null);
    private final int lineStride;
    private final int revealedTicks;
    private final ArrayDeque<Integer> freeSlots = new ArrayDeque<>();
    private int slotCount;

    private int[] numbers = {};
    private @Nullable EntityBase[] entities = {};
    private @Nullable EntityLayout[] layouts = {};
    private @Nullable PublishedEntity[] published = {};

    /** See {@link EntityLayout#toLines}. */
    private double[] lines = {};

    /** The bytes for a viewer that has nothing to do with the entity. They are {@link #NOT_ENCODED} until one needs them, and if it has references. */
    private byte[][] strangersBytes = {};

    /** A viewer may learn how an entity has moved for up to {@code revealedTicks} before it came into sight. */
    PublishedEntities(EntityKinds kinds, int revealedTicks) {
        this.revealedTicks = revealedTicks;
        this.kinds = kinds;
        lineStride = 2
                * kinds.layouts().stream()
                        .mapToInt(EntityLayout::valueCount)
                        .max()
                        .orElse(0);
    }

    /** It starts to follow an entity that has no slot. */
    int slotOf(EntityBase entity, int tick) {
        if (entity.slot() == NO_SLOT) {
            int slot = freeSlots.isEmpty() ? newSlot() : freeSlots.pop();
            EntityLayout layout = kinds.of(entity);
            sampler.fields().sample(entity, layout, sampler.latest());
            entity.slot(slot);
            entities[slot] = entity;
            // The slot's objects are reused where they fit. New ones would be scattered among the garbage, and slow to
            // fetch.
            if (layouts[slot] != layout) {
                layouts[slot] = layout;
                published[slot] = new PublishedEntity(layout);
            }
            requireNonNull(published[slot]).begin(tick, sampler);
            Arrays.fill(numbers, NUMBERS * slot, NUMBERS * (slot + 1), 0);
            numbers[NUMBERS * slot + ID] = entity.id();
            numbers[NUMBERS * slot + VERSION_BYTES] = layout.bytes();
            copyVersion(slot, tick, true);
        }
        return entity.slot();
    }

    private int newSlot() {
        if (slotCount == entities.length) {
            int capacity = slotCount + slotCount / 2 + 16;
            numbers = Arrays.copyOf(numbers, NUMBERS * capacity);
            lines = Arrays.copyOf(lines, lineStride * capacity);
            entities = Arrays.copyOf(entities, capacity);
            layouts = Arrays.copyOf(layouts, capacity);
            published = Arrays.copyOf(published, capacity);
            strangersBytes = Arrays.copyOf(strangersBytes, capacity);
        }
        return slotCount++;
    }

    /** The sampler has the entity's latest sample. */
    private void copyVersion(int slot, int tick, boolean hasChanged) {
        PublishedEntity entity = requireNonNull(published[slot]);
        requireNonNull(layouts[slot]).toLines(entity.version(), tick, sampler, lines, lineStride * slot);
        if (entity.isWaiting()) {
            // No sample is near this, so the next one is given to it.
            lines[lineStride * slot] = Double.NaN;
        }
        if (hasChanged) {
            numbers[NUMBERS * slot + OWNER] = (int) entity.version()[EntityLayout.OWNER];
            numbers[NUMBERS * slot + TEAM] = (int) entity.version()[EntityLayout.TEAM];
            strangersBytes[slot] = NOT_ENCODED;
        }
    }

    /** Lets go of the dead, and of those that nobody has seen since {@code forgetBefore}. If it is {@code sampling}, it checks the others. */
    void afterStep(int tick, int forgetBefore, boolean sampling, boolean isLast) {
        for (int slot = 0; slot < slotCount; slot++) {
            EntityBase entity = entities[slot];
            if (entity == null) {
                continue;
            }
            // A pooled object that has been added again is another entity.
            if (!entity.isAlive() || entity.id() != id(slot) || numbers[NUMBERS * slot + SEEN_ON_TICK] < forgetBefore) {
                release(slot, entity);
            } else if (sampling || isLast) {
                EntityLayout layout = requireNonNull(layouts[slot]);
                sampler.fields().sample(entity, layout, sampler.latest());
                if (!layout.isNearLines(sampler.latest(), tick, lines, lineStride * slot)) {
                    copyVersion(slot, tick, requireNonNull(published[slot]).update(tick, isLast, sampler));
                }
            }
        }
    }

    private void release(int slot, EntityBase entity) {
        entity.slot(NO_SLOT);
        entities[slot] = null;
        freeSlots.push(slot);
    }

    int id(int slot) {
        return numbers[NUMBERS * slot + ID];
    }

    /** The viewer of that query saw it in its previous one, at that {@code index} of its list. */
    void markSeenBefore(int slot, int query, int index) {
        numbers[NUMBERS * slot + FORMER_INDEX] = index;
        numbers[NUMBERS * slot + SEEN_BEFORE_QUERY] = query;
    }

    boolean wasSeenBefore(int slot, int query) {
        return slot != NO_SLOT && numbers[NUMBERS * slot + SEEN_BEFORE_QUERY] == query;
    }

    boolean isSeen(int slot, int query) {
        return slot != NO_SLOT && numbers[NUMBERS * slot + SEEN_IN_QUERY] == query;
    }

    /** Returns whether this query meets it for the first time. */
    boolean markSeen(int slot, int query, int tick, int priority) {
        int at = NUMBERS * slot;
        boolean isNew = numbers[at + SEEN_IN_QUERY] != query;
        numbers[at + PRIORITY] = isNew ? priority : Math.max(priority, numbers[at + PRIORITY]);
        numbers[at + SEEN_IN_QUERY] = query;
        numbers[at + SEEN_ON_TICK] = tick;
        if (isNew && numbers[at + SEEN_BEFORE_QUERY] != query) {
            hidePast(slot, tick);
        }
        return isNew;
    }

    /** An old anchor would tell a viewer that has only now come to see the entity where that has been, and for how long. */
    private void hidePast(int slot, int tick) {
        PublishedEntity entity = requireNonNull(published[slot]);
        if (entity.hasAnAnchorBefore(tick - revealedTicks)) {
            sampler.fields().sample(requireNonNull(entities[slot]), requireNonNull(layouts[slot]), sampler.latest());
            entity.forgetPast(tick - revealedTicks, tick, sampler.latest());
            copyVersion(slot, tick, true);
        }
    }

    /** Adds the entity as it is for the viewer of a query that has ended. */
    void addTo(VisibleEntities visible, int slot, InterestQuery viewer, int tick) {
        int at = NUMBERS * slot;
        boolean isStranger = numbers[at + PRIORITY] != Viewable.PREDICTED
                && viewer.audienceFor(numbers[at + OWNER], numbers[at + TEAM]) == Sent.Audience.EVERYONE;
        byte[] bytes = strangersBytes[slot];
        if (!isStranger || bytes == NOT_ENCODED) {
            bytes = encode(slot, viewer, isStranger, tick);
        }
        visible.add(id(slot), bytes, numbers[at + VERSION_BYTES], numbers[at + PRIORITY], numbers[at + FORMER_INDEX]);
    }

    private byte[] encode(int slot, InterestQuery viewer, boolean isStranger, int tick) {
        EntityLayout layout = requireNonNull(layouts[slot]);
        boolean predicts = numbers[NUMBERS * slot + PRIORITY] == Viewable.PREDICTED;
        if (predicts) {
            sampler.fields().sample(requireNonNull(entities[slot]), layout, sampler.latest());
        }
        byte[] bytes = requireNonNull(published[slot]).bytesFor(viewer, predicts ? sampler : null, tick);
        if (isStranger && layout.references().length == 0) {
            strangersBytes[slot] = bytes;
        }
        return bytes;
    }

    /** About how much memory it takes. */
    long heldBytes() {
        return (512 + (long) Double.BYTES * lineStride) * slotCount;
    }
}
