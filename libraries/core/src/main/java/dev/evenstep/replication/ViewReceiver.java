package dev.evenstep.replication;

import dev.evenstep.Effect;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.protocol.ViewAck;
import dev.evenstep.state.DeltaCodec;
import dev.evenstep.state.PartListener;
import java.util.Arrays;

/** Reads what a {@link ViewSender} writes, and keeps the versions that it may yet use as baselines. */
public final class ViewReceiver {

    private final BaselineHistory baselines;

    private final int parts;

    private int newest;
    private int earlier;
    private boolean unreportedLoss;
    private int tick = -1;
    private int nextEffect;

    /** Takes views of up to this many {@code parts}. */
    public ViewReceiver(int parts) {
        this.parts = parts;
        baselines = new BaselineHistory(parts);
    }

    /** The tick of the newest view, or -1. */
    public int tick() {
        return tick;
    }

    /** Reads a view to the end of {@code in}. Returns false, and tells nothing, if a later one has overtaken it. */
    public boolean read(ByteReader in, PartListener listener) throws MalformedException {
        int number = in.varint();
        if (number <= newest) {
            return false;
        }
        tick = in.varint(Rules.NO_LIMIT);
        int count = in.varint(ViewSender.MAX_EFFECTS);
        int first = count == 0 ? nextEffect : in.varint(Integer.MAX_VALUE - count);
        for (int i = first; i < first + count; i++) {
            Effect effect = ValueCodec.effect(in, tick);
            if (i >= nextEffect) {
                nextEffect = i + 1;
                listener.effect(effect);
            }
        }
        for (int left = 2 * Limits.VIEW_BYTES; in.remaining() > 0; ) {
            int part = in.varint(parts - 1);
            byte[] bytes = readEntry(in, part, number, left);
            left -= bytes.length;
            listener.part(tick, part, bytes);
        }
        earlier = number - newest > Byte.SIZE ? 0 : (earlier << 1 | 1) << (number - newest - 1);
        unreportedLoss |= number > newest + 1;
        newest = number;
        return true;
    }

    private byte[] readEntry(ByteReader in, int part, int number, int maxBytes) throws MalformedException {
        int head = in.varint();
        int viewsBack = head >> 1;
        if (viewsBack >= number) {
            throw new MalformedException("a baseline from before the first view");
        }
        byte[] baseline = baselines.take(part, viewsBack == 0 ? 0 : number - viewsBack, number);
        int length = (head & ViewSender.HAS_LENGTH) != 0 ? in.varint() : baseline.length;
        if (length > maxBytes) {
            throw new MalformedException("a view that is larger than all parts may be");
        }
        byte[] bytes = DeltaCodec.apply(
                in, length == baseline.length && length > 0 ? baseline : Arrays.copyOf(baseline, length));
        baselines.add(part, number, bytes);
        return bytes;
    }

    /** Whether a view has been lost since the last ack. Its sender repeats nothing of it before it hears of that. */
    public boolean hasUnreportedLoss() {
        return unreportedLoss;
    }

    /** The memory that its baselines take. */
    public long heldBytes() {
        return baselines.heldBytes();
    }

    public ViewAck acknowledge() {
        unreportedLoss = false;
        return new ViewAck(newest, earlier & 0xff);
    }
}
