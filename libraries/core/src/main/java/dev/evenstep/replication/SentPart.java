package dev.evenstep.replication;

import dev.evenstep.Viewable;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.state.PartNumbers;
import dev.evenstep.state.PartSource;
import org.jspecify.annotations.Nullable;

/** What one receiver has of one part or entity, as its {@link ViewSender} knows it. */
final class SentPart {
    /** The version of an entity that the receiver must drop. It is not {@link PartSource#NOTHING}, so it differs from every baseline. */
    private static final byte[] REMOVED = {};

    private int number;

    // The latest version, and how much the receiver needs it.
    private byte[] current = PartSource.NOTHING;
    private int priority;

    // The version that is acknowledged, and the one that is that or on its way, each with its view's number.
    private byte[] baseline = PartSource.NOTHING;
    private int baselineView;
    private byte @Nullable [] sent;
    private int sentView;

    /** A receiver drops an entity's baselines with the entity, so the acknowledgement of an earlier view gives none. */
    private int firstUsableView;

    private boolean mayBeHeld;

    /** Whether it is among {@link SentEntities#unsettled}. */
    private boolean isListed;

    SentPart(int number, boolean mayBeHeld) {
        this.number = number;
        this.mayBeHeld = mayBeHeld;
    }

    /** Makes a part that {@link #isForgotten} stand for another entity. The views before {@code nextView} no longer concern it. */
    SentPart reuse(int number, int nextView) {
        this.number = number;
        baseline = PartSource.NOTHING;
        baselineView = 0;
        sent = null;
        sentView = 0;
        firstUsableView = nextView;
        mayBeHeld = false;
        return this;
    }

    int number() {
        return number;
    }

    boolean isListed() {
        return isListed;
    }

    void setListed(boolean listed) {
        isListed = listed;
    }

    byte[] current() {
        return current;
    }

    int priority() {
        return priority;
    }

    /** Whether the latest version that was sent has been acknowledged. */
    boolean isSettled() {
        return sent == baseline;
    }

    boolean isAcknowledged(byte[] version) {
        return version == baseline && isSettled();
    }

    void offer(byte[] version, int priority) {
        // Most offers change nothing. Even then a store passes G1's write barrier, and the collector scans its card
        // again.
        if (current != version) {
            current = version;
        }
        this.priority = priority;
    }

    /** The receiver no longer sees this entity. It is told so in every view, until one is acknowledged. */
    void remove(int nextView) {
        offer(REMOVED, Viewable.PREDICTED);
        baseline = PartSource.NOTHING;
        baselineView = 0;
        firstUsableView = nextView;
    }

    /** Whether the receiver is known not to have this entity, and has no more need of it. */
    boolean isForgotten() {
        return current == REMOVED && (!mayBeHeld || isAcknowledged(REMOVED));
    }

    /** A predicted part is sent until it is acknowledged, and any other once, unless that is lost. */
    boolean isDue() {
        return priority > Viewable.HIDDEN
                && (priority == Viewable.PREDICTED ? !isAcknowledged(current) : current != sent);
    }

    boolean isInFlight() {
        return sent != null && sent != baseline;
    }

    /** Its claim on the budget of the view of that number. */
    long need(int view) {
        return (long) priority * (view - sentView);
    }

    void writeEntry(ByteWriter out, int view) {
        // The receiver may have dropped the acknowledged one for a removal.
        boolean hasBaseline = baselineView > 0 && baseline != REMOVED;
        boolean resized = current.length != baseline.length;
        out.varint(number)
                .varint((hasBaseline ? (long) (view - baselineView) << 1 : 0) | (resized ? ViewSender.HAS_LENGTH : 0));
        if (resized) {
            out.varint(current.length);
        }
        PartNumbers.writeDelta(out, number, baseline, current);
    }

    void onSent(int view) {
        sent = current;
        sentView = view;
        mayBeHeld = true;
    }

    void onArrived(int view, byte[] version) {
        if (view >= firstUsableView) {
            baseline = version;
            baselineView = view;
        }
    }

    void onLost(int view) {
        if (sentView == view) {
            // It is as old as it was before, which puts it near the front.
            sent = null;
            sentView = baselineView;
        }
    }

    int baselineBytes() {
        return baseline.length;
    }
}
