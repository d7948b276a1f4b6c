package dev.evenstep.net.connect;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Options;
import dev.evenstep.Stats;
import dev.evenstep.client.Client;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.address.Address;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.store.InstallationId;
import dev.evenstep.net.store.ReportFolder;
import dev.evenstep.net.store.SeatToken;
import dev.evenstep.net.trust.AesGcmPacketCipher;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.UdpEndpoint;
import dev.evenstep.transport.ClientIoDriver;
import dev.evenstep.transport.DatagramSender;
import dev.evenstep.transport.ReceiveQueue;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Drives a client whose room is in another process, over TLS and UDP. It makes one {@link GuestConnection} after another. */
public final class GuestDriver implements ClientIoDriver {
    private final Invite invite;
    private final Options options;
    private final Network network;
    private final SeatToken token;
    private final GuestThreads threads;
    private final GuestObserver observer;
    private final RedirectTracker redirects;
    private final SharedInvite toShare;
    private final TicketScope ticket;
    private final ReceiveQueue received = new ReceiveQueue(ProcessClock::now);
    private CompletableFuture<?> tasks = CompletableFuture.completedFuture(null);
    private volatile @Nullable GuestSocket socket;
    private @Nullable GuestConnection latest;
    private boolean admitted;

    /** It releases {@code token} and {@code threads} when it is closed. */
    GuestDriver(
            Invite invite,
            Options options,
            Network network,
            SeatToken token,
            GuestThreads threads,
            GuestObserver observer) {
        this.invite = invite;
        this.options = options.copy();
        this.network = network;
        this.token = token;
        this.threads = threads;
        this.observer = observer;
        toShare = new SharedInvite(invite);
        redirects = new RedirectTracker(invite.server());
        ticket = new TicketScope(options.ticket(), network);
    }

    /** With threads of its own, and a token that outlives the process. */
    public static GuestDriver of(Invite invite, Options options, Network network) {
        var token = new SeatToken(invite, network.home(), !options.seats().isEmpty());
        return new GuestDriver(invite, options, network, token, GuestThreads.own(), GuestObserver.NONE);
    }

    /** Makes the one client of this driver, which dials at once. */
    public <G extends Game> Client<G> newClient(GameType<G> type, Controls<? super G> controls) {
        try {
            return new Client<>(type, invite.code(), controls, options, this, observer);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public List<Invite> invites() {
        return List.of(toShare.get());
    }

    /** For the dialling thread. */
    private GuestSocket socket() {
        if (socket == null) {
            socket = new GuestSocket(threads.loop().get(), redirects, network, received, options.direct());
        }
        return socket;
    }

    /** Runs {@code task} after those before it, even on threads that are shared. */
    private void enqueue(Runnable task) {
        tasks = tasks.thenRunAsync(task, threads.dialler());
    }

    @Override
    public ControlChannel dial() {
        ReceiveQueue.Slot slot = received.open();
        Optional.ofNullable(latest).ifPresent(GuestConnection::drop);
        latest = new GuestConnection(Address.of(redirects.current()), slot, this::socket, this::reached, admitted);
        enqueue(latest.dialling());
        return latest;
    }

    /** For the dialling thread. Returns what a Hello shows the host. */
    private Credentials reached(ConnectAttempt dial) {
        token.store();
        toShare.reached(dial.verified(), dial.pin());

        List<Bytes> ids = token.isKept() ? InstallationId.forRoom(network.home(), invite, dial.pin()) : List.of();
        return new Credentials(invite.secret().orElse(""), ticket.ticketFor(dial), ids);
    }

    @Override
    public void admitted() {
        admitted = true;
        redirects.onAdmitted();
    }

    @Override
    public void inviteSecret(String secret) throws MalformedException {
        try {
            toShare.secret(secret);
        } catch (IllegalArgumentException e) {
            throw new MalformedException("a secret that no invite can hold");
        }
    }

    @Override
    public void redirect(Redirect redirect) throws MalformedException {
        Invite there = redirects.follow(redirect).invite(invite.code());
        if (admitted) {
            toShare.roomMoved();
        }
        if (!admitted && token.inherit(there)) {
            // A token that was found under that server's key is no business of the server that the user gave.
            redirects.forgetGiven();
        } else {
            token.share(there);
            token.share(there.at(there.server().withoutKey()));
        }
    }

    @Override
    public void close() {
        Optional<GuestConnection> last = Optional.ofNullable(latest);
        last.ifPresent(GuestConnection::close);
        enqueue(() -> {
            token.release(admitted, last.isPresent() && last.get().awaitParting(goodbyeTime()));
            threads.release().run();
        });
    }

    @Override
    public void awaitClosed() {
        threads.awaitRelease().accept(goodbyeTime().plus(ControlStream.LINGER));
    }

    private Duration goodbyeTime() {
        return ControlStream.LINGER.plus(network.impairment().delay());
    }

    @Override
    public Bytes token() {
        return token.bytes();
    }

    @Override
    public Optional<String> saveReport(String name, Bytes content) {
        return new ReportFolder(network.home()).save(name, content);
    }

    /** Nothing is sent on the path before the room's welcome, by when there is a socket. */
    @Override
    public Optional<Datagrams> datagrams() {
        DatagramSender toRoom = (datagram, length) -> requireNonNull(socket).send(datagram, length);
        return Optional.of(new Datagrams(toRoom, AesGcmPacketCipher::new));
    }

    @Override
    public List<UdpEndpoint> endpoints() {
        return requireNonNull(socket).endpoints();
    }

    @Override
    public Optional<DatagramSender> pathTo(UdpEndpoint endpoint) {
        return requireNonNull(socket).pathTo(endpoint);
    }

    @Override
    public long poll(Inbox inbox) {
        return received.poll(observer.before(inbox));
    }

    @Override
    public long now() {
        return received.now();
    }

    @Override
    public Stats.Traffic traffic() {
        GuestSocket open = socket;
        return open == null ? Stats.Traffic.NONE : open.traffic();
    }
}
