package dev.evenstep.server;

import dev.evenstep.net.port.ControlChannelAdapter;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.InboundConnection;
import dev.evenstep.net.port.MemoryBudget;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.room.MemberLimits;
import dev.evenstep.room.MemoryAccount;
import dev.evenstep.server.htttp.RoomConnector;
import dev.evenstep.transport.DatagramPath;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Hands the HTTTP port's members to the same router as every other connection, with no socket between. */
final class InProcessRoomConnector implements RoomConnector {
    /** What the HTTTP port's client and its copy of the game take, for one script. */
    private static final int CLIENT_BYTES = 512 << 10;

    private final RoomRegistry rooms;
    private final ConnectionRouter router;

    InProcessRoomConnector(RoomRegistry rooms, ConnectionRouter router) {
        this.rooms = rooms;
        this.router = router;
    }

    @Override
    public ControlChannel dial(InetSocketAddress peer, ControlChannel down) {
        var end = new End(peer, down);
        return ControlChannelAdapter.of(
                message -> rooms.front.execute(() -> end.receive(message)), () -> rooms.front.execute(end::close));
    }

    @Override
    public void datagram(DatagramPath from, byte[] bytes) {
        router.datagram(from, bytes);
    }

    @Override
    public MemberLimits allowance() {
        return rooms.config.get().allowance;
    }

    /** The server's end of one line. It is the front loop's. */
    private final class End implements InboundConnection {
        private final InetSocketAddress peer;
        private final ControlChannel down;
        private ControlStream.@Nullable Receiver receiver;
        private boolean closed;
        private final MemoryBudget.Account memory;

        End(InetSocketAddress peer, ControlChannel down) {
            this.peer = peer;
            this.down = down;
            memory = rooms.memory.account(peer.getAddress());
        }

        void receive(byte[] message) {
            if (!closed && receiver == null && !memory.reserve(CLIENT_BYTES, MemoryAccount.Use.ADMISSION)) {
                rooms.metrics.refused(peer.getAddress(), MemoryAccount.EXHAUSTED);
                send(new Refused(MemoryAccount.EXHAUSTED));
                close();
            } else if (!closed) {
                receiver = receiver == null ? router.openStream(this) : receiver;
                receiver.message(message);
            }
        }

        @Override
        public InetSocketAddress peer() {
            return peer;
        }

        @Override
        public void send(byte[] message) {
            down.send(message);
        }

        @Override
        public void close() {
            if (!closed && receiver != null) {
                rooms.front.execute(receiver::closed);
            }
            closed = true;
            memory.release();
            down.close();
        }

        @Override
        public void cut() {
            close();
        }
    }
}
