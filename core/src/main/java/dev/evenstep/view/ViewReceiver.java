package dev.evenstep.view;

import dev.evenstep.Effect;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Values;
import dev.evenstep.wire.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Reads what a {@link ViewSender} writes, and keeps the versions that it may yet use as baselines. */
public final class ViewReceiver {
    private static final int MOST_KEPT_BYTES = (ViewSender.IN_FLIGHT + 2) * Limits.VIEW_BYTES;

    /** Hears of what is new in a view. */
    public interface Listener {
        void part(int tick, int part, byte[] bytes) throws Malformed;

        void effect(Effect effect);
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Version(int view, byte[] bytes) {}

    /** For each part, oldest first: the baseline that was named last, and the versions since. */
    private final List<ArrayDeque<Version>> versions = new ArrayList<>();

    private final int parts;
    private long keptBytes;
    private int newest;
    private int earlier;
    private int tick = -1;
    private int nextEffect;

    /** Takes views of up to this many {@code parts}. */
    public ViewReceiver(int parts) {
        this.parts = parts;
    }

    /** The tick of the newest view, or -1. */
    public int tick() {
        return tick;
    }

    /** Reads a view to the end of {@code in}. Returns false, and tells nothing, if a later one has overtaken it. */
    public boolean read(Reader in, Listener listener) throws Malformed {
        int number = in.varint();
        if (number <= newest) {
            return false;
        }
        tick = in.varint(Rules.NO_LIMIT);
        int count = in.varint(ViewSender.MOST_EFFECTS);
        int first = count == 0 ? nextEffect : in.varint(Integer.MAX_VALUE - count);
        for (int i = first; i < first + count; i++) {
            Effect effect = Values.effect(in, tick);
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
        newest = number;
        return true;
    }

    private byte[] readEntry(Reader in, int part, int number, int mostBytes) throws Malformed {
        while (versions.size() <= part) {
            versions.add(new ArrayDeque<>(2));
        }
        ArrayDeque<Version> kept = versions.get(part);
        int head = in.varint();
        byte[] baseline = head / 2 == 0 ? ViewSender.NOTHING : baseline(kept, number - head / 2);
        int length = head % 2 == 1 ? in.varint() : baseline.length;
        if (length > mostBytes) {
            throw new Malformed("a view that is larger than all parts may be");
        }
        byte[] bytes = Delta.read(in, baseline, length);
        kept.add(new Version(number, bytes));
        keptBytes += length;
        if (kept.size() > ViewSender.IN_FLIGHT + 1) {
            // The oldest may still be the baseline, but the sender has given the next up for lost.
            Version oldest = kept.removeFirst();
            keptBytes -= kept.removeFirst().bytes().length;
            kept.addFirst(oldest);
        }
        if (keptBytes > MOST_KEPT_BYTES) {
            throw new Malformed("more versions of parts than a game can have");
        }
        return bytes;
    }

    private byte[] baseline(ArrayDeque<Version> kept, int view) throws Malformed {
        while (!kept.isEmpty() && kept.getFirst().view() < view) {
            keptBytes -= kept.removeFirst().bytes().length;
        }
        if (kept.isEmpty() || kept.getFirst().view() != view) {
            throw new Malformed("a baseline that was never acknowledged");
        }
        return kept.getFirst().bytes();
    }

    /** Writes an ack. */
    public void acknowledge(Writer out) {
        out.varint(newest).u8(earlier);
    }
}
