package dev.evenstep.testkit;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Refusal;
import dev.evenstep.Stats;
import dev.evenstep.client.Transport;
import dev.evenstep.link.DataPath;
import dev.evenstep.room.Connection;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Welcome;
import dev.evenstep.wire.Messages;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A member's connection to the simulated room. What arrives waits until the member's next frame reads it. */
final class SimTransport implements Transport {
    private static final int INBOX_DATAGRAMS = 256;

    final Wire up;
    final Wire down;
    final ControlStream toRoom;
    final ControlStream toMember;

    private final World world;
    private final Clock clock;
    private final Supplier<Stats.Traffic> hostTraffic;
    private final DataPath path;
    private final DataPath address;
    private final Connection connection;
    private final Queue<Consumer<Inbox>> arrived = new ArrayDeque<>();
    private int waitingDatagrams;
    private @Nullable Welcome welcome;

    /** Without a {@code link} the member hosts the room, and its traffic is {@code hostTraffic}. */
    SimTransport(
            World world,
            RoomDriver driver,
            Clock clock,
            List<Integer> seats,
            @Nullable Conditions link,
            Supplier<Stats.Traffic> hostTraffic) {
        this.world = world;
        this.clock = clock;
        this.hostTraffic = hostTraffic;
        down = new Wire(world, Direction.DOWN, seats, link, this::datagramArrived);
        address = down::send;
        up = new Wire(world, Direction.UP, seats, link, datagram -> driver.datagram(address, datagram));
        path = up::send;
        toMember = new ControlStream(
                world,
                down,
                this::messageArrived,
                () -> arrived.add(inbox ->
                        inbox.closed(new Refusal(Refusal.Reason.HOST_LOST, "The connection to the host broke."))));
        connection = driver.room.connect(toMember, link == null);
        toRoom = new ControlStream(
                world, up, bytes -> driver.message(connection, bytes), () -> driver.disconnected(connection));
    }

    /** The keys of this connection. */
    Welcome welcome() {
        return requireNonNull(welcome);
    }

    private void datagramArrived(Wire.Datagram datagram) {
        long at = clock.local(world.now());
        if (waitingDatagrams++ < INBOX_DATAGRAMS) {
            arrived.add(inbox -> {
                if (inbox.datagram(datagram.bytes, datagram.bytes.length, at)) {
                    datagram.accepted();
                }
            });
        }
    }

    private void messageArrived(byte[] bytes) {
        try {
            if (Messages.decode(bytes) instanceof Welcome issued) {
                welcome = issued;
                world.wireCheck.issued(issued);
            }
        } catch (Malformed e) {
            throw new AssertionError("The room sent a message that cannot be read.", e);
        }
        arrived.add(inbox -> inbox.message(bytes));
    }

    @Override
    public Line line() {
        return toRoom;
    }

    @Override
    public DataPath path() {
        return path;
    }

    @Override
    public long poll(Inbox inbox) {
        waitingDatagrams = 0;
        while (!arrived.isEmpty()) {
            arrived.remove().accept(inbox);
        }
        return clock.local(world.now());
    }

    @Override
    public Stats.Traffic traffic() {
        return up.isLocal()
                ? hostTraffic.get()
                : new Stats.Traffic(up.sent().sentBytes(), up.sent().sentPackets(), down.deliveredBytes());
    }
}
