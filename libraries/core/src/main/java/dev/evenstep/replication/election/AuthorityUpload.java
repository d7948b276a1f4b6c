package dev.evenstep.replication.election;

import dev.evenstep.Rules;
import dev.evenstep.Viewable;
import dev.evenstep.entity.VisibleEntities;
import dev.evenstep.state.GameException;
import dev.evenstep.state.PartSource;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An authority's parts and entities as it sends them to a room that lacks the game, each after a head that says who it is for. A
 * {@link RelayedPartSource} takes them apart again.
 *
 * <pre>
 * part   = | a priority for the spectators and for each seat, padded to whole words | version |
 * entity = | those priorities | its id: 4 | version |
 * </pre>
 *
 * An entity of which viewers get different versions is sent once for each, so the upload gives its entities numbers of its own.
 */
public final class AuthorityUpload implements PartSource {
    /** The room goes through them all for each view of each member. */
    static final int MAX_ENTITIES = 8192;

    /** The n-th of the versions that an entity has for different viewers. */
    private record Variant(int id, int ordinal) {}

    private static final class Uploaded {
        final int number;
        byte[] version = PartSource.NOTHING;
        byte[] head = PartSource.NOTHING;
        byte[] bytes = PartSource.NOTHING;
        int tick = -1;

        Uploaded(int number) {
            this.number = number;
        }

        /** It stays the same array for as long as its contents do. */
        byte[] join() {
            boolean isSame = bytes.length == head.length + version.length
                    && Arrays.equals(bytes, 0, head.length, head, 0, head.length)
                    && Arrays.equals(bytes, head.length, bytes.length, version, 0, version.length);
            bytes = isSame
                    ? bytes
                    : ByteBuffer.allocate(head.length + version.length)
                            .put(head)
                            .put(version)
                            .array();
            return bytes;
        }
    }

    private final PartSource game;
    private final int viewers;
    private final Uploaded[] parts;
    private final Map<Variant, Uploaded> variants = new LinkedHashMap<>();
    private final VisibleEntities entities = new VisibleEntities();
    private int entitiesTick = -1;
    private int variantsSoFar;

    public AuthorityUpload(PartSource game, Rules rules) {
        this.game = game;
        viewers = rules.memberSeats() + 1;
        parts = new Uploaded[game.parts()];
        Arrays.setAll(parts, Uploaded::new);
    }

    static int priorityBytes(int viewers) {
        return (viewers + Integer.BYTES - 1) / Integer.BYTES * Integer.BYTES;
    }

    @Override
    public int tick() {
        return game.tick();
    }

    @Override
    public int parts() {
        return parts.length;
    }

    @Override
    public byte[] part(int part) {
        Uploaded uploaded = parts[part];
        if (uploaded.tick != tick()) {
            uploaded.tick = tick();
            uploaded.version = game.part(part);
            uploaded.head = new byte[priorityBytes(viewers)];
            for (int viewer = 0; viewer < viewers; viewer++) {
                uploaded.head[viewer] = (byte) game.priority(part, viewer - 1);
            }
            return uploaded.join();
        }
        return uploaded.bytes;
    }

    /** The room needs everything from the same tick, so that nothing is ever shown to a viewer that may no longer see it. */
    @Override
    public int priority(int part, int seat) {
        return Viewable.PREDICTED;
    }

    @Override
    public VisibleEntities entities(List<Integer> seats) {
        if (entitiesTick != tick()) {
            entitiesTick = tick();
            for (int viewer = 0; viewer < viewers; viewer++) {
                VisibleEntities visible = game.entities(viewer == 0 ? List.of() : List.of(viewer - 1));
                for (int i = 0; i < visible.size(); i++) {
                    variant(visible.id(i), visible.version(i)).head[viewer] = (byte) visible.priority(i);
                }
            }
            variants.values().removeIf(uploaded -> uploaded.tick != entitiesTick);
            if (variants.size() > MAX_ENTITIES) {
                throw new GameException(new IllegalStateException(
                        "In elected mode, members can see " + MAX_ENTITIES + " entities in all."));
            }
            entities.clear();
            variants.values().forEach(uploaded -> entities.add(uploaded.number, uploaded.join(), Viewable.PREDICTED));
        }
        return entities;
    }

    /** The first of the entity's that has this version, or that no viewer has needed on this tick yet. */
    private Uploaded variant(int id, byte[] version) {
        for (int ordinal = 0; ; ordinal++) {
            Uploaded uploaded =
                    variants.computeIfAbsent(new Variant(id, ordinal), any -> new Uploaded(++variantsSoFar));
            if (uploaded.tick != entitiesTick) {
                uploaded.tick = entitiesTick;
                uploaded.version = version;
                uploaded.head = ByteBuffer.allocate(priorityBytes(viewers) + Integer.BYTES)
                        .putInt(priorityBytes(viewers), id)
                        .array();
            }
            if (Arrays.equals(uploaded.version, version)) {
                return uploaded;
            }
        }
    }
}
