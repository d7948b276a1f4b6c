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
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.address.Address;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.store.InstallationId;
import dev.evenstep.net.store.ReportFolder;
import dev.evenstep.net.store.SeatToken;
import dev.evenstep.net.trust.AesGcmPacketCipher;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.SuccessorOffer;
import dev.evenstep.protocol.UdpEndpoint;
import dev.evenstep.transport.ClientIoDriver;
import dev.evenstep.transport.DatagramSender;
import dev.evenstep.transport.ReceiveQueue;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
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
    private final SuccessorListener successor;
    private final ReceiveQueue received = new ReceiveQueue(ProcessClock::now);
    private CompletableFuture<?> tasks = CompletableFuture.completedFuture(null);
    private volatile @Nullable GuestSocket socket;
    private @Nullable GuestConnection latest;
    private boolean admitted;

    /** The stream of the latest connection, if that is to the room's backup and has been opened. */
    private AtomicReference<GuestSocket.@Nullable Opened> atBackup = new AtomicReference<>();

    private @Nullable FutureTask<?> preconnecting;
    private Optional<ServerAddress> preconnectingTo = Optional.empty();

    /** Null until it has been asked to stand by. */
    private @Nullable CompletableFuture<Optional<SuccessorOffer>> offer;

    /** It releases {@code token} and {@code threads} when it is closed. */
    GuestDriver(
            Invite invite,
            Options options,
            Network network,
            SeatToken token,
            GuestThreads threads,
            GuestObserver observer,
            SuccessorListener successor) {
        this.successor = successor;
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
    public static GuestDriver of(Invite invite, Options options, Network network, SuccessorListener successor) {
        var token = new SeatToken(invite, network.home(), !options.seats().isEmpty());
        return new GuestDriver(invite, options, network, token, GuestThreads.own(), GuestObserver.NONE, successor);
    }

    /** For a hosting player, with that {@code token}, whose room has gone on at {@code invite} while it was cut off. */
    public static GuestDriver ofFormerHost(Invite invite, Bytes token, Options options, Network network) {
        var seat = new SeatToken(invite, network.home(), token);
        return new GuestDriver(
                invite, options, network, seat, GuestThreads.own(), GuestObserver.NONE, SuccessorListener.NONE);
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
        boolean member = admitted;
        return dial(
                redirects.current(),
                (open, receiver) -> member ? open.connect(receiver, true) : connectFirst(open, receiver),
                opened -> reached(opened.dial()));
    }

    private ControlChannel dial(
            ServerAddress to,
            GuestConnection.Connector connector,
            Function<GuestSocket.Opened, Credentials> onReached) {
        ReceiveQueue.Slot slot = received.open();
        Optional.ofNullable(latest).ifPresent(GuestConnection::drop);
        if (!preconnectingTo.equals(Optional.of(to))) {
            stopPreconnecting();
        }
        atBackup = new AtomicReference<>();
        latest = new GuestConnection(Address.of(to), slot, this::socket, connector, onReached);
        enqueue(latest.dialling());
        return latest;
    }

    /** If the invite's host is gone, a member's new process looks for the room where its last one knew that it would go. */
    private GuestSocket.Opened connectFirst(GuestSocket open, Receiver receiver)
            throws RefusedException, GuestSocket.RoomGone, IOException, InterruptedException {
        var later = new LaterHosts(redirects, token.laterHosts());
        while (true) {
            try {
                ServerAddress server = redirects.current();
                GuestSocket.Opened opened = open.connect(receiver, false);
                if (later.isInUse()) {
                    toShare.roomMoved();
                    shareTokenWith(server.invite(invite.code()));
                }
                return opened;
            } catch (RefusedException e) {
                later.onFailed(e);
            }
        }
    }

    @Override
    public void onBackupNamed(String address) {
        RedirectTracker.parse(address).ifPresent(backup -> enqueue(() -> token.addLaterHost(backup.toString())));
    }

    @Override
    public Optional<ControlChannel> dialBackup(String address) {
        return RedirectTracker.parse(address).map(backup -> {
            var opened = new AtomicReference<GuestSocket.@Nullable Opened>();
            ControlChannel channel =
                    dial(backup, (open, receiver) -> open.connectToBackup(backup, receiver), reached -> {
                        opened.set(reached);
                        return Credentials.NONE;
                    });
            atBackup = opened;
            return channel;
        });
    }

    /** For the dialling thread, once the backup has let this member in. */
    private void moveTo(GuestSocket.Opened backup) {
        try {
            socket().sendDatagramsAlong(backup);
        } catch (IOException | InterruptedException e) {
            // Its datagrams go over the stream, as they do wherever UDP does not pass.
        }
        shareTokenWith(backup.dial().verified().invite(invite.code()));
        toShare.roomMoved();
        reached(backup.dial());
    }

    @Override
    public void preconnect(String address) {
        stopPreconnecting();
        preconnectingTo = RedirectTracker.parse(address);
        preconnectingTo.ifPresent(server -> {
            // If it fails, the dial after the redirection says why.
            preconnecting = new FutureTask<>(() -> {
                socket().preconnect(server);
                return true;
            });
            enqueue(preconnecting);
        });
    }

    private void stopPreconnecting() {
        Optional.ofNullable(preconnecting).ifPresent(task -> task.cancel(true));
    }

    @Override
    public Optional<SuccessorOffer> standBy(int memberId) {
        if (offer == null) {
            var listening = new CompletableFuture<Optional<SuccessorOffer>>();
            enqueue(() -> listening.complete(successor.listen(memberId, socket().ownAddress())));
            offer = listening;
        }
        return offer.getNow(Optional.empty());
    }

    /** For the dialling thread. Returns what a Hello shows the host. */
    private Credentials reached(ConnectAttempt dial) {
        token.store();
        toShare.reached(dial.verified(), dial.pin());
        if (!dial.verified().location().equals(invite.server().location())) {
            token.addLaterHost(dial.verified().toString());
        }

        List<Bytes> ids = token.isKept() ? InstallationId.forRoom(network.home(), invite, dial.pin()) : List.of();
        return new Credentials(invite.secret().orElse(""), ticket.ticketFor(dial), ids);
    }

    @Override
    public void admitted() {
        admitted = true;
        redirects.onAdmitted();
        Optional.ofNullable(atBackup.getAndSet(null)).ifPresent(backup -> enqueue(() -> moveTo(backup)));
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
            shareTokenWith(there);
        }
    }

    private void shareTokenWith(Invite there) {
        token.share(there);
        token.share(there.at(there.server().withoutKey()));
    }

    @Override
    public void close() {
        Optional<GuestConnection> last = Optional.ofNullable(latest);
        last.ifPresent(GuestConnection::close);
        stopPreconnecting();
        enqueue(() -> {
            token.release(admitted, last.isPresent() && last.get().awaitParting(goodbyeTime()));
            successor.close();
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
