package dev.evenstep.net.connect;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Limits;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.address.Address;
import dev.evenstep.net.address.DestinationAddressPolicy;
import dev.evenstep.net.netty.CloseOnError;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.FailureText;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.Threads;
import dev.evenstep.net.netty.Tls;
import dev.evenstep.net.netty.UpgradeHeaders;
import dev.evenstep.net.trust.HostTrustManager;
import dev.evenstep.net.trust.KeyPin;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshaker;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshaker13;
import io.netty.handler.codec.http.websocketx.WebSocketVersion;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** One attempt to open a control stream to a host: the name, TCP, TLS, the key, and the WebSocket, in that order. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which fails the attempt.
public final class ConnectAttempt {
    private static final int RESPONSE_BYTES = 8 << 10;

    // Well under the minute after which many proxies close a silent connection.

    private final IoLoop loop;
    private final ServerAddress server;
    private final Address address;
    private final HostTrustManager trust;
    private final SslContext tls;
    private final Duration timeout;
    private final long deadline;
    private final HappyEyeballs happyEyeballs;
    private final Optional<InetAddress> sentBy;

    private String pin = "";
    private volatile @Nullable InetAddress ownAddress;
    private volatile HttpHeaders greeting = EmptyHttpHeaders.INSTANCE;

    /**
     * Starts the time limit. It reads files, and its methods block, so it is not for the loop's or a game's thread.
     *
     * @param sentBy the machine of the server that has named this address, which limits where it may lead
     */
    public ConnectAttempt(IoLoop loop, ServerAddress server, Network network, Optional<InetAddress> sentBy)
            throws RefusedException {
        this.loop = loop;
        this.server = server;
        this.sentBy = sentBy;
        address = Address.of(server);
        happyEyeballs = new HappyEyeballs(loop, address.port());
        try {
            Optional<ServerAddress> ticketsServer = network.ticket().map(Network.Ticket::server);
            boolean ticketNeedsAuthorities =
                    ticketsServer.filter(named -> named.pin().isEmpty()).isPresent();
            trust = new HostTrustManager(network, server.pin().isEmpty() || ticketNeedsAuthorities);
            tls = Tls.build(SslContextBuilder.forClient().trustManager(trust).endpointIdentificationAlgorithm("HTTPS"));
        } catch (GeneralSecurityException | SSLException e) {
            throw new RefusedException(Reason.WRONG_KEY, "The trust store cannot be used: " + FailureText.of(e) + ".");
        }
        timeout = network.timeout();
        deadline = ProcessClock.now() + timeout.toNanos();
    }

    /** Returns a stream to a host whose key is accepted. {@code receiver} hears nothing of a failed attempt. */
    public ControlStream open(Receiver receiver) throws RefusedException, InterruptedException {
        var candidates = new ArrayList<>(List.of(resolve(address.host())));
        sentBy.ifPresent(sender -> candidates.removeIf(to -> !DestinationAddressPolicy.mayRedirect(sender, to)));
        if (candidates.isEmpty()) {
            throw unreachable("The server sent this client on to " + address
                    + ", which is a private address. Tell its operator.");
        }
        Upgrade upgrade = connect(candidates, receiver);

        Channel channel = upgrade.channel;
        try {
            ownAddress = upgrade.own;
            await(upgrade.secured.handshakeFuture());
            SSLSession session = upgrade.secured.engine().getSession();
            pin = KeyPin.of(session.getPeerCertificates()[0].getPublicKey());
            trust.check(server, pin);
            loop.execute(upgrade::request);
            return await(upgrade.stream);
        } catch (ExecutionException | SSLException e) {
            CloseOnError.cut(channel);
            throw unreachable("What answers at " + server.location()
                    + " is not an Evenstep host, or is too busy. Check the address and the port.");
        } catch (RefusedException | InterruptedException e) {
            CloseOnError.cut(channel);
            throw e;
        }
    }

    boolean hasConnected() {
        return ownAddress != null;
    }

    /** This machine's address on the way to the host, once TCP has connected. */
    InetAddress ownAddress() {
        return requireNonNull(ownAddress);
    }

    /** The key that the host showed, once {@link #open} has succeeded. */
    String pin() {
        return pin;
    }

    /**
     * The address that was dialled, at which from now on only this host is accepted: by its authority if one vouched for it,
     * which outlasts a renewal of its key, and otherwise by its pin.
     */
    public ServerAddress verified() {
        return server.pin().isEmpty() && trust.isVouchedFor() ? server.withAuthority() : server.withPin(pin);
    }

    /** Whether the host has proved to be {@code meant}, which it may have been dialled as in other words. */
    boolean hasReached(ServerAddress meant) {
        if (meant.pin().isEmpty() && !meant.location().equals(server.location())) {
            return false;
        }
        try {
            trust.check(meant, pin);
            return true;
        } catch (RefusedException e) {
            return false;
        }
    }

