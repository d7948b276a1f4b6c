package dev.evenstep.net;

import dev.evenstep.Refusal.Reason;
import dev.evenstep.Stats;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What outlives a guest's connections: its loop, its UDP socket, and the key and address at which it found the host. */
final class Uplink {
    final Loop loop = new Loop("evenstep-guest");
    final BadLink up;
    final BadLink down;

    private final Network network;
    private final Mailbox mailbox;
    private Invite invite;
    private volatile @Nullable Route route;

    private record Route(UdpSocket socket, InetSocketAddress host) {}

    /** A redial found that the room is no longer where it was. */
    static final class RoomGone extends Exception {
        RoomGone(String message, RefusedException cause) {
            super(message, cause);
        }
    }

    Uplink(Invite invite, Network network, Mailbox mailbox) {
        this.invite = invite;
        this.network = network;
        this.mailbox = mailbox;
        up = new BadLink(loop, network.impairment);
        down = new BadLink(loop, network.impairment);
    }

    /** Opens a stream, and sends datagrams the same way from then on. It blocks, and is for one thread. */
    ControlStream connect(ControlStream.Receiver receiver)
            throws RefusedException, RoomGone, IOException, InterruptedException {
        Route last = route;
        var dial = new Dial(loop, invite, network);
        try {
            ControlStream stream = dial.open(receiver);
            invite = new Invite(invite.host(), invite.port(), invite.code(), Optional.of(dial.pin()));
            route = new Route(last == null ? bind(stream) : last.socket(), stream.peer);
            return stream;
        } catch (RefusedException e) {
            if (last != null && e.refusal().reason() == Reason.WRONG_KEY) {
                throw new RoomGone(
                        "The connection to " + invite.address()
                                + " broke, and a host with another key answers there now.",
                        e);
            } else if (last != null && dial.wasRefusedBy(last.host().getAddress())) {
                throw new RoomGone(
                        "The connection to " + invite.address() + " broke, and the host is no longer running.", e);
            }
            throw e;
        }
    }

    // Not connected to the host, which may answer from another of its addresses, as this machine may change its own.
    private UdpSocket bind(ControlStream stream) throws IOException {
        var local = new InetSocketAddress(stream.peer.getAddress().isLoopbackAddress() ? stream.ownAddress : null, 0);
        return new UdpSocket(loop, local, (from, bytes) -> down.datagram(() -> mailbox.datagram(bytes)));
    }

    /** Any thread may call it. It keeps {@code datagram}. */
    void send(byte[] datagram) {
        Route open = route;
        if (open != null) {
            up.datagram(() -> open.socket().send(datagram, open.host()));
        }
    }

    Stats.Traffic traffic() {
        Route open = route;
        return open == null ? Stats.Traffic.NONE : open.socket().traffic();
    }

    void close() {
        loop.stop();
        loop.awaitStop();
    }
}
