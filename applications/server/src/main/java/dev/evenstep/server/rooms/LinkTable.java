package dev.evenstep.server.rooms;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The room of each datagram link, found in one step: the low bits of a link's id are its slot. Ids are random, so a room whose new id has a
 * slot that is taken draws another. At least half of the slots are kept free. Any thread may call it.
 */
final class LinkTable<R> {
    private static final int FIRST_SLOTS = 256;

    private record Slots<R>(AtomicIntegerArray ids, AtomicReferenceArray<@Nullable R> rooms) {
        Slots(int count) {
            this(new AtomicIntegerArray(count), new AtomicReferenceArray<>(count));
        }

        int of(int id) {
            return id & (ids.length() - 1);
        }

        void put(int id, @Nullable R room) {
            ids.set(of(id), id);
            rooms.set(of(id), room);
        }
    }

    private volatile Slots<R> slots = new Slots<>(FIRST_SLOTS);
    private int size;

    /** Returns false if the id's slot is taken. */
    synchronized boolean claim(int id, R room) {
        if (slots.rooms.get(slots.of(id)) != null) {
            return false;
        }
        slots.put(id, room);
        if (++size > slots.ids.length() / 2) {
            grow();
        }
        return true;
    }

    /** Ids that differ in their low bits still differ with one bit more, so none collide. */
    private void grow() {
        var larger = new Slots<R>(2 * slots.ids.length());
        for (int slot = 0; slot < slots.ids.length(); slot++) {
            if (slots.rooms.get(slot) != null) {
                larger.put(slots.ids.get(slot), slots.rooms.get(slot));
            }
        }
        slots = larger;
    }

    /** It does nothing unless that room has the link. */
    synchronized void release(int id, R room) {
        if (room.equals(find(id))) {
            slots.put(id, null);
            size--;
        }
    }

    @Nullable
    R find(int id) {
        Slots<R> current = slots;
        return current.ids.get(current.of(id)) == id ? current.rooms.get(current.of(id)) : null;
    }

    synchronized int size() {
        return size;
    }
}
