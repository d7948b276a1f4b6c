package dev.evenstep.testkit.network;

import static java.util.Objects.requireNonNull;

import dev.evenstep.protocol.ControlChannel;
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

    final SimTransport from;
    final SimHost host;
    private final Receiver receiver;
    private final boolean local;
    public final SimTcpStream toRoom;
    private final List<Runnable> early = new ArrayList<>();
    private SimHost.@Nullable Line connection;
    private boolean open;

    SimConnection(SimulationContext world, SimTransport from, SimHost host, Receiver receiver) {
        this.from = from;
        this.host = host;
        SimLink up = from.up;
        SimLink down = from.down;
        this.receiver = receiver;
        local = up.isLocal();
        toMember = new SimTcpStream(world, down, receiver::message, () -> receiver.closed(false));
        toRoom = new SimTcpStream(world, up, bytes -> host.message(requireNonNull(connection), bytes), this::hangUp);
        shake(HANDSHAKE_ROUND_TRIPS);
    }

    private void shake(int left) {
        if (left == 0) {
            open = true;
            early.forEach(Runnable::run);
            return;
        }
        toRoom.signal(() -> {
            if (!host.reaches(from)) {
                cut();
            } else if (host.isRefusing()) {
                toMember.signal(() -> receiver.closed(true));
            } else if (!host.isDead()) {
                connection = left == 1 ? host.connect(this, local) : null;
                toMember.signal(() -> shake(left - 1));
            }
        });
    }

    public SimHost host() {
        return host;
    }

    private void hangUp() {
        if (connection != null) {
            host.disconnected(connection);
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
