package dev.evenstep.testkit.network;

import static java.util.Objects.requireNonNull;

import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.room.ControlConnection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One TCP connection to the room, with the three round trips that TCP, TLS and the WebSocket take to open it. */
public final class SimConnection implements ControlChannel {
    private static final int HANDSHAKE_ROUND_TRIPS = 3;

    /** The member's end. */
    public interface Receiver {
        void message(byte[] bytes);

        void closed(boolean refused);
    }

    public final SimTcpStream toMember;

    private final RoomDriver driver;
    private final Receiver receiver;
    private final boolean local;
    public final SimTcpStream toRoom;
    private final List<Runnable> early = new ArrayList<>();
    private @Nullable ControlConnection connection;
    private boolean open;

    SimConnection(SimulationContext world, RoomDriver driver, SimLink up, SimLink down, Receiver receiver) {
        this.driver = driver;
        this.receiver = receiver;
        local = up.isLocal();
        toMember = new SimTcpStream(world, down, receiver::message, () -> receiver.closed(false));
        toRoom = new SimTcpStream(world, up, bytes -> driver.message(requireNonNull(connection), bytes), this::hangUp);
        shake(HANDSHAKE_ROUND_TRIPS);
    }

    private void shake(int left) {
        if (left == 0) {
            open = true;
            early.forEach(Runnable::run);
            return;
        }
        toRoom.signal(() -> {
            if (driver.isRefusing()) {
                toMember.signal(() -> receiver.closed(true));
            } else if (!driver.isDead()) {
                connection = left == 1 ? driver.connect(toMember, local) : null;
                toMember.signal(() -> shake(left - 1));
            }
        });
    }

    private void hangUp() {
        if (connection != null) {
            driver.disconnected(connection);
        }
    }

    private void whenOpen(Runnable action) {
        if (open) {
            action.run();
        } else {
            early.add(action);
        }
    }

    @Override
    public void send(byte[] message) {
        whenOpen(() -> toRoom.send(message));
    }

    @Override
    public void close() {
        whenOpen(toRoom::close);
    }

    /** The member's end is closed at once, and what it had not sent is lost. */
    public void abort() {
        early.clear();
        toRoom.close();
    }

    /** Nothing more passes either way, and neither end is told. */
    public void cut() {
        toRoom.cut();
        toMember.cut();
    }

    /** Something on the way drops it, with whatever it was carrying, and tells both ends. */
    public void reset() {
        cut();
        hangUp();
        receiver.closed(false);
    }
}
