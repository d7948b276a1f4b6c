package dev.evenstep.testkit.network;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.Refusal;
import dev.evenstep.Stats;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.ContinueMatch;
import dev.evenstep.protocol.Message.PeerIntroduction;
import dev.evenstep.protocol.Message.Recovered;
import dev.evenstep.protocol.Message.RecoveryPlan;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.Message.Tunnelled;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.protocol.UdpEndpoint;
import dev.evenstep.testkit.Conditions;
import dev.evenstep.testkit.Direction;
import dev.evenstep.transport.ClientIoDriver;
import dev.evenstep.transport.DatagramSender;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A machine's way to the simulated room. What arrives waits until the member's next frame reads it. */
public final class SimTransport implements ClientIoDriver {
    private static final int INBOX_DATAGRAMS = 256;

    public final SimLink up;
    public final SimLink down;
    public final Map<String, Bytes> files = new TreeMap<>();
    /** No direct path of its passes anything until then. */
    public long directCutUntil;

    // These let a test see each control message as it arrives, and as it leaves.
    public Consumer<byte[]> onMessage = message -> {};
    public Consumer<byte[]> onSent = message -> {};

    /** This lets a test change each control message before it leaves. */
    public UnaryOperator<byte[]> forgeSent = UnaryOperator.identity();

    /** Whether its reports are false, so that it cannot expect to keep its own rows in a recovery. */
    public boolean isDishonest;

    /** This lets a test close the way round UDP. */
    public boolean tunnels = true;

    private final SimulationContext world;
    private final RoomDriver driver;
    private final DriftingClock clock;
    private final Supplier<Stats.Traffic> hostTraffic;
    private final DatagramSender path;
    private final Queue<Consumer<Inbox>> arrived = new ArrayDeque<>();
    /** Where it takes the room to be. */
    private SimHost host;

    /** The way back from that host, as the host sees it. */
    private Address address;

    private UdpEndpoint endpoint;

    /** A connection that was opened before it was dialled, and who is to hear it. */
    private @Nullable Dial preconnected;

    private int roomEpoch;
    private int continuedEpoch;

    private int reportedEpoch;

    private Bytes token;

    private @Nullable Dial latest;
    private int waitingDatagrams;
    private @Nullable Welcome welcome;

    /** Without a {@code link} the member hosts the room, and its traffic is {@code hostTraffic}. */
    public SimTransport(
            SimulationContext world,
            RoomDriver driver,
            DriftingClock clock,
            List<Integer> seats,
            @Nullable Conditions link,
            Supplier<Stats.Traffic> hostTraffic) {
        this.world = world;
        this.driver = driver;
        this.clock = clock;
        this.hostTraffic = hostTraffic;
        down = new SimLink(world, Direction.DOWN, seats, link, datagram -> arrived(path(), datagram));
        host = driver.entrance();
        endpoint = world.peerNetwork.add(this);
        address = new Address(host, endpoint);
        up = new SimLink(world, Direction.UP, seats, link, this::toRoom);
        path = up::send;
        token = newToken(world);
    }

    private final class Address implements DatagramSender {
        private final SimHost from;
        private final UdpEndpoint at;

        Address(SimHost from, UdpEndpoint at) {
            this.from = from;
            this.at = at;
        }

        @Override
        public Optional<UdpEndpoint> endpoint() {
            return Optional.of(at);
        }

        @Override
        public void send(byte[] datagram, int length) {
            if (at.equals(endpoint) && from.reaches(SimTransport.this)) {
                down.send(datagram, length);
            }
        }
    }

    private void toRoom(SimLink.Datagram datagram) {
        if (host.reaches(this)) {
            host.datagram(address, datagram);
        }
    }

    private void route(SimHost to, UdpEndpoint from) {
        host = to;
        endpoint = from;
        address = new Address(to, from);
    }

    /** Whether the room of that epoch has had its whole report. */
    public boolean hasDeliveredReport(int epoch) {
        return reportedEpoch == epoch && !isDishonest;
    }

    /** A room is about to read this message of its. */
    void onDelivered(byte[] bytes) {
        if (host.epoch() > 0
                && SimHost.decode(bytes) instanceof Chunk chunk
                && chunk.transferKind() == TransferKind.REPORT
                && chunk.isLast()) {
            reportedEpoch = chunk.key();
        }
    }

    /** The epoch of the room that has last let it into a match, or go on with one. */
    public int continuedEpoch() {
        return continuedEpoch;
    }

    private static Bytes newToken(SimulationContext world) {
        Dice dice = world.newDice();
        return Bytes.of(ByteBuffer.allocate(MessageCodec.KEY_BYTES)
                .putLong(dice.nextLong())
                .putLong(dice.nextLong())
                .array());
    }

    /** The keys of the latest process. */
    public Welcome welcome() {
        return requireNonNull(welcome);
    }

    public SimConnection connection() {
        return requireNonNull(latest).connection;
    }

    /** What is sent to the old address is lost, and so is the connection that came from it. */
    public void move() {
        route(host, world.peerNetwork.add(this));
        preconnected = null;
        connection().cut();
    }

