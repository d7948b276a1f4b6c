package dev.evenstep.server;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.InboundConnection;
import dev.evenstep.net.port.MemoryBudget;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.OutgoingMessage;
import dev.evenstep.room.AuthResult;
import dev.evenstep.room.MemoryAccount;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** Carries one control stream between the front loop, which has its socket, and the loop of its room. */
final class RoomConnectionBridge implements ControlStream.Receiver, ControlChannel {
    // A little over the burst that a room allows, so only a client that the room would put out gets this far ahead.
    private static final int WAITING_BYTES = 4 << 20;
    private static final int TASK_BYTES = 64;

    /** So much may wait on what the connection is charged already. */
    private static final int UNCHARGED_BYTES = 32 << 10;

    final InetAddress address;
    final Bytes token;
    final AuthResult pass;

    /** False for a member behind the HTTTP door. */
    final boolean canMove;
    /** Whether it holds a place in the quota of members. The room's loop takes that over, or gives it back. */
    boolean holdsPlace;

    private final RoomRegistry rooms;
    private final ServedRoom room;
    private final InboundConnection stream;
    private final MemoryBudget.Account memory;

    /** The messages that the room has not read yet. */
    private int waitingBytes;

    private ControlStream.@Nullable Receiver inRoom;
    private boolean overran;

    RoomConnectionBridge(
            RoomRegistry rooms,
            ServedRoom room,
            InboundConnection stream,
            Bytes token,
            AuthResult pass,
            boolean holdsPlace) {
        this.rooms = rooms;
        this.room = room;
        this.stream = stream;
        this.token = token;

        this.holdsPlace = holdsPlace;
        canMove = ConnectionRouter.followsRedirects(stream);
        address = stream.peer().getAddress();
        this.pass = pass.chargedTo(room.environment.memory.account(address));
        memory = rooms.memory.account(address);
    }

    @Override
    public void message(byte[] bytes) {
        int cost = bytes.length + TASK_BYTES;
        // Once one message is lost, no later one may get in past the gap.
        overran = overran || !addWaiting(cost);
        if (overran) {
            stream.cut();
            return;
        }
        room.post(() -> {
            addWaiting(-cost);
            if (inRoom == null) {
                inRoom = room.handleFirstMessage(this, bytes);
            } else {
                inRoom.message(bytes);
            }
        });
    }

    /** Returns false, and changes nothing, if that would be more than may wait. */
    private synchronized boolean addWaiting(int bytes) {
        int next = waitingBytes + bytes;
        boolean charged = Math.max(next, waitingBytes) > UNCHARGED_BYTES;
        boolean allowed = next <= WAITING_BYTES
                && (!charged || memory.reserve(Math.max(0, next - UNCHARGED_BYTES), MemoryAccount.Use.CONNECTION));
        waitingBytes = allowed ? next : waitingBytes;
        return allowed;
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
            rooms.metrics.refused(
                    address,
                    new Refusal(
                            refused.refusal().reason(),
                            room.environment.withoutCode(refused.refusal().message())));
        }
        ControlChannel.super.send(message);
    }

    @Override
    public void send(byte[] message) {
        rooms.front.execute(() -> stream.send(message));
    }

    @Override
    public void send(OutgoingMessage message) {
        rooms.front.execute(() -> stream.send(message));
    }

    @Override
    public long queuedBytes() {
        return stream.queuedBytes();
    }

    @Override
    public void close() {
        rooms.front.execute(stream::close);
    }
}
