package dev.evenstep.replication;

import dev.evenstep.Effect;
import dev.evenstep.Limits;
import dev.evenstep.Viewable;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.protocol.ViewAck;
import dev.evenstep.state.DeltaCodec;
import dev.evenstep.state.PartSource;
import dev.evenstep.transport.DatagramLink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Writes one receiver's views. Each part is coded against the latest version of it that the receiver has acknowledged, so
 * a view decodes alone, whatever was lost before it.
 *
 * <pre>
 * view  = | number | tick | count of effects, then a clear bit | number of the first? | effect* | entry* |
 * more  = | number | tick | how many views back the first of its turn is, then the bit IS_MORE | entry* |
 * entry = | part | views back to its baseline, or 0, then the bit HAS_LENGTH | length? | {@link DeltaCodec} |
 *
 * </pre>
 */
public final class ViewSender {
    /** How many views a member is sent in a second. */
    public static final int PER_SECOND = 30;

    /** How many views back an acknowledgement still counts. */
    static final int IN_FLIGHT = 64;

    public static final int MAX_EFFECTS = 1 << 14;
    static final int HAS_LENGTH = 1;
    static final int IS_MORE = 1;

    /** The most views that go on from one. Eight datagrams a turn are enough for the largest budget. */
    static final int MAX_MORE = 7;

    private static final int PART_BITS = 10;
    static final int EFFECT_BYTES = 80 + Limits.PAYLOAD_BYTES;

    /** A view whose fate is not known yet. */
    private record InFlightView(List<Entry> entries, int effectsEnd) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Entry(int part, byte[] version) {}

    /** The views after {@link #settled}. */
    private final ArrayDeque<InFlightView> flights = new ArrayDeque<>();

    private final ArrayDeque<Effect> effects = new ArrayDeque<>();

    // For each part: the version that is acknowledged, and the one that is that or on its way, each with its view's
    // number.
    private byte[][] baselines = {};
    private int[] baselineViews = {};
    private byte[][] sent = {};
    private int[] sentViews = {};

    private long[] wanted = {};
    /** How many of the {@link #wanted} parts the latest turn's views have had no room for. The most needed is last. */
    private int unsent;

    /** The number of the latest turn's first view. */
    private int firstOfTurn;

    private int firstEffect;
    private int number;
    private int settled;
    private int awaited;
    private boolean heard;
    private long versionBytes;

    /** Repeats an effect in every view until one is acknowledged. A receiver that is long gone misses the oldest. */
    public void add(Effect effect) {
        effects.add(effect);
        dropEffectsBefore(firstEffect + effects.size() - MAX_EFFECTS);
    }

    /** Adds a payload with the latest view to a packet. Returns false if that has no room for it, and it has gone by {@code stream}. */
    public boolean addOrStream(ByteWriter payload, ByteWriter packet, ControlChannel stream, int key) {
        boolean fits = packet.size() + payload.size() <= DatagramLink.MAX_PLAINTEXT;
        if (fits) {
            packet.raw(payload.array(), payload.size());
        } else {
            // Later views would only repeat this one, so they wait until it has arrived.
            awaited = number;
            ChunkedTransfer.send(stream, TransferKind.VIEW, key, payload.toBytes());
        }
        return fits;
    }

    public boolean isWaiting() {
        return settled < awaited;
    }

    /** The memory that it keeps alive: the versions of parts that are acknowledged or on their way, and unacknowledged effects. */
    public long heldBytes() {
        return versionBytes + (long) EFFECT_BYTES * effects.size();
    }

    /** Whether the receiver has had any view. */
    public boolean isHeard() {
        return heard;
    }

    /**
     * Appends a view: all effects and predicted parts, then other parts in order of need until {@code out} has
     * {@code enough} bytes. It goes beyond {@code most} only for a part that a later view would have no room for either.
     *
     * @param priorities the priority of each part
     */
    public void write(ByteWriter out, PartSource source, IntUnaryOperator priorities, int enough, int most) {
        if (baselines.length != source.parts()) {
            start(source.parts());
        }
        InFlightView flight = beginView(out, source, firstEffect + effects.size());
        firstOfTurn = number;
        writeEffects(out, source.tick());

        unsent = 0;
        for (int part = 0; part < baselines.length; part++) {
            int priority = need(source, priorities, part);
            if (priority == Viewable.PREDICTED) {
                writeEntry(out, part, source.part(part));
                record(flight, part, source.part(part));
            } else if (priority > Viewable.HIDDEN) {
                wanted[unsent++] = ((long) priority * (number - sentViews[part])) << PART_BITS | part;
            }
        }
        Arrays.sort(wanted, 0, unsent);
        // However much the predicted parts have taken, the others get a third of the view.
        int goal = Math.max(enough, Math.min(most, out.size() * 3 / 2));
        for (int all = unsent; unsent > 0 && (unsent == all || out.size() < goal); unsent--) {
            int before = out.size();
            int part = writeMostNeeded(out, source);
            if (out.size() > most && unsent < all && out.size() - before < most / 2) {
                out.truncate(before);
                break;
            }
            record(flight, part, source.part(part));
        }
    }

    /** Whether {@link #writeMore} has parts to add. It stops while so many views are in flight that their acknowledgements would come too late. */
    boolean hasMore() {
        return unsent > 0 && !isWaiting() && number - firstOfTurn < MAX_MORE && number - settled < IN_FLIGHT * 3 / 4;
    }

