package dev.evenstep.net;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Stats;
import dev.evenstep.client.Client;
import dev.evenstep.client.Transport;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.GuestObserver;
import dev.evenstep.net.port.ReceiveQueue;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.UdpEndpoint;
import dev.evenstep.transport.DatagramPath;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Joins a client to a room in another process. It makes one {@link GuestConnection} after another. */
final class GuestTransport implements Transport {
    private final Invite invite;
    private final Network network;
    private final SeatToken token;
    private final RedirectTracker redirects;
    private final SharedInvite toShare;
    private final ReceiveQueue receiveQueue = new ReceiveQueue();
    private final GuestThreads threads;
    private final DatagramPath path = this::sendDatagram;
    private CompletableFuture<?> tasks = CompletableFuture.completedFuture(null);
    private volatile @Nullable GuestSocket guestSocket;
    private @Nullable Dialled latest;
    private boolean admitted;
    private GuestObserver observer = GuestObserver.NONE;
    private volatile TicketScope ticket;
    private volatile boolean direct;

    private record Dialled(GuestConnection call, ControlChannel line) {}

    /** It releases {@code token} and {@code threads} when it is closed. */
    GuestTransport(Invite invite, Network network, SeatToken token, GuestThreads threads) {
        this.invite = invite;
        toShare = new SharedInvite(invite);
        this.network = network;
        this.token = token;
        this.threads = threads;
        redirects = new RedirectTracker(invite.server());
        ticket = new TicketScope("", network);
    }

    /** With threads of its own and a token that outlives the process. */
    static GuestTransport of(Invite invite, Options options, Network network) {
        SeatToken token = options.seats().isEmpty()
                ? SeatToken.ofSpectator(invite, network.home)
                : SeatToken.ofPlayer(invite, network.home);
        return new GuestTransport(invite, network, token, new GuestThreads.Own());
    }

    GuestTransport tapped(GuestObserver by) {
        observer = by;
        return this;
    }

    /** Makes the one client of this transport, which dials at once. */
    <G extends Game> Netplay<G> carry(GameType<G> type, Controls<? super G> controls, Options options) {
        direct = options.direct();
        ticket = new TicketScope(options.ticket(), network);
        try {
            return new Client<>(type, invite.code(), controls, options, this, observer);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    List<Invite> invites() {
        return List.of(toShare.get());
    }

    /** Blocks until the room has let the client in, without any update of that client, or has named another server. */
    Optional<ServerAddress> awaitAdmission() throws RefusedException {
        return requireNonNull(latest).call().awaitAdmission(network.timeout.multipliedBy(2));
    }

    private GuestSocket guestSocket() {
        GuestSocket made = guestSocket;
        if (made == null) {
            made = new GuestSocket(threads.loop(), redirects, network, receiveQueue, direct);
            guestSocket = made;
        }
        return made;
    }

    /** Runs {@code task} after those before it, even on threads that are shared. */
    private void enqueue(Runnable task) {
        tasks = tasks.thenRunAsync(task, threads);
    }

    @Override
    public ControlChannel dial() {
        var call = new GuestConnection(redirects.current().address(), receiveQueue.open());
        boolean member = admitted;
        if (latest != null) {
            latest.call().drop();
            latest.line().close();
        }
        var dialling = new FutureTask<>(() -> call.dial(this::guestSocket, this::reached, member), call);
        enqueue(dialling);
        latest = new Dialled(call, new ControlChannel() {
            @Override
            public void send(Message message) {
                if (message instanceof Hello hello) {
                    call.post(hello);
                } else {
                    ControlChannel.super.send(message);
                }
            }

            @Override
            public void send(byte[] message) {
                call.post(message);
            }

            @Override
            public void close() {
                call.hangUp();
                dialling.cancel(true);
            }
        });
        return latest.line();
    }

    /** For the dialling thread, before anything is sent to a host whose key has been accepted. Returns what a Hello shows it. */
    private Credentials reached(ConnectAttempt dial) {
        token.store();
        toShare.reached(dial.verified(), dial.pin());
        return new Credentials(
                invite.secret().orElse(""),
                ticket.ticketFor(dial),
                token.isKept() ? InstallationId.forRoom(network.home, invite, dial.pin()) : List.of());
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
    public void redirect(Redirect to) throws MalformedException {
        redirect(ServerAddress.of(to));
    }

    /** Goes on where {@code earlier} was redirected. A server on the internet cannot send this one to a private address either. */
    GuestTransport redirectedBy(GuestTransport earlier, ServerAddress to) {
        redirects.answeredBy(earlier.redirects.firstMachine());
        redirect(to);
        return this;
    }

    private void redirect(ServerAddress to) {
        Invite there = to.invite(invite.code());
        if (admitted) {
            toShare.roomMoved();
        }
        // A token that was found under that server's key is no business of the server that the user gave.
        boolean inherited = !admitted && token.inherit(there);
        if (!inherited) {
            token.share(there);
            token.share(there.at(to.withoutKey()));
        }
        redirects.redirect(to, inherited);
    }

    @Override
    public void close() {
        Dialled last = latest;
        if (last != null) {
            last.line().close();
        }
        enqueue(() -> {
            token.release(admitted, last != null && last.call().awaitParting(goodbyeTime()));
            threads.release();
        });
    }

    @Override
    public void awaitClosed() {
        threads.awaitRelease(goodbyeTime().plus(ControlStream.LINGER));
    }

    private Duration goodbyeTime() {
        return ControlStream.LINGER.plus(network.impairment.get().delay());
    }

    private void sendDatagram(byte[] datagram, int length) {
        // The keys for datagrams come with the room's welcome.
        admitted = true;
        GuestSocket open = guestSocket;
        if (open != null) {
            open.send(datagram, length);
        }
    }

    @Override
    public Bytes token() {
        return token.bytes();
    }

    @Override
    public Optional<String> keep(String name, Bytes content) {
        return new ReportFolder(network.home).keep(name, content);
    }

    @Override
    public DatagramPath path() {
        return path;
    }

    @Override
    public List<UdpEndpoint> endpoints() {
        return requireNonNull(guestSocket).endpoints();
    }

    @Override
    public Optional<DatagramPath> pathTo(UdpEndpoint endpoint) {
        return requireNonNull(guestSocket).pathTo(endpoint);
    }

    @Override
    public long poll(Inbox inbox) {
        return receiveQueue.poll(observer.before(inbox));
    }

    @Override
    public Stats.Traffic traffic() {
        GuestSocket open = guestSocket;
        return open == null ? Stats.Traffic.NONE : open.traffic();
    }
}
