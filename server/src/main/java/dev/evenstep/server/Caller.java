package dev.evenstep.server;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.PeerLine;
import dev.evenstep.room.Pass;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Refused;
import java.net.InetAddress;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Carries one control stream between the front loop, which has its socket, and the loop of its room. */
final class Caller implements ControlStream.Receiver, Line {
    // A little over the burst that a room allows, so only a client that the room would put out gets this far ahead.
    private static final int WAITING_BYTES = 4 << 20;
    private static final int TASK_BYTES = 64;

    final InetAddress address;
    final Bytes token;
    final Pass pass;

    /** False for a member behind the HTTTP door. */
    final boolean canMove;
    /** Whether it holds a place in the quota of members. The room's loop takes that over, or gives it back. */
    boolean holdsPlace;

    private final Rooms rooms;
    private final ServedRoom room;
    private final PeerLine stream;
    private final AtomicInteger waiting = new AtomicInteger();
    private ControlStream.@Nullable Receiver inRoom;
    private boolean overran;

    Caller(Rooms rooms, ServedRoom room, PeerLine stream, Bytes token, Pass pass, boolean holdsPlace) {
        this.rooms = rooms;
        this.room = room;
        this.stream = stream;
        this.token = token;
        this.pass = pass;
        this.holdsPlace = holdsPlace;
        canMove = Reception.followsRedirects(stream);
        address = stream.peer().getAddress();
    }

    @Override
    public void message(byte[] bytes) {
        int cost = bytes.length + TASK_BYTES;
        // Once one message is lost, no later one may get in past the gap.
        overran = overran || waiting.addAndGet(cost) > WAITING_BYTES;
        if (overran) {
            stream.cut();
            return;
        }
        room.post(() -> {
            waiting.addAndGet(-cost);
            if (inRoom == null) {
                inRoom = room.greet(this, bytes);
            } else {
                inRoom.message(bytes);
            }
        });
    }

    @Override
    public void closed() {
        room.post(() -> {
            room.forget(this);
            if (inRoom != null) {
                inRoom.closed();
            }
        });
    }

    @Override
    public void send(Message message) {
        if (message instanceof Refused refused && refused.refusal().reason() != Refusal.Reason.HOST_LOST) {
            rooms.metrics.refused(address, refused.refusal().reason());
        }
        Line.super.send(message);
    }

    @Override
    public void send(byte[] message) {
        rooms.front.execute(() -> stream.send(message));
    }

    @Override
    public void close() {
        rooms.front.execute(stream::close);
    }
}
