package dev.evenstep.replication;

import dev.evenstep.Effect;
import dev.evenstep.Limits;
import dev.evenstep.Viewable;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.protocol.ViewAck;
import dev.evenstep.state.PartNumbers;
import dev.evenstep.state.PartSource;
import dev.evenstep.transport.DatagramLink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Writes one receiver's views. Each part is coded against the latest version of it that the receiver has acknowledged, so
 * a view decodes alone, whatever was lost before it.
 *
 * <pre>
 * view  = | number | tick | count of effects, then a clear bit | number of the first? | effect* | entry* |
 * more  = | number | tick | how many views back the first of its turn is, then the bit IS_MORE | entry* |
 * entry = | part, as in {@link PartNumbers} | views back to its baseline, or 0, then the bit HAS_LENGTH | length? | difference |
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

    /** Enough for the index of any part that is due: those that a member sees, and the removals of as many again. */
    private static final int INDEX_BITS = 20;

    static final int EFFECT_BYTES = 80 + Limits.PAYLOAD_BYTES;

    /** A view whose fate is not known yet. */
    private record InFlightView(List<Entry> entries, int effectsEnd) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Entry(SentPart part, byte[] version) {}

    /** The views after {@link #settled}. */
    private final ArrayDeque<InFlightView> flights = new ArrayDeque<>();

    private final ArrayDeque<Effect> effects = new ArrayDeque<>();

    private SentPart[] fixedParts = {};

    private final SentEntities entities = new SentEntities();

    /** The parts that the receiver lacks, as of the latest {@link #update}. */
    private final List<SentPart> due = new ArrayList<>();

    /** For those that are not predicted: the need, and below it the index in {@link #due}. */
    private long[] wanted = {};

    private int tick;

    /** How many of the {@link #wanted} parts the latest turn's views have had no room for. The most needed is last. */
    private int unsent;

    /** The number of the latest turn's first view. */
    private int firstOfTurn;

    private int firstEffect;
    private int number;
    private int settled;
    private int awaited;
    private boolean heard;
    private long inFlightBytes;
    private long baselineBytes;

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
        return inFlightBytes + baselineBytes + entities.heldBytes() + (long) EFFECT_BYTES * effects.size();
    }

    /** Whether the receiver has had any view. */
    public boolean isHeard() {
        return heard;
    }

    /**
     * Finds what a member with those {@code seats} lacks of the source as it stands, for the views of this turn. Returns whether they would
     * have anything but their tick, or one that had is not acknowledged yet.
     */
    public boolean update(PartSource source, List<Integer> seats) {
        if (fixedParts.length != source.parts()) {
            discardInFlight();
            fixedParts = new SentPart[source.parts()];
            Arrays.setAll(fixedParts, part -> new SentPart(part, false));
        }
        tick = source.tick();

        due.clear();
        baselineBytes = 0;
        boolean isAnyInFlight = false;
        for (SentPart part : fixedParts) {
            // The game is asked for a priority only if the part has changed, and for a part that is hidden only if it
            // was once sent.
            boolean isCurrent = part.isSettled() && part.isAcknowledged(source.part(part.number()));
            int priority = isCurrent ? Viewable.HIDDEN : priority(source, part.number(), seats);
            part.offer(priority == Viewable.HIDDEN ? PartSource.NOTHING : source.part(part.number()), priority);
            isAnyInFlight |= collect(part);
            baselineBytes += part.baselineBytes();
        }
        entities.update(source.entities(seats), number + 1);
        for (SentPart part : entities.unsettled()) {
            isAnyInFlight |= collect(part);
        }
        return !heard || !effects.isEmpty() || !due.isEmpty() || isAnyInFlight;
    }

    /** The highest that any of the seats gives the part. */
    private static int priority(PartSource source, int part, List<Integer> seats) {
        int priority = source.priority(part, seats.isEmpty() ? Viewable.SPECTATOR : seats.get(0));
        for (int i = 1; i < seats.size(); i++) {
            priority = Math.max(priority, source.priority(part, seats.get(i)));
        }
        return priority;
    }

    /** Notes it if it is due, and returns whether a version of it is on its way. */
    private boolean collect(SentPart part) {
        if (part.isDue()) {
            due.add(part);
        }
        return part.isInFlight();
    }

    /**
     * Appends a view of what the latest {@link #update} has found: all effects, removals and predicted parts, then other parts in order of need
     * until {@code out} has {@code enough} bytes. It goes beyond {@code most} only for a part that a later view would have no room for either.
     */
    public void write(ByteWriter out, int enough, int most) {
        InFlightView flight = beginView(out, firstEffect + effects.size());
        firstOfTurn = number;
        writeEffects(out);
        unsent = 0;
        wanted = wanted.length < due.size() ? new long[2 * due.size()] : wanted;
        for (int index = 0; index < due.size(); index++) {
            SentPart part = due.get(index);
            if (part.priority() == Viewable.PREDICTED) {
                part.writeEntry(out, number);
                record(flight, part);
            } else {
                wanted[unsent++] = part.need(number) << INDEX_BITS | index;
            }
        }
        Arrays.sort(wanted, 0, unsent);
        // However much the predicted parts have taken, the others get a third of the view.
        int goal = Math.max(enough, Math.min(most, out.size() * 3 / 2));
        for (int all = unsent; unsent > 0 && (unsent == all || out.size() < goal); unsent--) {
            int before = out.size();
            mostNeeded().writeEntry(out, number);
            if (out.size() > most && unsent < all && out.size() - before < most / 2) {
                out.truncate(before);
                break;
            }
            record(flight, mostNeeded());
        }
    }

    /** Whether {@link #writeMore} has parts to add. It stops while so many views are in flight that their acknowledgements would come too late. */
    boolean hasMore() {
        return unsent > 0 && !isWaiting() && number - firstOfTurn < MAX_MORE && number - settled < IN_FLIGHT * 3 / 4;
    }

    /** Appends a further view of the same tick, with parts that the last had no room for. It never goes beyond {@code most}. */
    void writeMore(ByteWriter out, int enough, int most) {
        InFlightView flight = beginView(out, 0);
        out.varint((long) (number - firstOfTurn) << 1 | IS_MORE);
        for (; unsent > 0 && out.size() < enough; unsent--) {
            int before = out.size();
            mostNeeded().writeEntry(out, number);
            if (out.size() > most) {
                out.truncate(before);
                break;
            }
            record(flight, mostNeeded());
        }
        // A part that no datagram can hold waits until it is the most needed of a turn.
        unsent = flight.entries.isEmpty() ? 0 : unsent;
    }

    private InFlightView beginView(ByteWriter out, int effectsEnd) {
        settleUpTo(++number - IN_FLIGHT, 0);
        var flight = new InFlightView(new ArrayList<>(), effectsEnd);
        flights.add(flight);
        out.varint(number).varint(tick);
        return flight;
    }

    private SentPart mostNeeded() {
        return due.get((int) (wanted[unsent - 1] % (1 << INDEX_BITS)));
    }

    private void writeEffects(ByteWriter out) {
        out.varint((long) effects.size() << 1);
        if (!effects.isEmpty()) {
            out.varint(firstEffect);
            effects.forEach(effect -> ValueCodec.write(out, effect, tick));
        }
    }

    private void record(InFlightView flight, SentPart part) {
        part.onSent(number);
        flight.entries.add(new Entry(part, part.current()));
        inFlightBytes += part.current().length;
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
                inFlightBytes -= entry.version.length;
                if (lost) {
                    entry.part.onLost(settled);
                } else {
                    entry.part.onArrived(settled, entry.version);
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

    List<Effect> unacknowledgedEffects() {
        return List.copyOf(effects);
    }
}
