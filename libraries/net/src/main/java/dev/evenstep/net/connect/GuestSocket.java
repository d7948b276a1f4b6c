package dev.evenstep.net.connect;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Refusal.Reason;
import dev.evenstep.Stats;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.address.Address;
import dev.evenstep.net.address.DestinationAddressPolicy;
import dev.evenstep.net.address.LanAddresses;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.DatagramSendQueue;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.UdpSocket;
import dev.evenstep.protocol.UdpEndpoint;
import dev.evenstep.transport.DatagramSender;
import dev.evenstep.transport.ReceiveQueue;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What outlives a guest's connections: its UDP socket, and the key and address at which it found the host. */
final class GuestSocket {
    private final IoLoop loop;
    private final ImpairedLink up;
    private final ImpairedLink down;

    private final Network network;
    private final ReceiveQueue received;
    private final boolean direct;
    private final DatagramSendQueue<InetSocketAddress> sendQueue;
    private final RedirectTracker redirects;
    private volatile @Nullable Route route;
    private volatile @Nullable ConnectAttempt latestAttempt;

    /** The dialling thread's. */
    private Optional<PreopenedStream> preopened = Optional.empty();

    /** Datagrams go to {@code host}. {@code machine} has the other end of the stream, and is the same unless that is a proxy. */
    private record Route(
            UdpSocket socket,
            InetAddress ownAddress,
            InetAddress machine,
            InetSocketAddress host,
            List<UdpEndpoint> own) {}

    /** An open stream, and the attempt that has learnt who is at its other end. */
    record Opened(ControlStream stream, ConnectAttempt dial) {}

    /** The way from this guest's socket to any address. */
    private record SocketPath(GuestSocket socket, InetSocketAddress to) implements DatagramSender {
        @Override
        public void send(byte[] datagram, int length) {
            socket.sendQueue.send(to, datagram, length);
        }

        @Override
        public Optional<UdpEndpoint> endpoint() {
            return Optional.of(UdpSocket.endpoint(to));
        }
    }

    /** A redial found that the room is no longer where it was. */
    static final class RoomGone extends Exception {
        RoomGone(String message, RefusedException cause) {
            super(message, cause);
        }
    }

    GuestSocket(IoLoop loop, RedirectTracker redirects, Network network, ReceiveQueue received, boolean direct) {
        this.direct = direct;
        this.loop = loop;
        this.redirects = redirects;
        this.network = network;
        this.received = received;
        up = new ImpairedLink(loop, network::impairment);
        down = new ImpairedLink(loop, network::impairment);
        sendQueue = new DatagramSendQueue<>(loop, this::transmit);
    }

    IoLoop loop() {
        return loop;
    }

    /** What goes to the host passes this. */
    ImpairedLink up() {
        return up;
    }

    ImpairedLink down() {
        return down;
    }

    /** Opens a stream, and sends datagrams the same way from then on. It blocks, and is for one thread. */
    Opened connect(Receiver receiver, boolean member)
            throws RefusedException, RoomGone, IOException, InterruptedException {
        RedirectTracker.Attempt attempt = redirects.next(member, traffic().receivedBytes());
        try {
            return connect(attempt.there(), member && attempt.hasRoom(), receiver);
        } catch (RoomGone gone) {
            try {
                return connect(attempt.ifGone().orElseThrow(() -> gone), false, receiver);
            } catch (RefusedException e) {
                gone.addSuppressed(e);
                throw gone;
            }
        }
    }

    private Opened connect(ServerAddress server, boolean hadRoom, Receiver receiver)
            throws RefusedException, RoomGone, IOException, InterruptedException {
        Optional<Opened> ready = preopened.flatMap(early -> early.claim(server, receiver));
        Opened opened = ready.isPresent() ? ready.get() : open(server, hadRoom, receiver);
        sendDatagramsAlong(opened);
        return opened;
    }

    private Opened open(ServerAddress server, boolean hadRoom, Receiver receiver)
            throws RefusedException, RoomGone, InterruptedException {
        ConnectAttempt dial = attempt(server);
        try {
            return new Opened(dial.open(receiver), dial);
        } catch (RefusedException e) {
            String broke = "The connection to " + Address.of(server) + " broke, and ";
            if (hadRoom && e.refusal().reason() == Reason.WRONG_KEY) {
                throw new RoomGone(broke + "a host with another key answers there now.", e);
            } else if (hadRoom && dial.wasRefusedBy(requireNonNull(route).machine())) {
                throw new RoomGone(broke + "the host is no longer running.", e);
            }
            throw e;
        }
    }

