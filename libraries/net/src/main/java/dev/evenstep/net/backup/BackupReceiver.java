package dev.evenstep.net.backup;

import static java.util.Objects.requireNonNullElse;

import dev.evenstep.Bytes;
import dev.evenstep.RoomCode;
import dev.evenstep.lobby.MemoryAccount;
import dev.evenstep.lobby.MemoryAccount.Use;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.InboundConnection;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.Threads;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.time.Nanos;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The backup's end of a {@link BackupLink}. It is for the loop of its {@link StandbyRooms}. */
public final class BackupReceiver implements Receiver {
    /** How many copies of a journal there are at once while it is read or written. */
    public static final int COPIES = 4;

    private static final int MAX_CONTENT_BYTES = 256 << 20;

    /** A host that is alive sends a heartbeat far more often. */
    private static final long SILENCE_TIMEOUT = 30 * Nanos.SECOND;

    private final IoLoop loop;
    private final StandbyRooms rooms;
    private final InboundConnection stream;
    private final StandbyRooms.Sender sender;
    private final MemoryAccount memory;
    private final List<Bytes> pieces = new ArrayList<>();

    /** The room that its latest frame was about. A player's link may name only one, so that it cannot be used to try codes. */
    private @Nullable RoomCode onlyCode;

    private long pieceBytes;
    private boolean isTooLarge;
    private boolean opened;
    private boolean hasPrepared;
    private boolean closed;
    private long heardAt = ProcessClock.now();

    /** The answers go in order, although a room is prepared on another thread. */
    private CompletableFuture<Void> answered = CompletableFuture.completedFuture(null);

    BackupReceiver(IoLoop loop, StandbyRooms rooms, InboundConnection stream, StandbyRooms.Sender sender) {
        this.loop = loop;
        this.rooms = rooms;
        this.stream = stream;
        this.sender = sender;
        memory = sender.memory().get();
        cutIfSilent();
    }

    StandbyRooms.Sender sender() {
        return sender;
    }

    long silentNanos() {
        return ProcessClock.now() - heardAt;
    }

    boolean isClosed() {
        return closed;
    }

    private void cutIfSilent() {
        if (silentNanos() > SILENCE_TIMEOUT) {
            stream.cut();
        } else if (!closed) {
            loop.after(SILENCE_TIMEOUT, this::cutIfSilent);
        }
    }

    void tellTakenOver(RoomCode code) {
        stream.send(new BackupFrame(BackupFrame.Kind.TAKEN_OVER, Optional.of(code), Bytes.EMPTY).encode());
    }

    @Override
    public void message(byte[] bytes) {
        heardAt = ProcessClock.now();
        try {
            // The first is the request to open the link, which has been granted.
            CompletableFuture<?> work =
                    opened ? handle(BackupFrame.decode(bytes)) : CompletableFuture.completedFuture(true);
            opened = true;
            CompletableFuture<BackupFrame> answer = work.handle(
                    (done, failure) -> failure == null ? BackupFrame.of(BackupFrame.Kind.DONE) : refusal(failure));
            answered = answered.thenCombine(answer, (earlier, next) -> next)
                    .thenAccept(next -> stream.send(next.encode()));
        } catch (MalformedException e) {
            stream.cut();
        }
    }

    private static BackupFrame refusal(Throwable failure) {
        return BackupFrame.refused(
                String.valueOf(requireNonNullElse(failure.getCause(), failure).getMessage()));
    }

    private CompletableFuture<?> handle(BackupFrame frame) throws MalformedException {
        if (frame.kind() == BackupFrame.Kind.HEARTBEAT) {
            return CompletableFuture.completedFuture(true);
        }
        RoomCode code = frame.code().orElseThrow(() -> new MalformedException("a frame about no room"));
        if (!sender.isNode() && !requireNonNullElse(onlyCode, code).equals(code)) {
            throw new MalformedException("a player with a second room");
        }
        onlyCode = code;
        addPiece(frame.content());
        if (frame.kind() == BackupFrame.Kind.PIECE) {
            return CompletableFuture.completedFuture(true);
        }
        try {
            Bytes content = takeContent();
            switch (frame.kind()) {
                case WHOLE_ENTRY -> rooms.replace(code, content, this);
                case ENTRY -> rooms.append(code, content, this);
                case REPLAY -> rooms.addReplay(code, content, this);
                case FORGET -> rooms.forget(code, this);
                case RUN -> rooms.run(code, this);
                case PREPARE -> {
                    if (hasPrepared && !sender.isNode()) {
                        throw new MalformedException("a player that hands its room over twice");
                    }
                    hasPrepared = true;
                    return rooms.prepare(code, this);
                }
                default -> throw new MalformedException("a frame that only a backup sends");
            }
            return CompletableFuture.completedFuture(true);
        } catch (IOException e) {
            rooms.forget(code, this);
            return Threads.failedFuture(new IOException(e.getMessage()));
        }
    }

    private void addPiece(Bytes piece) {
        pieceBytes += piece.size();
        // Most entries are small, and fit in what the connection is charged.
        isTooLarge |=
                pieceBytes > MAX_CONTENT_BYTES || (!pieces.isEmpty() && !memory.hold(COPIES * pieceBytes, Use.MATCH));
        if (!isTooLarge) {
            pieces.add(piece);
        }
    }

    private Bytes takeContent() throws IOException {
        boolean isWhole = !isTooLarge;
        Bytes content = isWhole ? Bytes.concat(pieces) : Bytes.EMPTY;
        if (pieces.size() > 1) {
            memory.hold(0, Use.MATCH);
        }
        pieces.clear();
        pieceBytes = 0;
        isTooLarge = false;
        if (!isWhole) {
            throw new IOException(StandbyRooms.TOO_LARGE);
        }
        return content;
    }

    @Override
    public void closed() {
        closed = true;
        memory.hold(0, Use.MATCH);
        pieces.clear();
        rooms.onClosed(this);
    }
}
