package dev.evenstep.server;

import dev.evenstep.link.DataPath;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.Lines;
import dev.evenstep.net.port.MemoryBudget;
import dev.evenstep.net.port.PeerLine;
import dev.evenstep.room.Allowance;
import dev.evenstep.room.MemoryAccount;
import dev.evenstep.server.htttp.Venue;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Message.Refused;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Leads the HTTTP door's members to the same reception as every other caller, with no socket between. */
final class Hallway implements Venue {
    /** What the door's client and its copy of the game take, for one script. */
    private static final int CLIENT_BYTES = 512 << 10;

    private final Rooms rooms;
    private final Reception reception;

    Hallway(Rooms rooms, Reception reception) {
        this.rooms = rooms;
        this.reception = reception;
    }

    @Override
    public Line dial(InetSocketAddress peer, Line down) {
        var end = new End(peer, down);
        return Lines.of(
                message -> rooms.front.execute(() -> end.receive(message)), () -> rooms.front.execute(end::close));
    }

    @Override
    public void datagram(DataPath from, byte[] bytes) {
        reception.datagram(from, bytes);
    }

    @Override
    public Allowance allowance() {
        return rooms.config.get().allowance;
    }

    /** The server's end of one line. It is the front loop's. */
    private final class End implements PeerLine {
        private final InetSocketAddress peer;
        private final Line down;
        private ControlStream.@Nullable Receiver receiver;
        private boolean closed;
        private final MemoryBudget.Account memory;

        End(InetSocketAddress peer, Line down) {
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
                receiver = receiver == null ? reception.greet(this) : receiver;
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