    /** A new process has new sockets, and nothing of what the old one had received. */
    public void reboot() {
        route(driver.entrance(), world.peerNetwork.add(this));
        preconnected = null;
        roomEpoch = 0;
        arrived.clear();
    }

    /** Where it is now. */
    public UdpEndpoint endpoint() {
        return endpoint;
    }

    void arrived(DatagramSender from, SimLink.Datagram datagram) {
        long at = clock.local(world.now());
        if (waitingDatagrams++ < INBOX_DATAGRAMS) {
            arrived.add(inbox -> {
                if (inbox.datagram(from, datagram.bytes, datagram.bytes.length, at)) {
                    datagram.accepted();
                }
            });
        }
    }

    @Override
    public ControlChannel dial() {
        Dial ready = preconnected != null && preconnected.connection.host == host && !preconnected.closed
                ? preconnected
                : null;
        preconnected = ready == null ? preconnected : null;
        return use(ready == null ? new Dial(host) : ready);
    }

    @Override
    public Optional<ControlChannel> dialBackup(String backup) {
        return Optional.of(use(new Dial(driver.host(backup))));
    }

    @Override
    public void preconnect(String next) {
        preconnected = new Dial(driver.host(next));
    }

    @Override
    public void admitted() {
        if (connection().host != host) {
            route(connection().host, endpoint);
        }
    }

    /** One connection, which is heard for as long as it is the latest. */
    private final class Dial implements SimConnection.Receiver {
        private final SimConnection connection;
        private boolean closed;

        Dial(SimHost to) {
            connection = new SimConnection(world, SimTransport.this, to, this);
        }

        @Override
        public void message(byte[] bytes) {
            onMessage.accept(bytes);
            long at = clock.local(world.now());
            post(inbox -> {
                note(bytes);
                inbox.message(bytes, at);
            });
        }

        @Override
        public void closed(boolean refused) {
            closed = true;
            post(inbox -> inbox.closed(
                    new Refusal(Refusal.Reason.UNREACHABLE, "The connection to the host broke."), refused));
        }

        private void post(Consumer<Inbox> delivery) {
            arrived.add(inbox -> {
                if (latest == this) {
                    delivery.accept(inbox);
                }
            });
        }
    }

    private ControlChannel use(Dial dial) {
        if (latest != null) {
            latest.connection.abort();
        }
        latest = dial;
        SimConnection opened = dial.connection;
        return new ControlChannel() {
            @Override
            public void send(byte[] message) {
                onSent.accept(message);
                opened.send(forgeSent.apply(message));
            }

            @Override
            public void send(Message message) {
                if (tunnels || !(message instanceof Tunnelled)) {
                    ControlChannel.super.send(message);
                }
            }

            @Override
            public void close() {
                opened.close();
            }
        };
    }

    private void note(byte[] bytes) {
        try {
            Message message = MessageCodec.decode(bytes);

            if (message instanceof Welcome issued) {
                welcome = issued;
                world.datagramChecker.issued(issued);
            } else if (message instanceof PeerIntroduction introduction) {
                world.datagramChecker.issued(introduction.sendKey());
            } else if (message instanceof Recovered recovered) {
                roomEpoch = recovered.epoch();
            } else if (message instanceof RecoveryPlan plan) {
                roomEpoch = plan.epoch();
            } else if (message instanceof ContinueMatch || message instanceof Begin) {
                continuedEpoch = roomEpoch;
            }
        } catch (MalformedException e) {
            throw new AssertionError("The room sent a message that cannot be read.", e);
        }
    }

    /** Wherever the room goes, it is behind the same link. A hosting player now needs one too. */
    @Override
    public void redirect(Redirect to) {
        route(driver.host(to.address()), endpoint);
        if (up.isLocal()) {
            up.conditions(driver.formerHostLink);
            down.conditions(driver.formerHostLink);
        }
    }

    @Override
    public Bytes token() {
        return token;
    }

    public void token(Bytes token) {
        this.token = token;
    }

    @Override
    public Optional<String> saveReport(String name, Bytes content) {
        files.put(name, content);
        return Optional.of(name);
    }

    @Override
    public void close() {
        connection().close();
        if (up.isLocal()) {
            // A hosting player's room closes with it, once it has taken that player's last messages.
            world.scheduler.after(1, host::close);
        }
    }

    @Override
    public boolean hostsRoom() {
        return up.isLocal();
    }

    @Override
    public Optional<Datagrams> datagrams() {
        return Optional.of(new Datagrams(path, SimulatedPacketCipher::new));
    }

    DatagramSender path() {
        return path;
    }

    @Override
    public Optional<DatagramSender> pathTo(UdpEndpoint endpoint) {
        return Optional.of(world.peerNetwork.path(this, endpoint));
    }

    @Override
    public long poll(Inbox inbox) {
        waitingDatagrams = 0;
        while (!arrived.isEmpty()) {
            arrived.remove().accept(inbox);
        }
        return now();
    }

    @Override
    public long now() {
        return clock.local(world.now());
    }

    @Override
    public Stats.Traffic traffic() {
        return up.isLocal()
                ? hostTraffic.get()
                : world.peerNetwork.traffic(
                        this, new Stats.Traffic(up.sent().sentBytes(), up.sent().sentPackets(), down.deliveredBytes()));
    }
}
