package dev.evenstep.server.cluster;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Refusal;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.IoLoop;
import dev.evenstep.net.port.MemoryBudget;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.room.MemoryAccount;
import dev.evenstep.time.Nanos;
import java.io.ByteArrayOutputStream;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes one room from another node's {@link MigrationSender}. A stream that does not begin with this node's secret is a player's. */
public final class MigrationReceiver implements ControlStream.Receiver {
    /** How many copies of a room there are at once while it is packed or unpacked. */
    public static final int COPIES = 4;

    private static final int MAX_BYTES = 256 << 20;
    private static final long TIMEOUT = 30 * Nanos.SECOND;

    private final IoLoop loop;
    private final ControlStream stream;
    private final NodeInfo self;
    private final ControlStream.Receiver player;
    private final Function<byte[], CompletableFuture<Staged>> unpack;
    private final MemoryBudget.Account memory;
    private ByteArrayOutputStream payload = new ByteArrayOutputStream(0);
    private State state = State.NEW;
    private @Nullable Staged staged;

    /** A room that is unpacked and still. Just one of its methods is called, on the stream's loop. */
    public interface Staged {
        void run();

        void discard();
    }

    private enum State {
        NEW,
        PLAYER,
        LOADING,
        STAGING,
        OVER
    }

    /** For the stream's own loop. */
    public MigrationReceiver(
            IoLoop loop,
            ControlStream stream,
            NodeInfo self,
            ControlStream.Receiver player,
            MemoryBudget.Account memory,
            Function<byte[], CompletableFuture<Staged>> unpack) {
        this.memory = memory;
        this.loop = loop;
        this.stream = stream;
        this.self = self;
        this.player = player;
        this.unpack = unpack;
    }

    @Override
    public void message(byte[] frame) {
        if (state == State.NEW && MessageDigest.isEqual(frame, MigrationSender.authentication(self))) {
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
            unpack.apply(payload.toByteArray()).whenCompleteAsync(this::unpacked, loop);
            // The room's own accounts take over as it is unpacked. The time limit keeps this receiver in memory.
            memory.release();
            payload = new ByteArrayOutputStream(0);
        } else if (kind == MigrationSender.RUN && staged != null) {
            staged.run();
            staged = null;
            state = State.OVER;
            agree();
        } else {
            refuse("The room is too large for this node's memory, or was sent out of turn.");
        }
    }

    private boolean hasRoomFor(int bytes) {
        return bytes <= MAX_BYTES && memory.reserve((long) COPIES * bytes, MemoryAccount.Use.MATCH);
    }

    private void unpacked(@Nullable Staged room, @Nullable Throwable failure) {
        if (room == null) {
            Throwable cause = requireNonNull(failure);
            refuse(String.valueOf(
                    Objects.requireNonNullElse(cause.getCause(), cause).getMessage()));
        } else if (state == State.OVER) {
            room.discard();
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
            staged.discard();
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
