package dev.evenstep.replay;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.state.DeltaCodec;
import dev.evenstep.state.PartListener;
import dev.evenstep.state.PartSource;
import java.util.Arrays;

/**
 * Codes views for a medium that loses nothing, such as a replay: each part against its previous version.
 *
 * <pre>
 * item = | 0 | effect |   or   | part + 1 | tick | length | {@link DeltaCodec} |
 * </pre>
 */
public final class ViewStreamCodec {

    private final byte[][] latest = new byte[Limits.PARTS][];
    private final Codec<Effect> effects;
    private int bytes;

    public ViewStreamCodec() {
        this(ValueCodec.EFFECT);
    }

    ViewStreamCodec(Codec<Effect> effects) {
        this.effects = effects;
        Arrays.fill(latest, PartSource.NOTHING);
    }

    /** Writes nothing if this very version was the last. */
    public void write(ByteWriter out, int tick, int part, byte[] version) {
        if (version != latest[part]) {
            DeltaCodec.write(out.varint(part + 1L).varint(tick).varint(version.length), latest[part], version);
            latest[part] = version;
        }
    }

    public void write(ByteWriter out, Effect effect) {
        effects.write(out.varint(0), effect);
    }

    /** Reads items, of up to this many {@code parts}, to the end of {@code in}. */
    public void read(ByteReader in, int parts, PartListener listener) throws MalformedException {
        while (in.remaining() > 0) {
            int part = in.varint(parts) - 1;
            if (part < 0) {
                listener.effect(effects.read(in));
            } else {
                int tick = in.varint(Rules.NO_LIMIT);
                bytes -= latest[part].length;
                latest[part] = DeltaCodec.read(in, latest[part], in.varint(2 * Limits.VIEW_BYTES - bytes));
                bytes += latest[part].length;
                listener.part(tick, part, latest[part]);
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
        return latest[part];
    }

    /** The size of all the versions that were read last. */
    public int bytes() {
        return bytes;
    }

    /** The version of each part that the next will be coded against. */
    public void serialize(Serializer io) throws MalformedException {
        for (int part = 0; part < latest.length; part++) {
            latest[part] = io.bytes(latest[part]);
            bytes += io.isReading() ? latest[part].length : 0;
        }
    }
}
