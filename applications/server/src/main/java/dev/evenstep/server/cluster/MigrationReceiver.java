package dev.evenstep.server.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.evenstep.Refusal;
import dev.evenstep.lobby.MemoryAccount.Use;
import dev.evenstep.net.host.MemoryBudget;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.InboundConnection;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.server.rooms.RoomRegistry;
import dev.evenstep.server.rooms.ServerServices;
import dev.evenstep.time.Nanos;
import java.io.ByteArrayOutputStream;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Takes one room from another node's {@link MigrationSender}. A stream that does not begin with this node's secret is a player's. */
public final class MigrationReceiver implements Receiver {
    /** How many copies of a room there are at once while it is packed or unpacked. */
    public static final int COPIES = 4;

    private static final int MAX_BYTES = 256 << 20;
    private static final long TIMEOUT = 30 * Nanos.SECOND;

    private final IoLoop loop;
    private final RoomRegistry rooms;
    private final InboundConnection stream;
    private final byte[] authentication;
    private final Receiver player;
    private final MemoryBudget.Account memory;
    private ByteArrayOutputStream payload = new ByteArrayOutputStream(0);
    private State state = State.NEW;
    private RoomRegistry.@Nullable StagedRoom staged;

    private enum State {
        NEW,
        PLAYER,
        LOADING,
        STAGING,
        OVER
    }

    /** For the front loop. Another node's first frame is {@code authentication}. */
    MigrationReceiver(
            ServerServices services,
            RoomRegistry rooms,
            InboundConnection stream,
            byte[] authentication,
            Receiver player) {
        this.rooms = rooms;
        this.stream = stream;
        this.authentication = authentication;
        this.player = player;
        loop = services.front();
        memory = services.memory().sharedAccount();
    }

    @Override
    public void message(byte[] frame) {
        if (state == State.NEW && MessageDigest.isEqual(frame, authentication)) {
            state = State.LOADING;
            player.closed();
            loop.after(TIMEOUT, stream::cut);
            agree();
        } else if (state == State.NEW || state == State.PLAYER) {
            state = State.PLAYER;
            player.message(frame);
        } else {
            take(frame.length == 0 ? 0 : frame[0], frame);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets any failure.
    private void take(int kind, byte[] frame) {
        if (kind == MigrationSender.PIECE && state == State.LOADING && hasRoomFor(payload.size() + frame.length)) {
            payload.write(frame, 1, frame.length - 1);
            agree();
        } else if (kind == MigrationSender.STAGE && state == State.LOADING) {
            state = State.STAGING;
            rooms.stage(payload.toByteArray()).whenCompleteAsync(this::unpacked, loop);
            // The room's own accounts take over as it is unpacked. The time limit keeps this receiver in memory.
            memory.release();
            payload = new ByteArrayOutputStream(0);
        } else if (kind == MigrationSender.RUN && staged != null) {
            staged.run().run();
            staged = null;
            state = State.OVER;
            agree();
        } else {
            refuse("The room is too large for this node's memory, or was sent out of turn.");
        }
    }

    private boolean hasRoomFor(int bytes) {
        return bytes <= MAX_BYTES && memory.reserve((long) COPIES * bytes, Use.MATCH);
    }

    private void unpacked(RoomRegistry.@Nullable StagedRoom room, @Nullable Throwable failure) {
        if (room == null) {
            Throwable cause = requireNonNull(failure);
            refuse(String.valueOf(requireNonNullElse(cause.getCause(), cause).getMessage()));
        } else if (state == State.OVER) {
            room.discard().run();
        } else {
            staged = room;
            agree();
        }
    }

    private void agree() {
        stream.send(new byte[] {MigrationSender.YES});
    }

    private void refuse(String why) {
        end();
        stream.send(new Refused(new Refusal(Refusal.Reason.SERVER_FULL, why)));
        stream.close();
    }

    private void end() {
        memory.release();
        payload = new ByteArrayOutputStream(0);
        state = State.OVER;
        if (staged != null) {
            staged.discard().run();
            staged = null;
        }
    }

    @Override
    public void closed() {
        if (state == State.NEW || state == State.PLAYER) {
            player.closed();
        }
        end();
    }
}
