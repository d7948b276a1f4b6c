package dev.evenstep.client;

import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.PeerIntroduction;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.TokenBucket;
import dev.evenstep.transport.DatagramLink;
import dev.evenstep.transport.DatagramPath;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** A member's direct paths. Other members are not trusted: nothing that comes by one can do more than cause a rollback. */
final class PeerConnections {
    /** Takes a payload of cells after its first field, which names the match. */
    @FunctionalInterface
    interface Listener {
        void cells(int match, int heldSeats, ByteReader in) throws MalformedException;
    }

    private final List<PeerConnection> all = new ArrayList<>();
    /** Probes go wherever the room says, and a player may be running that. */
    private final TokenBucket punches = new TokenBucket();

    private final Transport transport;
    private final Listener listener;
    private boolean useful;

    PeerConnections(Transport transport, Listener listener) {
        this.transport = transport;
        this.listener = listener;
    }

    /** Replaces any earlier path to that member. Call {@link #follow} next. */
    void open(PeerIntroduction introduction, long now) {
        all.removeIf(peer -> peer.member == introduction.member());
        all.add(new PeerConnection(introduction, transport));
        punch(all.get(all.size() - 1), now);
    }

    /** Tries again where no path is open. The other end must do so at about the same time. */
    void retry(long now) {
        all.stream().filter(peer -> !peer.isOpen(now)).forEach(peer -> punch(peer, now));
    }

    private void punch(PeerConnection peer, long now) {
        if (punches.tryConsume(1, 2 * Limits.LOG_SEATS, 0.1, now)) {
            peer.punch.start();
        }
    }

    /** Whether this member has a seat in a rollback room. */
    boolean isUseful() {
        return useful;
    }

    void follow(Lobby lobby, int self) {
        useful = lobby.rules().mode() == Mode.ROLLBACK
                && lobby.member(self).filter(me -> !me.isSpectator()).isPresent();
        all.removeIf(peer -> lobby.member(peer.member).isEmpty());
        for (PeerConnection peer : all) {
            Lobby.Member other = lobby.member(peer.member).orElseThrow();
            peer.seats = useful ? InputLog.mask(other.seats()) : 0;
            peer.pingMillis = other.pingMillis();
        }
    }

    void update(DatagramLink toRoom, ControlChannel room, long now) {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).update(toRoom.roundTrip().nanos() / Nanos.MILLI, room, now);
        }
    }

    /** Returns whether the datagram was authentic and fresh. */
    boolean receive(DatagramPath from, byte[] datagram, int length, long now) {
        for (int i = 0; i < all.size(); i++) {
            PeerConnection peer = all.get(i);
            ByteReader in = peer.link.open(from, datagram, length, now);
            if (in != null) {
                read(peer, from, in, now);
                return true;
            }
        }
        return false;
    }

    private void read(PeerConnection peer, DatagramPath from, ByteReader in, long now) {
        try {
            int match = in.remaining() == 0 ? -1 : in.varint();
            if (match == 0) {
                peer.probed(from, in, now);
            } else if (match > 0) {
                listener.cells(match, peer.seats, in);
            }
        } catch (MalformedException e) {
            // It counts as lost.
        }
    }

    /** Sends the latest of {@code input} on each path that is in use. */
    void send(int match, LocalInput<?> input, long now) {
        for (int i = 0; i < all.size() && input.mask() != 0; i++) {
            PeerConnection peer = all.get(i);
            if (peer.isUsed()) {
                input.writeLatest(peer.link.begin(now).varint(match));
                peer.send(now);
            }
        }
    }

    boolean isAnyUsed() {
        return all.stream().anyMatch(PeerConnection::isUsed);
    }

    /** The round trip to {@code member}, if a path to it is in use. */
    OptionalDouble rttMillis(int member) {
        return all.stream()
                .filter(peer -> peer.member == member && peer.isUsed())
                .mapToDouble(PeerConnection::rttMillis)
                .findFirst();
    }
}
