package dev.evenstep.transport.p2p;

import dev.evenstep.input.LocalInput;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.HolePunchProbe;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.PeerIntroduction;
import dev.evenstep.protocol.Message.PeerRoundTrip;
import dev.evenstep.protocol.UdpEndpoint;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.TokenBucket;
import dev.evenstep.transport.ClientIoDriver;
import dev.evenstep.transport.DatagramLink;
import dev.evenstep.transport.DatagramSender;
import dev.evenstep.transport.PacketCipher;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * A direct path to one other member. Each packet of input repeats the latest few cells and stands alone, so nothing is acknowledged:
 * whatever is lost here still comes through the room.
 */
final class PeerConnection {
    private static final long TIMEOUT = 600 * Nanos.MILLI;
    private static final long RETRY = Nanos.SECOND;
    private static final int UNUSED = -1;

    /** How much slower than the way through the room it may seem, and be taken up. The room adds a wait of its own. */
    private static final double ADOPT_MARGIN_MILLIS = 2;

    /** A path in use is left only when it is clearly slower, so that jitter does not switch it on and off. */
    private static final double KEEP_MARGIN_MILLIS = 15;

    private final int memberId;
    private final DatagramLink link;
    private final HolePuncher puncher;

    /** The other member's seats, while input is of use to both. */
    private List<Integer> seats = List.of();

    /** The other member's round trip to the room. */
    private int pingMillis;

    private long answeredAt = Long.MIN_VALUE / 2;
    private boolean used;
    private long sentAt;
    private int reportedMillis = UNUSED;

    PeerConnection(PeerIntroduction introduction, ClientIoDriver driver) {
        memberId = introduction.member();
        PacketCipher.Factory ciphers = driver.datagrams().orElseThrow().ciphers();
        link = DatagramLink.toPeer(introduction, ciphers, (rtt, halfway, peerNanos) -> answeredAt = halfway + rtt / 2);
        Stream<UdpEndpoint> endpoints = introduction.endpoints().stream().distinct();
        List<DatagramSender> candidates =
                endpoints.flatMap(to -> driver.pathTo(to).stream()).toList();
        puncher = new HolePuncher(link, driver.token(), candidates);
    }

    int memberId() {
        return memberId;
    }

    void follow(List<Integer> seats, int pingMillis) {
        this.seats = seats;
        this.pingMillis = pingMillis;
    }

    /** Whether it is open, and quicker than the room. */
    boolean isUsed() {
        return used;
    }

    double rttMillis() {
        return link.roundTrip().nanos() / Nanos.MILLI;
    }

    private boolean isOpen(long now) {
        return link.hasPath() && now - answeredAt < TIMEOUT;
    }

    /** Sends a few rounds of probes, if it is not open and the {@code budget} allows. */
    void punch(TokenBucket budget, long now) {
        if (!isOpen(now) && budget.tryConsume(1, 2 * PeerConnections.MAX_SEATS, 0.1, now)) {
            puncher.start();
        }
    }

    /** Returns whether the datagram was an authentic and fresh one of this path. */
    boolean receive(DatagramSender from, byte[] datagram, int length, PeerConnections.Listener listener, long now) {
        ByteReader in = link.open(from, datagram, length, now);
        try {
            if (in != null && in.remaining() > 0) {
                int matchId = in.varint();
                if (matchId != HolePunchProbe.MARKER) {
                    listener.onPeerInput(matchId, seats, in);
                } else if (puncher.receive(from, HolePunchProbe.read(in), !isOpen(now))) {
                    answeredAt = now;
                }
            }
        } catch (MalformedException e) {
            // It counts as lost.
        }
        return in != null;
    }

    /** Keeps the path open and measured, and tells the room when its round trip has changed. */
    void update(double ownPingMillis, ControlChannel room, long now) {
        boolean open = isOpen(now);
        double limit = ownPingMillis + pingMillis + (used ? KEEP_MARGIN_MILLIS : ADOPT_MARGIN_MILLIS);
        used = open && !seats.isEmpty() && rttMillis() > 0 && rttMillis() <= limit;
        if (!open) {
            puncher.probe(now);
        }
        if (now - sentAt >= (open ? TIMEOUT / 6 : RETRY)) {
            link.begin(now);
            send(now);
        }
        int millis = used ? (int) rttMillis() : UNUSED;
        if (used == (reportedMillis == UNUSED) || Math.abs(millis - reportedMillis) > 5 + reportedMillis / 4) {
            reportedMillis = millis;
            room.send(new PeerRoundTrip(memberId, used ? OptionalInt.of(millis) : OptionalInt.empty()));
        }
    }

    void sendInput(int matchId, LocalInput<?> input, long now) {
        if (used && input.isPresent()) {
            input.writeLatest(link.begin(now), matchId);
            send(now);
        }
    }

    private void send(long now) {
        link.send();
        sentAt = now;
    }
}
