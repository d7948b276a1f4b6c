package dev.evenstep.server.rooms;

import dev.evenstep.Refusal;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.MemoryAccount.Use;
import dev.evenstep.net.host.MemoryBudget;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.InboundConnection;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.RoomRequest;
import dev.evenstep.protocol.OutgoingMessage;
import org.jspecify.annotations.Nullable;

/** Carries one control stream between the front loop, which has its socket, and the loop of its room. */
final class RoomConnectionBridge implements Receiver, ControlChannel {
    // A little over the burst that a room allows, so only a client that the room would put out gets this far ahead.
    private static final int WAITING_BYTES = 4 << 20;
    private static final int TASK_BYTES = 64;

    /** So much may wait on what the connection is charged already. */
    private static final int UNCHARGED_BYTES = 32 << 10;

    private final ServerServices services;
    private final ServedRoom room;
    private final InboundConnection stream;
    private final RoomOccupancy.Caller caller;
    private final MemoryBudget.Account memory;

    /** The messages that the room has not read yet. */
    private int waitingBytes;

    private @Nullable Receiver inRoom;
    private boolean overran;

    RoomConnectionBridge(
            ServerServices services, ServedRoom room, InboundConnection stream, RoomRequest request, AuthResult auth) {
        this.services = services;
        this.room = room;
        this.stream = stream;
        caller = new RoomOccupancy.Caller(stream.peer().getAddress(), request, auth);
        memory = services.memory().account(caller.address());
    }

    boolean canMove() {
        return stream.canFollowRedirects();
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
                inRoom = room.onFirstMessage(this, caller, bytes);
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
                && (!charged || memory.reserve(Math.max(0, next - UNCHARGED_BYTES), Use.CONNECTION));
        if (allowed) {
            waitingBytes = next;
        }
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
            Refusal why = refused.refusal();
            var loggable = new Refusal(why.reason(), room.id().withoutCode(why.message()));
            services.metrics().refused(caller.address(), loggable);
        }
        ControlChannel.super.send(message);
    }

    @Override
    public void send(byte[] message) {
        services.front().execute(() -> stream.send(message));
    }

    @Override
    public void send(OutgoingMessage message) {
        services.front().execute(() -> stream.send(message));
    }

    @Override
    public boolean isPeerAlive() {
        return stream.isPeerAlive();
    }

    @Override
    public long queuedBytes() {
        return stream.queuedBytes();
    }

    @Override
    public void close() {
        services.front().execute(stream::close);
    }
}
