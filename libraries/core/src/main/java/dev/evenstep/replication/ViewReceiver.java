package dev.evenstep.replication;

import dev.evenstep.Effect;
import dev.evenstep.Rules;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.protocol.ViewAck;
import dev.evenstep.state.PartListener;
import dev.evenstep.state.PartNumbers;
import java.util.function.Supplier;

/** Reads what a {@link ViewSender} writes, and keeps the versions that it may yet use as baselines. */
public final class ViewReceiver {

    /** How many turns back an acknowledgement reaches. With one view in each, that takes one byte. */
    private static final int TURNS_ACKNOWLEDGED = 7;

    private final BaselineHistory baselines = new BaselineHistory();
    private final Supplier<byte[]> selectedBaseline = baselines::copySelected;

    private final int parts;

    private int newest;

    /** Bit n is set if the view n + 1 before the newest has been read. */
    private long earlier;

    /** The number of the first view of the newest one's turn. */
    private int firstOfTurn;

    private int mostViewsInATurn = 1;
    private int acknowledged;
    private boolean isMore;
    private int tick = -1;
    private int nextEffect;

    /** Takes views of entities, and of up to this many fixed {@code parts}. */
    public ViewReceiver(int parts) {
        this.parts = parts;
    }

    /** The tick of the newest view, or -1. */
    public int tick() {
        return tick;
    }

    /** Whether the view that was read last only adds parts to an earlier one of its tick, and so lacks the predicted ones. */
    boolean isMore() {
        return isMore;
    }

    /** Reads a view to the end of {@code in}. Returns false, and tells nothing, if one of a later turn has overtaken it. */
    public boolean read(ByteReader in, PartListener listener) throws MalformedException {
        int number = in.varint();
        int viewTick = in.varint(Rules.NO_LIMIT);
        int head = in.varint(ViewSender.MAX_EFFECTS << 1);
        int place = (head & ViewSender.IS_MORE) == 0 ? 0 : head >> 1;
        if (place > ViewSender.MAX_MORE) {
            throw new MalformedException("too many views in one turn");
        }
        // The views of one turn have different parts, so they may come in any order.
        boolean fillsAGap =
                number < newest && number - place == firstOfTurn && (earlier >> (newest - number - 1) & 1) == 0;
        if (number <= newest && !fillsAGap) {
            return false;
        }
        tick = viewTick;
        isMore = place > 0;
        int count = isMore ? 0 : head >> 1;
        int first = count == 0 ? nextEffect : in.varint(Integer.MAX_VALUE - count);
        for (int i = first; i < first + count; i++) {
            Effect effect = ValueCodec.effect(in, tick);
            if (i >= nextEffect) {
                nextEffect = i + 1;
                listener.effect(effect);
            }
        }
        for (int left = 2 * PartNumbers.MAX_BYTES; in.remaining() > 0; ) {
            int before = in.remaining();
            int part = PartNumbers.check(in.varint(), parts);
            byte[] bytes = readVersion(in, part, number, left);
            listener.onEntry(part, selectedBaseline, bytes, before - in.remaining());
            baselines.add(part, number, bytes);
            left -= bytes.length;
            listener.part(tick, part, bytes);
        }
        if (fillsAGap) {
            earlier |= 1L << (newest - number - 1);
        } else {
            earlier = number - newest >= Long.SIZE ? 0 : (earlier << 1 | 1) << (number - newest - 1);
            newest = number;
            firstOfTurn = number - place;
        }
        mostViewsInATurn = Math.max(mostViewsInATurn, place + 1);
        return true;
    }

    /** Reads the rest of an entry in the view of that {@code number}. */
    private byte[] readVersion(ByteReader in, int part, int number, int maxBytes) throws MalformedException {
        int head = in.varint();
        int viewsBack = head >> 1;
        if (viewsBack >= number) {
            throw new MalformedException("a baseline from before the first view");
        }
        int baselineView = viewsBack == 0 ? BaselineHistory.NO_BASELINE : number - viewsBack;
        int baselineLength = baselines.selectAndPrune(part, baselineView, number);
        int length = (head & ViewSender.HAS_LENGTH) != 0 ? in.varint() : baselineLength;
        if (length > maxBytes) {
            throw new MalformedException("a view that is larger than all parts may be");
        }
        return PartNumbers.applyDelta(in, part, baselines.copySelected(length));
    }

    /** Whether an ack should go at once: a view has been lost since the last, and its sender repeats nothing before it hears of that; or many have come. */
    public boolean owesAck() {
        int since = newest - acknowledged;
        return since >= ViewSender.IN_FLIGHT / 4 || (since > 1 && Long.numberOfTrailingZeros(~earlier) < since - 1);
    }

    /** The memory that its baselines take. */
    public long heldBytes() {
        return baselines.heldBytes();
    }

    public ViewAck acknowledge() {
        acknowledged = newest;
        return new ViewAck(newest, earlier & ((1L << (TURNS_ACKNOWLEDGED * mostViewsInATurn)) - 1));
    }
}
