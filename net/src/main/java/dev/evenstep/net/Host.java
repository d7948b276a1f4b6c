package dev.evenstep.net;

import dev.evenstep.Game;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Stats;
import dev.evenstep.Text;
import dev.evenstep.client.Transport;
import dev.evenstep.link.DataPath;
import dev.evenstep.net.port.ConnectionLimiter;
import dev.evenstep.net.port.Ingress;
import dev.evenstep.net.port.LanAddresses;
import dev.evenstep.net.port.Listener;
import dev.evenstep.net.port.Loop;
import dev.evenstep.net.port.MemoryBudget;
import dev.evenstep.net.port.Porch;
import dev.evenstep.net.port.RoomRunner;
import dev.evenstep.net.port.UdpPort;
import dev.evenstep.room.Room;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A room in a player's process, with a thread and a port of its own. It lasts as long as that player stays. */
final class Host implements InProcessTransport.Driver {
    private final Loop loop;
    private final RoomRunner runner;
    private final Listener listener;
    private final InProcessTransport transport;
    private final Outreach outreach = new Outreach();

    private Host(
            Loop loop,
            Room room,
            Errands errands,
            RoomCode code,
            String secret,
            MemoryBudget memory,
            HostKey key,
            Network network)
            throws IOException {
        this.loop = loop;
        runner = new RoomRunner(loop, room, this::fail);
        listener = new Listener(
                loop,
                new ConnectionLimiter(() -> Listener.Bounds.ofHost(network.timeout), memory),
                Ingress.DIRECT,
                new Porch(code, secret, runner, loop, network.timeout, memory));
        listener.useKey(key.key(), key.chain());
        transport = new InProcessTransport(room, errands, this, network.home);
    }

    /** Seats the client that {@code player} makes, and only then listens, so that it is the room's owner. */
    static <G extends Game> Hosted<G> open(
            Room room,
            Errands errands,
            RoomCode code,
            String secret,
            MemoryBudget memory,
            Network network,
            Function<Transport, Netplay<G>> player)
            throws IOException {
        HostKey key = network.hostKey();
        var loop = new Loop("evenstep-room");
        try {
            var host = new Host(loop, room, errands, code, secret, memory, key, network);
            Netplay<G> netplay = player.apply(host.transport);
            int port = host.listener.bind(network.bind, UdpPort.Plan.beside(network.bind, List.of(loop)));
            List<Invite> invites = LanAddresses.of(network.bind.getAddress()).stream()
                    .map(address -> new Invite(
                            new ServerAddress(NetUtil.toAddressString(address), port, Optional.of(key.pin())),
                            code,
                            Optional.of(secret)))
                    .toList();
            return new Hosted<>(netplay, () -> invites, host.outreach);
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
    public DataPath path(DataPath back) {
        var courier = new Courier<DataPath>(loop, runner::datagram);
        return (datagram, length) -> courier.send(back, datagram, length);
    }

    @Override
    public void close() {
        loop.execute(this::shut);
    }

    @Override
    public void awaitClosed() {
        loop.awaitStop();
        outreach.awaitClosed();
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
        outreach.close();
        try {
            runner.close("The host closed the room.");
        } finally {
            listener.close();
        }
    }
}
