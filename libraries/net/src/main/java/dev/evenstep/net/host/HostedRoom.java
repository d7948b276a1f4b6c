package dev.evenstep.net.host;

import dev.evenstep.Controls;
import dev.evenstep.Delivery;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Stats;
import dev.evenstep.Text;
import dev.evenstep.Transport;
import dev.evenstep.client.Client;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.net.Home;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.address.LanAddresses;
import dev.evenstep.net.address.WebLink;
import dev.evenstep.net.connect.GuestDriver;
import dev.evenstep.net.lan.HostAdvertiser;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.DatagramSendQueue;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.UdpPort;
import dev.evenstep.net.trust.AesGcmPacketCipher;
import dev.evenstep.net.trust.RoomSecret;
import dev.evenstep.net.web.WebSite;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.room.HostRoomEnvironment;
import dev.evenstep.transport.ClientIoDriver;
import dev.evenstep.transport.DatagramSender;
import dev.evenstep.transport.ReceiveQueue;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A room in a player's process, with a thread and a port of its own. It lasts as long as that player stays. */
public final class HostedRoom implements PortListener.Service {

    /** What a host takes from its {@code Network}. */
    public record Settings(
            Home home,
            HostKey key,
            InetSocketAddress bind,
            Duration timeout,
            boolean upnp,
            boolean lan,
            Optional<WebSite> site,
            long heapBytes,
            Network network,
            Optional<PlayersBackup.Candidate> fallback) {}

    private final Settings settings;
    private final SecureRandom random = new SecureRandom();
    private final RoomCode code = RoomCode.random(random::nextLong);
    private final String secret = RoomSecret.random(random);
    private final MemoryBudget memory;
    private final Queue<IOException> recordingFailures = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Refusal> failure = new CompletableFuture<>();
    private final HostAdvertiser advertiser;
    private final PlayersBackup backup;
    private final PlayersRoom room;
    private final IoLoop loop;

    private final PortListener listener;
    private final List<Invite> invites = new ArrayList<>();
    private final List<String> webLinks = new ArrayList<>();

    /** {@code history} hears of each match on the room's thread. */
    public HostedRoom(GameType<?> type, Rules rules, Options options, Settings settings, HistoryListener history) {
        this.settings = settings;
        memory = new MemoryBudget(() -> MemoryBudget.Size.ofHost(settings.heapBytes()));
        advertiser = new HostAdvertiser(settings.upnp(), settings.lan());
        loop = new IoLoop("evenstep-room");
        backup = new PlayersBackup(loop, code, settings.network(), settings.fallback());
        var environment = HostRoomEnvironment.of(
                type, options, secret, memory.sharedAccount(), history, backup, recordingFailures::add);
        room = new PlayersRoom(loop, code, type.info(), rules, environment, backup, memory, this::fail);
        var limiter = new ConnectionLimiter(() -> PortListener.Bounds.ofHost(settings.timeout()), memory);
        listener = new PortListener(loop, limiter, ClientAddressResolver.DIRECT, this);
    }

    /** Seats the hosting player, and only then listens, so that the player is the room's owner. */
    public <G extends Game> Netplay<G> open(GameType<G> type, Controls<? super G> controls, Options options)
            throws IOException {
        try {
            var owner = new Client<>(type, code, controls, options, ownersDriver(options), HistoryListener.NONE);
            InetSocketAddress local = settings.bind();
            listener.useKey(settings.key());
            settings.site().ifPresent(listener::serve);
            int port = listener.bind(local, UdpPort.Plan.beside(local, List.of(loop)));
            Optional<String> pin = Optional.of(settings.key().pin());
            for (InetAddress address : LanAddresses.of(local.getAddress())) {
                var server = new ServerAddress(NetUtil.toAddressString(address), port, pin);
                invites.add(new Invite(server, code, Optional.of(secret)));
            }
            if (settings.site().isPresent()) {
                invites.forEach(invite -> webLinks.add(WebLink.of("http", invite)));
            }
            advertiser.start(local.getAddress(), invites.get(0), type.info().name(), options.name());
            loop.execute(room::start);
            return owner;
        } catch (IOException | RuntimeException e) {
            IoLoop.stopAll(List.of(loop));
            throw e;
        }
    }

    public List<Invite> invites() {
        return List.copyOf(invites);
    }

    public List<String> webLinks() {
        return List.copyOf(webLinks);
    }

    /** For any thread: why the fallback server does not have the room, if it does not. */
    public Optional<String> fallbackTrouble() {
        return backup.trouble();
    }

    MemoryBudget memory() {
        return memory;
    }

    public HostAdvertiser advertiser() {
        return advertiser;
    }

    /** The way in for guests that the game's own relay carries. */
    public Transport transport() {
        return new InProcessTransport(loop, stream -> new FirstMessageRouter(loop, stream, settings.timeout(), room));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Sending cannot fail.
    private ClientIoDriver ownersDriver(Options options) {
        var received = new ReceiveQueue(ProcessClock::now);
        Transport toRoom = incoming -> {
            // A room that has failed may be in no state to tell its owner.
            failure.thenAccept(why -> incoming.send(MessageCodec.encode(new Refused(why)), Delivery.RELIABLE));
            return new InProcessTransport(loop, channel -> room.runner().connect(channel, AuthResult.LOCAL))
                    .connect(incoming);
        };
        var local = new RoomOwnerDriver(toRoom, received, settings.home(), options.events(), recordingFailures) {
            @Override
            public Optional<Datagrams> datagrams() {
                var queue = new DatagramSendQueue<DatagramSender>(loop, room.runner()::datagram);
                DatagramSender back = received.inProcessPath();
                return Optional.of(new Datagrams(
                        (datagram, length) -> queue.send(back, datagram, length), AesGcmPacketCipher::new));
            }

            @Override
            public Stats.Traffic traffic() {
                return listener.traffic();
            }

            @Override
            public void close() {
                loop.execute(HostedRoom.this::leave);
            }

            @Override
            public void awaitClosed() {
                loop.awaitStop();
                advertiser.awaitClosed();
            }
        };
        return new HostingPlayerDriver(
                local,
                to -> GuestDriver.ofFormerHost(
                        new Invite(to, code, Optional.of(secret)), local.token(), options, settings.network()));
    }

    @Override
    public Receiver opened(ControlStream stream) {
        return new FirstMessageRouter(loop, stream, settings.timeout(), room);
    }

    @Override
    public void datagram(DatagramSender from, byte[] bytes) {
        room.runner().datagram(from, bytes, bytes.length);
    }

    private void fail(Throwable thrown) {
        String cause = Text.clean(RoomRunner.describe(thrown), 250);
        failure.complete(
                new Refusal(Reason.HOST_LOST, "The room failed with " + cause + ". Please report this as a bug."));
        advertiser.close();
        room.close(listener::close);
    }

    private void leave() {
        advertiser.close();
        room.leave(listener::close);
    }
}