    private ConnectAttempt attempt(ServerAddress server) throws RefusedException {
        var attempt = new ConnectAttempt(loop, server, network, redirects.senderTo(server));
        latestAttempt = attempt;
        return attempt;
    }

    /** Whether TCP has connected in the latest attempt. */
    boolean hasReachedHost() {
        ConnectAttempt attempt = latestAttempt;
        return attempt != null && attempt.hasConnected();
    }

    /** Opens a stream to the room's backup. Datagrams go on as they did. */
    Opened connectToBackup(ServerAddress backup, Receiver receiver) throws RefusedException, InterruptedException {
        ConnectAttempt dial = attempt(backup);
        return new Opened(dial.open(receiver), dial);
    }

    /** Opens a stream that the next {@link #connect} to that server will use. */
    void preconnect(ServerAddress server) throws RefusedException, InterruptedException {
        preopened = Optional.of(new PreopenedStream(server, attempt(server)));
    }

    /** Takes the other end of the stream for the room's host. */
    void sendDatagramsAlong(Opened opened) throws IOException, InterruptedException {
        Route last = route;
        InetSocketAddress peer = opened.stream().peer();
        InetAddress own = opened.dial().ownAddress();
        redirects.reached(opened.dial().verified(), peer.getAddress());
        UdpSocket socket = last != null && reaches(last.socket(), own) ? last.socket() : bind(peer, own);
        List<UdpEndpoint> offered = direct ? own(socket, own) : List.of();
        route = new Route(socket, own, peer.getAddress(), opened.dial().datagramAddress(peer), offered);
        if (last != null && !last.socket().equals(socket)) {
            last.socket().close();
        }
    }

    /** This machine's address on the way to the host. */
    InetAddress ownAddress() {
        return requireNonNull(route).ownAddress();
    }

    /** A socket on loopback cannot follow a redirection to another address. */
    private static boolean reaches(UdpSocket socket, InetAddress own) {
        InetAddress bound = socket.local().getAddress();
        return !bound.isLoopbackAddress() || bound.equals(own);
    }

    // Not connected to the host, which may answer from another of its addresses, as this machine may change its own.
    private UdpSocket bind(InetSocketAddress peer, InetAddress own) throws IOException {
        var local = new InetSocketAddress(peer.getAddress().isLoopbackAddress() ? own : null, 0);
        return new UdpSocket(loop, local, this::arrived);
    }

    private void arrived(InetSocketAddress from, byte[] datagram) {
        if (down.isPerfect()) {
            received.datagram(new SocketPath(this, from), datagram);
        } else {
            down.datagram(() -> received.datagram(new SocketPath(this, from), datagram));
        }
    }

    /** The address that leads to the host comes first, and the machine's others after it. */
    private static List<UdpEndpoint> own(UdpSocket socket, InetAddress first) throws SocketException {
        InetSocketAddress local = socket.local();
        Stream<InetAddress> others =
                LanAddresses.of(local.getAddress()).stream().filter(other -> !other.isLoopbackAddress());
        return Stream.concat(Stream.of(first), others)
                .map(address -> UdpSocket.endpoint(new InetSocketAddress(address, local.getPort())))
                .distinct()
                .limit(UdpEndpoint.MAX_OFFERED)
                .toList();
    }

    List<UdpEndpoint> endpoints() {
        return requireNonNull(route).own();
    }

    /** Another member names these, so a group, or this machine's own services behind loopback, are out of bounds. */
    Optional<DatagramSender> pathTo(UdpEndpoint endpoint) {
        try {
            InetAddress address = InetAddress.getByAddress(endpoint.address().toArray());
            return DestinationAddressPolicy.isUnicastNear(requireNonNull(route).machine(), address)
                    ? Optional.of(new SocketPath(this, new InetSocketAddress(address, endpoint.port())))
                    : Optional.empty();
        } catch (UnknownHostException e) {
            throw new IllegalStateException("An endpoint has an address of a valid length.", e);
        }
    }

    /** Sends to the host. Any thread may call it. */
    void send(byte[] datagram, int length) {
        Route open = route;
        if (open != null && loop.isCurrent()) {
            transmit(open.host(), datagram, length);
        } else if (open != null) {
            sendQueue.send(open.host(), datagram, length);
        }
    }

    private void transmit(InetSocketAddress to, byte[] datagram, int length) {
        if (up.isPerfect()) {
            requireNonNull(route).socket().send(datagram, length, to);
        } else {
            byte[] copy = Arrays.copyOf(datagram, length);
            up.datagram(() -> requireNonNull(route).socket().send(copy, length, to));
        }
    }

    Stats.Traffic traffic() {
        Route open = route;
        return open == null ? Stats.Traffic.NONE : open.socket().traffic();
    }
}
