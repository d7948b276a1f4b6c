package dev.evenstep.server.admission;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Transport;
import dev.evenstep.lobby.MemoryAccount;
import dev.evenstep.lobby.MemoryAccount.Use;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.backup.StandbyRooms;
import dev.evenstep.net.host.FirstMessageRouter;
import dev.evenstep.net.host.GuessRateLimiter;
import dev.evenstep.net.host.InProcessTransport;
import dev.evenstep.net.host.MemoryBudget;
import dev.evenstep.net.host.PortListener;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.FailureText;
import dev.evenstep.net.netty.InboundConnection;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.UpgradeHeaders;
import dev.evenstep.protocol.Message.Browse;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.FirstMessage;
import dev.evenstep.protocol.Message.OpenBackup;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.RoomRequest;
import dev.evenstep.server.cluster.Cluster;
import dev.evenstep.server.config.Config;
import dev.evenstep.server.config.Setting;
import dev.evenstep.server.metrics.Metrics;
import dev.evenstep.server.metrics.RateLimitedWarnings;
import dev.evenstep.server.rooms.RoomRegistry;
import dev.evenstep.server.rooms.ServerServices;
import dev.evenstep.transport.DatagramSender;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers each connection's first message or sends it to its room, and sends each datagram to the room of its link. */
public final class ConnectionRouter implements PortListener.Service, FirstMessageRouter.Router {
    private static final Logger LOG = LoggerFactory.getLogger(ConnectionRouter.class);

    /** What a gateway's client and its copy of the game take, for one player. */
    private static final int GATEWAY_CLIENT_BYTES = 512 << 10;

    private final ServerServices services;
    private final RoomRegistry rooms;
    private final StandbyRooms standby;
    private final RateLimitedWarnings warnings = new RateLimitedWarnings(LOG);
    private final GuessRateLimiter guesses = new GuessRateLimiter(
            ProcessClock::now, this::guessRates, guesser -> this.cluster.ifPresent(node -> node.onWrongGuess(guesser)));
    private volatile Optional<Cluster> cluster = Optional.empty();
    private volatile Optional<String> udpAddress = Optional.empty();
    private volatile boolean open;

    public ConnectionRouter(ServerServices services, RoomRegistry rooms, StandbyRooms standby) {
        this.standby = standby;
        this.services = services;
        this.rooms = rooms;
    }

    /** For any thread. Until this, every caller is asked to try again. */
    public void open(Optional<Cluster> cluster) {
        this.cluster = cluster;
        open = true;
    }

    /** For any thread: what clients are told under {@link UpgradeHeaders#UDP}. */
    public void advertiseUdp(String address) {
        udpAddress = Optional.of(address);
    }

    private GuessRateLimiter.Rates guessRates() {
        Config config = services.config();
        return new GuessRateLimiter.Rates(config.number(Setting.GUESSES), config.number(Setting.GUESSES_PER_ADDRESS));
    }

    /** For any thread: another node has allowed a wrong guess. */
    public void guessedElsewhere(Bytes guesser) {
        services.front().execute(() -> guesses.charge(guesser));
    }

    @Override
    public HttpHeaders upgradeHeaders() {
        var headers = new DefaultHttpHeaders();
        if (services.config().has(Setting.TICKET_ALGORITHM)) {
            headers.set(UpgradeHeaders.TICKET, "required");
        }
        udpAddress.ifPresent(address -> headers.set(UpgradeHeaders.UDP, address));
        return headers;
    }

    @Override
    public Receiver opened(ControlStream stream) {
        stream.limitBacklog(services.config().number(Setting.BACKLOG_MIB) << 20);
        return routeFirstMessage(stream);
    }

    private Receiver routeFirstMessage(InboundConnection stream) {
        return new FirstMessageRouter(
                services.front(), stream, services.config().handshakeTime(), this);
    }

    /** The way in for a gateway's player at that address, who is held to the same limits as any other. */
    public Transport transportFor(InetSocketAddress peer) {
        return new InProcessTransport(services.front(), peer, stream -> {
            MemoryBudget.Account memory = services.memory().account(peer.getAddress());
            if (!memory.reserve(GATEWAY_CLIENT_BYTES, Use.ADMISSION)) {
                onRefused(stream, MemoryAccount.EXHAUSTED);
                stream.send(new Refused(MemoryAccount.EXHAUSTED));
                stream.close();
                return ControlStream.receiver(message -> {}, () -> {});
            }
            Receiver player = routeFirstMessage(stream);
            return ControlStream.receiver(player::message, () -> {
                memory.release();
                player.closed();
            });
        });
    }

    @Override
    public void datagram(DatagramSender from, byte[] bytes) {
        rooms.datagram(from, bytes);
    }

    @Override
    public void turnedAway(InetAddress address, Optional<Refusal> why) {
        String cause = why.map(Refusal::message).orElse("There are too many to tell each why.");
        warnings.warn(
                "turned away", "turned a connection from " + NetUtil.toAddressString(address) + " away. " + cause);
        services.metrics().event(Metrics.Event.CONNECTION_CUT);
        why.ifPresent(refusal -> services.metrics().refused(address, refusal));
    }

    @Override
    public void acceptFailed(Throwable cause) {
        warnings.warn("accept", "cannot accept a connection: " + FailureText.of(cause));
        services.metrics().event(Metrics.Event.ACCEPT_FAILED);
    }

    @Override
    public Optional<Receiver> route(InboundConnection stream, FirstMessage first) throws RefusedException {
        String kind = first.getClass().getSimpleName().toLowerCase(Locale.ROOT);
        LOG.info("connection from {}: {}", NetUtil.toSocketAddressString(stream.peer()), kind);
        if (!open) {
            throw new RefusedException(Reason.RATE_LIMITED, "The server is still starting. Try again shortly.");
        }
        var handler = new FirstMessageHandler(services, rooms, standby, cluster, guesses, stream);
        if (first instanceof RoomRequest request) {
            return handler.isToWait(request)
                    ? Optional.of(standby.await(stream, request, () -> routeFirstMessage(stream)))
                    : handler.findRoom(request);
        } else if (first instanceof OpenBackup backup) {
            return Optional.of(handler.openBackup(backup));
        }
        stream.send(first instanceof Create create ? handler.create(create) : handler.browse((Browse) first));
        return Optional.empty();
    }

    @Override
    public void onRefused(InboundConnection stream, Refusal why) {
        services.metrics().refused(stream.peer().getAddress(), why);
    }
}
