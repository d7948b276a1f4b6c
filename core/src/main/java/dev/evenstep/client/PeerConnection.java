package dev.evenstep.client;

import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.PeerIntroduction;
import dev.evenstep.protocol.Message.PeerRoundTrip;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramLink;
import dev.evenstep.transport.DatagramPath;
import dev.evenstep.transport.HolePuncher;
import dev.evenstep.transport.RttEstimator;
import java.util.OptionalInt;

/**
 * A direct path to one other member. A packet of cells repeats the latest few and stands alone, so nothing is acknowledged:
 * whatever is lost here still comes through the room.
 *
 * <pre>
 * cells = | match, never 0 | seats | from | a span for each of those seats |
 * </pre>
 */
final class PeerConnection implements RttEstimator.Samples {
    private static final long TIMEOUT = 600 * Nanos.MILLI;
    private static final long RETRY = Nanos.SECOND;
    // The lobby's pings are rounded, and the room adds a wait of its own.
    private static final double ALLOWANCE_MILLIS = 2;
    // A path in use is left only when it is clearly slower, so that jitter does not switch it on and off.
    private static final double STAYING_MILLIS = 15;

    final int member;
    final DatagramLink link;
    final HolePuncher punch;
    /** The other member's seats, while cells are of use to both. */
    int seats;
    /** Its round trip to the room. */
    int pingMillis;

    private long answeredAt = Long.MIN_VALUE / 2;
    private boolean measured;
    private boolean used;
    private long sentAt;
    private int reportedMillis = -1;

    PeerConnection(PeerIntroduction introduction, Transport transport) {
        member = introduction.member();
        link = DatagramLink.toPeer(introduction, this);
        punch = new HolePuncher(
                link,
                transport.token(),
                introduction.endpoints().stream()
                        .distinct()
                        .flatMap(to -> transport.pathTo(to).stream())
                        .toList());
    }

    @Override
    public void sample(long rttNanos, long localNanos, long peerNanos) {
        answeredAt = localNanos + rttNanos / 2;
        measured = true;
    }

    /** Whether it is open, and quicker than the room. */
    boolean isUsed() {
        return used;
    }

    double rttMillis() {
        return link.roundTrip().nanos() / Nanos.MILLI;
    }

    boolean isOpen(long now) {
        return link.hasPath() && now - answeredAt < TIMEOUT;
    }

    void probed(DatagramPath from, ByteReader in, long now) throws MalformedException {
        answeredAt = punch.receive(from, in, !isOpen(now)) ? now : answeredAt;
    }

    /** Keeps the path open and measured, and tells {@code room} when it has come to be worth more or less. */
    void update(double ownPingMillis, ControlChannel room, long now) {
        boolean open = isOpen(now);
        used = open
                && measured
                && seats != 0
                && rttMillis() <= ownPingMillis + pingMillis + (used ? STAYING_MILLIS : ALLOWANCE_MILLIS);
        if (!open) {
            punch.probe(now);
        }
        if (now - sentAt >= (open ? TIMEOUT / 6 : RETRY)) {
            link.begin(now);
            send(now);
        }
        int millis = used ? (int) rttMillis() : -1;
        if (millis < 0 != reportedMillis < 0 || Math.abs(millis - reportedMillis) > 5 + reportedMillis / 4) {
            reportedMillis = millis;
            room.send(new PeerRoundTrip(member, used ? OptionalInt.of(millis) : OptionalInt.empty()));
        }
    }

    /** Sends the packet that was begun on its link. */
    void send(long now) {
        link.send();
        sentAt = now;
    }
}
