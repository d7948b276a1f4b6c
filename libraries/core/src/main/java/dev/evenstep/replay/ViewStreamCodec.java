package dev.evenstep.replay;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.Viewable;
import dev.evenstep.entity.VisibleEntities;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.state.PartListener;
import dev.evenstep.state.PartNumbers;
import dev.evenstep.state.PartSource;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/**
 * Codes views for a medium that loses nothing, such as a replay: each part against its previous version.
 *
 * <pre>
 * item = | 0 | effect |   or   | part + 1 | tick | length | difference, as in {@link PartNumbers} |
 * </pre>
 */
public final class ViewStreamCodec {

    private static final int MAX_PARTS = Limits.PARTS + 8 * Limits.SEEN_ENTITIES;

    private final Map<Integer, byte[]> latest = new LinkedHashMap<>();
    private final Codec<Effect> effects;
    private int bytes;

    public ViewStreamCodec() {
        this(ValueCodec.EFFECT);
    }

    ViewStreamCodec(Codec<Effect> effects) {
        this.effects = effects;
    }

    /** Writes nothing if this very version was the last. */
    public void write(ByteWriter out, int tick, int part, byte[] version) {
        if (version != latest(part)) {
            writeItem(out, tick, part, latest(part), version);
            keep(part, version);
        }
    }

    static void writeItem(ByteWriter out, int tick, int part, byte[] baseline, byte[] version) {
        PartNumbers.writeDelta(out.varint(part + 1L).varint(tick).varint(version.length), part, baseline, version);
    }

    /** Makes {@code version} the one that the part's next is coded against. */
    private void keep(int part, byte[] version) {
        bytes += version.length - latest(part).length;
        if (PartNumbers.isRemoval(part, version)) {
            latest.remove(part);
        } else {
            latest.put(part, version);
        }
    }

    /** Writes what has changed of all that a spectator sees, and a removal for each entity that it no longer does. */
    public void writeSpectatorView(ByteWriter out, int tick, PartSource source) {
        for (int part = 0; part < source.parts(); part++) {
            if (source.priority(part, Viewable.SPECTATOR) != Viewable.HIDDEN) {
                write(out, tick, part, source.part(part));
            }
        }
        VisibleEntities visible = source.entities(List.of());
        var gone = new LinkedHashSet<Integer>();
        latest.keySet().stream().filter(PartNumbers::isEntity).forEach(gone::add);
        for (int i = 0; i < visible.size(); i++) {
            gone.remove(PartNumbers.ofEntity(visible.id(i)));
        }
        gone.forEach(part -> write(out, tick, part, PartSource.NOTHING));
        for (int i = 0; i < visible.size(); i++) {
            write(out, tick, PartNumbers.ofEntity(visible.id(i)), visible.version(i));
        }
    }

    public void write(ByteWriter out, Effect effect) {
        effects.write(out.varint(0), effect);
    }

    /** Reads items, of entities and up to this many fixed {@code parts}, to the end of {@code in}. */
    public void read(ByteReader in, int parts, PartListener listener) throws MalformedException {
        while (in.remaining() > 0) {
            int part = in.varint() - 1;
            if (part < 0) {
                listener.effect(effects.read(in));
            } else {
                int tick = in.varint(Rules.NO_LIMIT);
                byte[] baseline = latest(PartNumbers.check(part, parts));
                int length = in.varint(2 * PartNumbers.MAX_BYTES - bytes + baseline.length);
                byte[] version = PartNumbers.applyDelta(in, part, Arrays.copyOf(baseline, length));
                keep(part, version);
                if (latest.size() > MAX_PARTS) {
                    throw new MalformedException("more entities than a member can see");
                }
                listener.part(tick, part, version);
            }
        }
    }

    /** Reads parts that this process wrote itself, only to have their {@link #latest} versions. */
    public void skip(Bytes items) {
        try {
            read(new ByteReader(items.toArray()), Limits.PARTS, (tick, part, version) -> {});
        } catch (MalformedException e) {
            throw new IllegalStateException("A stream of views cannot be read back.", e);
        }
    }

    /** The version of a part that was read or written last. */
    public byte[] latest(int part) {
        return latest.getOrDefault(part, PartSource.NOTHING);
    }

    /** Adds the entities that it has, each in its latest version. */
    public VisibleEntities latestEntities(VisibleEntities into) {
        latest.forEach((part, version) -> {
            if (PartNumbers.isEntity(part)) {
                into.add(PartNumbers.entityId(part), version, 1);
            }
        });
        return into;
    }

    /** The size of all the latest versions. */
    public int bytes() {
        return bytes;
    }

    /** The version of each part that the next will be coded against. */
    public void serialize(Serializer io) throws MalformedException {
        io.entries(latest, Codec.BYTES.map(Bytes::toArray, Bytes::of));
        bytes = latest.values().stream().mapToInt(version -> version.length).sum();
    }
}