    /** Appends a further view of the same tick, with parts that the last had no room for. It never goes beyond {@code most}. */
    void writeMore(ByteWriter out, PartSource source, int enough, int most) {
        InFlightView flight = beginView(out, source, 0);
        out.varint((long) (number - firstOfTurn) << 1 | IS_MORE);
        for (; unsent > 0 && out.size() < enough; unsent--) {
            int before = out.size();
            int part = writeMostNeeded(out, source);
            if (out.size() > most) {
                out.truncate(before);
                break;
            }
            record(flight, part, source.part(part));
        }
        // A part that no datagram can hold waits until it is the most needed of a turn.
        unsent = flight.entries.isEmpty() ? 0 : unsent;
    }

    /** Whether a view would have anything but its tick, or one that had is not acknowledged yet. */
    boolean hasNews(PartSource source, IntUnaryOperator priorities) {
        boolean news = !heard || !effects.isEmpty() || baselines.length != source.parts();
        for (int part = 0; !news && part < baselines.length; part++) {
            news = (sent[part] != null && sent[part] != baselines[part])
                    || need(source, priorities, part) > Viewable.HIDDEN;
        }
        return news;
    }

    /** A part's priority, or {@link Viewable#HIDDEN} if the receiver has it or is being sent it. */
    private int need(PartSource source, IntUnaryOperator priorities, int part) {
        if (sent[part] == baselines[part] && source.part(part) == sent[part]) {
            return Viewable.HIDDEN;
        }
        int priority = priorities.applyAsInt(part);
        boolean isCurrent = priority == Viewable.HIDDEN
                || source.part(part) == (priority == Viewable.PREDICTED ? baselines : sent)[part];
        return isCurrent ? Viewable.HIDDEN : priority;
    }

    private InFlightView beginView(ByteWriter out, PartSource source, int effectsEnd) {
        settleUpTo(++number - IN_FLIGHT, 0);
        var flight = new InFlightView(new ArrayList<>(), effectsEnd);
        flights.add(flight);
        out.varint(number).varint(source.tick());
        return flight;
    }

    /** Returns which part that is. */
    private int writeMostNeeded(ByteWriter out, PartSource source) {
        int part = (int) (wanted[unsent - 1] % (1 << PART_BITS));
        writeEntry(out, part, source.part(part));
        return part;
    }

    private void start(int parts) {
        discardInFlight();
        versionBytes = 0;
        baselines = new byte[parts][];
        Arrays.fill(baselines, PartSource.NOTHING);
        baselineViews = new int[parts];
        sent = new byte[parts][];
        sentViews = new int[parts];
        wanted = new long[parts];
    }

    private void writeEffects(ByteWriter out, int tick) {
        out.varint((long) effects.size() << 1);
        if (!effects.isEmpty()) {
            out.varint(firstEffect);
            effects.forEach(effect -> ValueCodec.write(out, effect, tick));
        }
    }

    private void writeEntry(ByteWriter out, int part, byte[] version) {
        boolean resized = version.length != baselines[part].length;
        int viewsBack = baselineViews[part] == 0 ? 0 : number - baselineViews[part];
        out.varint(part).varint((long) viewsBack << 1 | (resized ? HAS_LENGTH : 0));
        if (resized) {
            out.varint(version.length);
        }
        DeltaCodec.write(out, baselines[part], version);
    }

    private void record(InFlightView flight, int part, byte[] version) {
        sent[part] = version;
        sentViews[part] = number;
        flight.entries.add(new Entry(part, version));
        versionBytes += version.length;
    }

    public void acknowledge(ViewAck ack) throws MalformedException {
        if (ack.newest() > number) {
            throw new MalformedException("an acknowledgement of a view that was not sent");
        }
        settleUpTo(ack.newest(), ack.earlier() << 1 | 1);
        heard |= ack.newest() > 0;
    }

    /** Bit n of {@code arrived} stands for the view n before {@code newest}. The others were lost. */
    private void settleUpTo(int newest, long arrived) {
        while (settled < newest) {
            InFlightView flight = flights.remove();
            settled++;
            boolean lost = newest - settled >= Long.SIZE || (arrived >> (newest - settled) & 1) == 0;
            for (Entry entry : flight.entries) {
                int part = entry.part;
                versionBytes -= lost ? entry.version.length : baselines[part].length;
                if (!lost) {
                    baselines[part] = entry.version;
                    baselineViews[part] = settled;
                } else if (sentViews[part] == settled) {
                    // It is as old as it was before, which puts it near the front.
                    sent[part] = null;
                    sentViews[part] = baselineViews[part];
                }
            }
            dropEffectsBefore(lost ? 0 : flight.effectsEnd);
        }
    }

    private void dropEffectsBefore(int end) {
        for (; firstEffect < end; firstEffect++) {
            effects.remove();
        }
    }

    /** Gives up every view that has not been acknowledged, so that the next has all that the receiver may lack. */
    public void discardInFlight() {
        settleUpTo(number, 0);
    }

    /** What another sender needs to take over. That one starts without baselines, and so sends each part whole once. */
    void serialize(Serializer io) throws MalformedException {
        number = io.number(number);
        settled = number - flights.size();
        firstEffect = io.number(firstEffect);
        heard = io.flag(heard);
        io.elements(effects, ValueCodec.EFFECT);
    }
}
