package dev.evenstep.testkit.network;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.Refusal;
import dev.evenstep.Stats;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.PeerIntroduction;
import dev.evenstep.protocol.Message.Redirect;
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

    /** This lets a test close the way round UDP. */
    public boolean tunnels = true;

    private final SimulationContext world;
    private final RoomDriver driver;
    private final DriftingClock clock;
    private final Supplier<Stats.Traffic> hostTraffic;
    private final DatagramSender path;
    private final Queue<Consumer<Inbox>> arrived = new ArrayDeque<>();
    private Address address;
    private Bytes token;
    private @Nullable SimConnection connection;
    private int dials;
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
        address = new Address();
        up = new SimLink(world, Direction.UP, seats, link, datagram -> driver.datagram(address, datagram));
        path = up::send;
        token = newToken(world);
    }

    private final class Address implements DatagramSender {
        private final UdpEndpoint endpoint = world.peerNetwork.add(SimTransport.this);

        @Override
        public Optional<UdpEndpoint> endpoint() {
            return Optional.of(endpoint);
        }

        @Override
        public void send(byte[] datagram, int length) {
            if (address == this) {
                down.send(datagram, length);
            }
        }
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
        return requireNonNull(connection);
    }

    /** What is sent to the old address is lost, and so is the connection that came from it. */
    public void move() {
        address = new Address();
        connection().cut();
    }

    /** A new process has new sockets, and nothing of what the old one had received. */
    public void reboot() {
        address = new Address();
        arrived.clear();
    }

    /** Where it is now. */
    public UdpEndpoint endpoint() {
        return address.endpoint;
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
        if (connection != null) {
            connection.abort();
        }
        int dial = ++dials;
        connection = new SimConnection(world, driver, up, down, new SimConnection.Receiver() {
            @Override
            public void message(byte[] bytes) {
                onMessage.accept(bytes);
                long at = clock.local(world.now());
                post(inbox -> {
                    noteKeys(bytes);
                    inbox.message(bytes, at);
                });
            }

            @Override
            public void closed(boolean refused) {
                post(inbox -> inbox.closed(
                        new Refusal(Refusal.Reason.UNREACHABLE, "The connection to the host broke."), refused));
            }

            private void post(Consumer<Inbox> delivery) {
                arrived.add(inbox -> {
                    if (dial == dials) {
                        delivery.accept(inbox);
                    }
                });
            }
        });
        SimConnection opened = connection;
        return new ControlChannel() {
            @Override
            public void send(byte[] message) {
                onSent.accept(message);
                opened.send(message);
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

    private void noteKeys(byte[] bytes) {
        try {
            Message message = MessageCodec.decode(bytes);
            if (message instanceof Welcome issued) {
                welcome = issued;
                world.datagramChecker.issued(issued);
            } else if (message instanceof PeerIntroduction introduction) {
                world.datagramChecker.issued(introduction.sendKey());
            }
        } catch (MalformedException e) {
            throw new AssertionError("The room sent a message that cannot be read.", e);
        }
    }

    /** Wherever the room goes, it is behind the same link. */
    @Override
    public void redirect(Redirect to) {}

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
            world.scheduler.after(1, driver::close);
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
