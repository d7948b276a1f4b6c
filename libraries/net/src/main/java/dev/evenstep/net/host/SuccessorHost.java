package dev.evenstep.net.host;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.GameType;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.journal.RoomRecord;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.backup.StandbyRooms;
import dev.evenstep.net.connect.SuccessorListener;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.InboundConnection;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.Threads;
import dev.evenstep.net.netty.UdpPort;
import dev.evenstep.net.trust.RoomSecret;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.FirstMessage;
import dev.evenstep.protocol.Message.OpenBackup;
import dev.evenstep.protocol.Message.RoomRequest;
import dev.evenstep.protocol.Message.SuccessorOffer;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.room.HostRoomEnvironment;
import dev.evenstep.transport.DatagramSender;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A guest's port, on which it stands by for its hosting player's room, and then runs that. Until then it answers only that host, and the
 * room's members and invitees.
 */
public final class SuccessorHost
        implements SuccessorListener, PortListener.Service, FirstMessageRouter.Router, StandbyRooms.Host {
    private final GameType<?> type;
    private final RoomCode code;
    private final Network network;
    private final String secret = RoomSecret.random(new SecureRandom());
    private final MemoryBudget memory =
            new MemoryBudget(() -> MemoryBudget.Size.ofHost(Runtime.getRuntime().maxMemory()));

    /** What it has once it listens. */
    private record Port(IoLoop loop, PortListener listener, StandbyRooms standby, int memberId) {}

    private volatile @Nullable Port port;

    /** The loop's. Null until it has taken the room over. */
    private @Nullable PlayersRoom room;

    /** It does nothing until it is asked to {@link #listen}. */
    public SuccessorHost(GameType<?> type, RoomCode code, Network network) {
        this.type = type;
        this.code = code;
        this.network = network;
    }

    @Override
    public Optional<SuccessorOffer> listen(int memberId, InetAddress address) {
        var loop = new IoLoop("evenstep-room");
        var limiter = new ConnectionLimiter(() -> PortListener.Bounds.ofHost(network.timeout()), memory);
        var listener = new PortListener(loop, limiter, ClientAddressResolver.DIRECT, this);
        port = new Port(loop, listener, new StandbyRooms(loop, this), memberId);
        try {
            HostKey key = HostKey.temporary();
            listener.useKey(key);
            var local = new InetSocketAddress(address, 0);
            return Optional.of(new SuccessorOffer(
                    listener.bind(local, UdpPort.Plan.beside(local, List.of(loop))), key.pin(), secret));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Port port() {
        return requireNonNull(port);
    }

    @Override
    public Receiver opened(ControlStream stream) {
        return routeFirstMessage(stream);
    }

    private Receiver routeFirstMessage(InboundConnection stream) {
        return new FirstMessageRouter(port().loop, stream, network.timeout(), this);
    }

    @Override
    public Optional<Receiver> route(InboundConnection stream, FirstMessage first) throws RefusedException {
        StandbyRooms standby = port().standby;
        InetAddress from = stream.peer().getAddress();
        if (first instanceof OpenBackup open && RoomSecret.matches(open.key(), secret)) {
            return Optional.of(
                    standby.open(stream, new StandbyRooms.Sender(open.sender(), from, false, memory::sharedAccount)));
        } else if (room != null) {
            return room.route(stream, first);
        } else if (first instanceof RoomRequest request && standby.knows(request)) {
            return Optional.of(standby.await(stream, request, () -> routeFirstMessage(stream)));
        }
        throw new RefusedException(Refusal.Reason.NO_SUCH_ROOM, "There is no room here.");
    }

    @Override
    public void datagram(DatagramSender from, byte[] bytes) {
        if (room != null) {
            room.runner().datagram(from, bytes, bytes.length);
        }
    }

    @Override
    public void check(RoomRecord record, StandbyRooms.Sender sender, boolean isNew) throws IOException {
        if (room != null || !record.code().equals(code) || !record.game().equals(type.info())) {
            throw new IOException("It stands by for another room.");
        }
    }

    @Override
    public CompletableFuture<StandbyRooms.PreparedRoom> prepare(
            StoredRoom stored, StandbyRooms.Sender sender, Bytes replay) {
        IoLoop loop = port().loop;
        var backup = new PlayersBackup(loop, code, network, Optional.empty());
        String inviteSecret = stored.record().inviteSecret();
        var environment = new HostRoomEnvironment(
                Optional.of(type), HistoryListener.NONE, inviteSecret, memory.sharedAccount(), backup);
        try {
            var recovered = new PlayersRoom(
                    loop,
                    code,
                    type.info(),
                    stored.record().rules(),
                    environment,
                    backup,
                    memory,
                    failure -> requireNonNull(room).close(() -> {}));
            recovered.recover(stored, port().memberId);
            Runnable run = () -> {
                room = recovered;
                recovered.start();
            };
            return CompletableFuture.completedFuture(new StandbyRooms.PreparedRoom(run, () -> {}));
        } catch (MalformedException | RuntimeException e) {
            return Threads.failedFuture(new IOException("It cannot recover the room: " + e.getMessage()));
        }
    }

    @Override
    public void close() {
        Port open = port;
        if (open != null) {
            open.loop.execute(() -> Optional.ofNullable(room)
                    .ifPresentOrElse(own -> own.leave(open.listener::close), open.listener::close));
            open.loop.awaitStop();
        }
    }
}