    boolean wantsTicket() {
        return greeting.contains(UpgradeHeaders.TICKET);
    }

    /** Where datagrams go: to the stream's {@code peer}, unless the host names another place that it may send this machine to. */
    InetSocketAddress datagramAddress(InetSocketAddress peer) throws InterruptedException {
        String named = greeting.get(UpgradeHeaders.UDP, "");
        if (named.isEmpty()) {
            return peer;
        }
        try {
            Address udp = Address.parse(named.startsWith(":") ? "host" + named : named);
            InetAddress host = peer.getAddress();
            InetAddress machine = Stream.of(named.startsWith(":") ? new InetAddress[0] : resolve(udp.host()))
                    .filter(candidate -> DestinationAddressPolicy.mayBeNamedBy(host, candidate))
                    .min(Comparator.comparing(candidate -> candidate.getClass() != host.getClass()))
                    .orElse(host);
            return new InetSocketAddress(machine, udp.port());
        } catch (IllegalArgumentException | RefusedException e) {
            // Play goes over the stream, as it does wherever UDP does not pass.
            return peer;
        }
    }

    /** Whether {@code machine} answered that nothing listens on the port. */
    boolean wasRefusedBy(InetAddress machine) {
        return happyEyeballs.refusedBy().contains(machine);
    }

    /** Waits for as long as is left of the time limit. */
    <T> T await(Future<T> step) throws ExecutionException, InterruptedException, RefusedException {
        try {
            return step.get(deadline - ProcessClock.now(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw timedOut();
        }
    }

    // The system's resolver can be neither interrupted nor given a time limit, so it gets a thread to block.
    private InetAddress[] resolve(String host) throws RefusedException, InterruptedException {
        var lookup = new FutureTask<>(() -> InetAddress.getAllByName(host));
        Threads.daemon("evenstep-lookup", lookup).start();
        try {
            return await(lookup);
        } catch (ExecutionException e) {
            throw unreachable("The name " + host + " is unknown. Check its spelling and your connection.");
        }
    }

    // Only the winner speaks TLS, so no other address's certificate can count for it.
    private Upgrade connect(List<InetAddress> candidates, Receiver receiver)
            throws RefusedException, InterruptedException {
        Future<Upgrade> connected = happyEyeballs.start(candidates, channel -> new Upgrade(channel, receiver));
        try {
            return await(connected);
        } catch (ExecutionException e) {
            happyEyeballs.abandon();
            String unanswered = "There is no way to reach " + address + ". Check the address and your connection.";
            String refused = "Nothing is listening at " + address + ". Check the port, and that the host is running.";
            throw unreachable(happyEyeballs.refusedBy().isEmpty() ? unanswered : refused);
        } catch (RefusedException | InterruptedException e) {
            happyEyeballs.abandon();
            throw e;
        }
    }

    private RefusedException timedOut() {
        String time = timeout.toMillis() % 1000 == 0 ? timeout.toSeconds() + " s" : timeout.toMillis() + " ms";
        return unreachable("No answer from " + address + " within " + time
                + ". Check the address, and that the host's firewall and router let that port through.");
    }

    private static RefusedException unreachable(String message) {
        return new RefusedException(Reason.UNREACHABLE, message);
    }

    /** Makes the connection's one HTTP request, and takes its answer. */
    private final class Upgrade extends SimpleChannelInboundHandler<FullHttpResponse> {
        final CompletableFuture<ControlStream> stream = new CompletableFuture<>();
        final Channel channel;
        final SslHandler secured;
        final InetAddress own;
        final InetSocketAddress peer;

        private final Receiver receiver;
        private final URI uri = URI.create("wss://" + server.location() + ControlStream.PATH);
        private final WebSocketClientHandshaker handshaker = new WebSocketClientHandshaker13(
                uri, WebSocketVersion.V13, null, false, EmptyHttpHeaders.INSTANCE, Limits.MESSAGE_BYTES);

        Upgrade(Channel channel, Receiver receiver) {
            this.channel = channel;
            own = ((InetSocketAddress) channel.localAddress()).getAddress();
            peer = (InetSocketAddress) channel.remoteAddress();
            this.receiver = receiver;
            secured = Tls.untimed(tls.newHandler(channel.alloc(), address.host(), address.port()));
            channel.closeFuture().addListener(closed -> stream.completeExceptionally(new IOException("Closed.")));
            channel.pipeline().addFirst(secured, new HttpClientCodec(), new HttpObjectAggregator(RESPONSE_BYTES), this);
        }

        void request() {
            handshaker.handshake(channel);
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpResponse response) {
            handshaker.finishHandshake(channel, response);
            greeting = response.headers();
            ControlStream opened = ControlStream.open(context, peer, unused -> receiver);
            opened.keepAlive(ControlStream.QUIET);
            stream.complete(opened);
        }
    }
}
