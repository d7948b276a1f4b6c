package dev.evenstep.net;

import dev.evenstep.Game;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Stats;
import dev.evenstep.Text;
import dev.evenstep.client.Transport;
import dev.evenstep.net.port.ClientAddressResolver;
import dev.evenstep.net.port.ConnectionLimiter;
import dev.evenstep.net.port.IoLoop;
import dev.evenstep.net.port.JoinRateLimiter;
import dev.evenstep.net.port.LanAddresses;
import dev.evenstep.net.port.MemoryBudget;
import dev.evenstep.net.port.PortListener;
import dev.evenstep.net.port.RoomRunner;
import dev.evenstep.net.port.UdpPort;
import dev.evenstep.room.Room;
import dev.evenstep.transport.DatagramPath;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A room in a player's process, with a thread and a port of its own. It lasts as long as that player stays. */
final class HostedRoomDriver implements InProcessTransport.Driver {
    private final IoLoop loop;
    private final RoomRunner runner;
    private final PortListener listener;
    private final InProcessTransport transport;
    private final HostAdvertiser discovery = new HostAdvertiser();

    private HostedRoomDriver(
            IoLoop loop,
            Room room,
            GameThreadQueue gameThreadQueue,
            RoomCode code,
            String secret,
            MemoryBudget memory,
            HostKey key,
            Network network)
            throws IOException {
        this.loop = loop;
        runner = new RoomRunner(loop, room, this::fail);
        listener = new PortListener(
                loop,
                new ConnectionLimiter(() -> PortListener.Bounds.ofHost(network.timeout), memory),
                ClientAddressResolver.DIRECT,
                new JoinRateLimiter(code, secret, runner, loop, network.timeout, memory));
        listener.useKey(key.key(), key.chain());
        transport = new InProcessTransport(room, gameThreadQueue, this, network.home);
    }

    /** Seats the client that {@code player} makes, and only then listens, so that it is the room's owner. */
    static <G extends Game> Hosted<G> open(
            Room room,
            GameThreadQueue gameThreadQueue,
            RoomCode code,
            String secret,
            MemoryBudget memory,
            Network network,
            Function<Transport, Netplay<G>> player)
            throws IOException {
        HostKey key = network.hostKey();
        var loop = new IoLoop("evenstep-room");
        try {
            var host = new HostedRoomDriver(loop, room, gameThreadQueue, code, secret, memory, key, network);
            Netplay<G> netplay = player.apply(host.transport);
            int port = host.listener.bind(network.bind, UdpPort.Plan.beside(network.bind, List.of(loop)));
            List<Invite> invites = LanAddresses.of(network.bind.getAddress()).stream()
                    .map(address -> new Invite(
                            new ServerAddress(NetUtil.toAddressString(address), port, Optional.of(key.pin())),
                            code,
                            Optional.of(secret)))
                    .toList();
            return new Hosted<>(netplay, () -> invites, host.discovery);
        } catch (IOException | RuntimeException e) {
            loop.stop();
            loop.awaitStop();
            throw e;
        }
    }

    @Override
    public void input(Runnable input) {
        loop.execute(() -> runner.input(input));
    }

    @Override
    public DatagramPath path(DatagramPath back) {
        var sendQueue = new DatagramSendQueue<DatagramPath>(loop, runner::datagram);
        return (datagram, length) -> sendQueue.send(back, datagram, length);
    }

    @Override
    public void close() {
        loop.execute(this::shut);
    }

    @Override
    public void awaitClosed() {
        loop.awaitStop();
        discovery.awaitClosed();
    }

    @Override
    public Stats.Traffic traffic() {
        return listener.traffic();
    }

    private void fail(Throwable failure) {
        String where = Stream.of(failure.getStackTrace())
                .findFirst()
                .map(frame -> " at " + frame)
                .orElse("");
        transport.fail(new Refusal(
                Refusal.Reason.HOST_LOST,
                "The room failed with " + Text.clean(failure + where, 250) + ". Please report this as a bug."));
        shut();
    }

    private void shut() {
        discovery.close();
        try {
            runner.close("The host closed the room.");
        } finally {
            listener.close();
        }
    }
}
