package dev.evenstep.replication.election;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.Viewable;
import dev.evenstep.entity.EntityLayout;
import dev.evenstep.entity.EntityStore;
import dev.evenstep.entity.VisibleEntities;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.ViewAck;
import dev.evenstep.replication.ViewReceiver;
import dev.evenstep.state.PartNumbers;
import dev.evenstep.state.PartSource;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A room's copy of what an elected authority's {@link AuthorityUpload} holds, from which it makes each member's views. */
public final class RelayedPartSource implements PartSource {
    /** What it takes to keep an entity, beside its bytes. */
    private static final int ENTITY_BYTES = 128;

    /** A part or an entity, without its head. The id of a fixed part is 0. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Relayed(byte[] priorities, int id, byte[] version) {
        int priority(int seat) {
            return Byte.toUnsignedInt(priorities[seat + 1]);
        }

        int size() {
            return priorities.length + version.length;
        }
    }

    private final ViewReceiver receiver = new ViewReceiver(Limits.PARTS);
    private final int priorityBytes;
    private final List<Relayed> parts = new ArrayList<>();
    private final Map<Integer, Relayed> entities = new LinkedHashMap<>();
    private final VisibleEntities visible = new VisibleEntities();
    private int tick = -1;
    private long bytes;

    public RelayedPartSource(Rules rules) {
        priorityBytes = AuthorityUpload.priorityBytes(rules.memberSeats() + 1);
    }

    /** Reads a view, whose tick may be {@code latest} at most. It is taken whole or not at all. */
    public void read(ByteReader in, int latest) throws MalformedException {
        var arriving = new TreeMap<Integer, byte[]>();
        if (receiver.read(in, (viewTick, part, version) -> arriving.put(part, version))) {
            take(arriving, receiver.tick(), latest);
        }
    }

    /** Takes the parts and entities that a checkpoint holds. */
    public void read(AuthorityCheckpoint checkpoint, int latest) throws MalformedException {
        var arriving = new TreeMap<Integer, byte[]>();
        for (int part = 0; part < checkpoint.parts().size(); part++) {
            arriving.put(part, checkpoint.parts().get(part).toArray());
        }
        for (int i = 0; i < checkpoint.entities().size(); i++) {
            arriving.put(PartNumbers.ofEntity(i), checkpoint.entities().get(i).toArray());
        }
        take(arriving, checkpoint.snapshot().tick(), latest);
    }

    private void take(SortedMap<Integer, byte[]> arriving, int nextTick, int latest) throws MalformedException {
        var changes = new LinkedHashMap<Integer, @Nullable Relayed>();
        long nextBytes = bytes;
        int partCount = parts.size();
        int entityCount = entities.size();
        for (Map.Entry<Integer, byte[]> each : arriving.entrySet()) {
            int part = each.getKey();
            Relayed before = part < parts.size() ? parts.get(part) : entities.get(part);
            Relayed after = PartNumbers.isRemoval(part, each.getValue()) ? null : split(part, each.getValue(), before);
            nextBytes += (after == null ? 0 : after.size()) - (before == null ? 0 : before.size());
            changes.put(part, after);
            entityCount += PartNumbers.isEntity(part) ? (after == null ? 0 : 1) - (before == null ? 0 : 1) : 0;
            if (!PartNumbers.isEntity(part) && part >= partCount && part != partCount++) {
                throw impossible();
            }
        }
        boolean isTooLarge = nextBytes > PartNumbers.MAX_BYTES + (long) priorityBytes * Limits.PARTS
                || entityCount > AuthorityUpload.MAX_ENTITIES;
        if (isTooLarge || nextTick < tick || nextTick > latest) {
            throw impossible();
        }
        changes.forEach(this::put);
        bytes = nextBytes;
        tick = nextTick;
    }

    private Relayed split(int part, byte[] whole, @Nullable Relayed before) throws MalformedException {
        boolean isEntity = PartNumbers.isEntity(part);
        int from = priorityBytes + (isEntity ? Integer.BYTES : 0);
        if (whole.length < from
                || (isEntity
                        && (whole.length == from
                                || whole.length % Integer.BYTES != 0
                                || whole.length - from > EntityLayout.MAX_BYTES))) {
            throw impossible();
        }
        int id = isEntity ? ByteBuffer.wrap(whole).getInt(priorityBytes) : 0;
        if (id < 0 || id > EntityStore.MAX_ID) {
            throw impossible();
        }
        byte[] version = Arrays.copyOfRange(whole, from, whole.length);
        // A version is repeated until it is acknowledged, and must keep its identity.
        boolean isSame = before != null && Arrays.equals(version, before.version);
        return new Relayed(Arrays.copyOf(whole, priorityBytes), id, isSame ? requireNonNull(before).version : version);
    }

    private static MalformedException impossible() {
        return new MalformedException("a view that no game could have");
    }

    private void put(int part, @Nullable Relayed relayed) {
        if (relayed == null) {
            entities.remove(part);
        } else if (PartNumbers.isEntity(part)) {
            entities.put(part, relayed);
        } else if (part < parts.size()) {
            parts.set(part, relayed);
        } else {
            parts.add(relayed);
        }
    }

    /** The memory that the parts and their baselines take. */
    public long heldBytes() {
        return bytes + (long) ENTITY_BYTES * entities.size() + receiver.heldBytes();
    }

    ViewAck acknowledge() {
        return receiver.acknowledge();
    }

    /** -1 before the first view. */
    @Override
    public int tick() {
        return tick;
    }

    @Override
    public int parts() {
        return parts.size();
    }

    @Override
    public byte[] part(int part) {
        return parts.get(part).version;
    }

    @Override
    public int priority(int part, int seat) {
        return parts.get(part).priority(seat);
    }

    /** A member with several seats gets each entity as it is for the seat that predicts it, or else for the one that is told most. */
    @Override
    public VisibleEntities entities(List<Integer> seats) {
        var chosen = new LinkedHashMap<Integer, Relayed>();
        for (Relayed entity : entities.values()) {
            if (priority(entity, seats) > Viewable.HIDDEN) {
                chosen.merge(
                        entity.id, entity, (first, later) -> rank(later, seats) > rank(first, seats) ? later : first);
            }
        }
        visible.clear();
        chosen.values().forEach(entity -> visible.add(entity.id, entity.version, priority(entity, seats)));
        return visible;
    }

    /** What is not for a seat is zeros. */
    private static long rank(Relayed entity, List<Integer> seats) {
        return priority(entity, seats) == Viewable.PREDICTED
                ? Long.MAX_VALUE
                : IntStream.range(0, entity.version.length)
                        .filter(i -> entity.version[i] != 0)
                        .count();
    }

    private static int priority(Relayed entity, List<Integer> seats) {
        int highest = seats.isEmpty() ? entity.priority(Viewable.SPECTATOR) : Viewable.HIDDEN;
        for (int i = 0; i < seats.size(); i++) {
            highest = Math.max(highest, entity.priority(seats.get(i)));
        }
        return highest;
    }
}
