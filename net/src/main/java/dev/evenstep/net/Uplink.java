package dev.evenstep.net;

import dev.evenstep.Refusal.Reason;
import dev.evenstep.Stats;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.Loop;
import dev.evenstep.net.port.Mailbox;
import dev.evenstep.net.port.UdpSocket;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** What outlives a guest's connections: its UDP socket, and the key and address at which it found the host. */
final class Uplink {
    final Loop loop;
    final BadLink up;
    final BadLink down;

    private final Network network;
    private final Mailbox mailbox;
    private ServerAddress server;
    private volatile @Nullable Route route;

    private record Route(UdpSocket socket, InetSocketAddress host) {}

    /** A redial found that the room is no longer where it was. */
    static final class RoomGone extends Exception {
        RoomGone(String message, RefusedException cause) {
            super(message, cause);
        }
    }

    Uplink(Loop loop, ServerAddress server, Network network, Mailbox mailbox) {
        this.loop = loop;
        this.server = server;
        this.network = network;
        this.mailbox = mailbox;
        up = new BadLink(loop, network.impairment);
        down = new BadLink(loop, network.impairment);
    }

    /** Opens a stream, and sends datagrams the same way from then on. It blocks, and is for one thread. */
    ControlStream connect(ControlStream.Receiver receiver)
            throws RefusedException, RoomGone, IOException, InterruptedException {
        Route last = route;
        var dial = new Dial(loop, server, network);
        try {
            ControlStream stream = dial.open(receiver);
            server = server.withPin(dial.pin());
            route = new Route(last == null ? bind(stream) : last.socket(), stream.peer);
            return stream;
        } catch (RefusedException e) {
            if (last != null && e.refusal().reason() == Reason.WRONG_KEY) {
                throw new RoomGone(
                        "The connection to " + server.address()
                                + " broke, and a host with another key answers there now.",
                        e);
            } else if (last != null && dial.wasRefusedBy(last.host().getAddress())) {
                throw new RoomGone(
                        "The connection to " + server.address() + " broke, and the host is no longer running.", e);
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
}
