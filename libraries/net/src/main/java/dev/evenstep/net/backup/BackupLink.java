package dev.evenstep.net.backup;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.RoomCode;
import dev.evenstep.journal.JournalEntry;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.connect.ConnectAttempt;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.OpenBackup;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.Timeouts;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One connection from a host to its backup, on that one's own port and under its key, for any number of rooms. Any thread may call it. */
public final class BackupLink {
    private static final long HEARTBEAT_INTERVAL = 400 * Nanos.MILLI;
    private static final long ANSWER_TIMEOUT = 10 * Nanos.SECOND;
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);

    /** Enough to fill a fast link, and few enough that a heartbeat does not wait long behind them on a slow one. */
    private static final int MAX_UNANSWERED_BYTES = 1 << 20;

    private static final int MAX_WAITING_BYTES = 256 << 20;

    /** Content that has not all left, from {@code offset} on. */
    private record Waiting(BackupFrame whole, int offset, CompletableFuture<Boolean> done) {}

    /** A frame that has left. Only the last of a content has its {@code done}. */
    private record Unanswered(long sentAt, int bytes, Optional<CompletableFuture<Boolean>> done) {}

    private final IoLoop loop;
    private final Set<RoomCode> takenOver = ConcurrentHashMap.newKeySet();
    private final ControlStream stream;
    private final String address;

    // These are the loop's.
    private final Deque<Waiting> waiting = new ArrayDeque<>();
    private final Queue<Unanswered> unanswered = new ArrayDeque<>();
    private long waitingBytes;
    private int unansweredBytes;

    private volatile long answeredSentAt = ProcessClock.now();
    private volatile boolean closed;

    private BackupLink(IoLoop loop, ConnectAttempt dial) throws RefusedException, InterruptedException {
        this.loop = loop;
        stream = dial.open(ControlStream.receiver(this::onAnswer, this::onClosed));
        address = dial.verified().toString();
    }

    /** Blocks until the host at {@code to} has agreed to be a backup. See {@link OpenBackup} for {@code key} and {@code sender}. */
    public static BackupLink open(IoLoop loop, ServerAddress to, Network network, String key, Bytes sender)
            throws IOException, InterruptedException {
        BackupLink link;
        try {
            link = new BackupLink(
                    loop, new ConnectAttempt(loop, to, network.withTimeout(CONNECT_TIMEOUT), Optional.empty()));
        } catch (RefusedException e) {
            throw new IOException(e.getMessage(), e);
        }
        var agreed = new CompletableFuture<Boolean>();
        loop.execute(() -> {
            link.transmit(MessageCodec.encode(new OpenBackup(key, sender)), Optional.of(agreed));
            link.beat();
        });
        try {
            await(agreed, CONNECT_TIMEOUT);
            return link;
        } catch (IOException | InterruptedException e) {
            link.close();
            throw e;
        }
    }

    /** Waits for the backup's answer, and throws with its objection or the cause of its silence. */
    public static void await(CompletableFuture<?> answer, Duration limit) throws IOException, InterruptedException {
        try {
            answer.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw new IOException(requireNonNull(e.getCause()).getMessage(), e);
        } catch (TimeoutException e) {
            throw new IOException("It does not answer.", e);
        }
    }

    /** As a member dials it, with its pin or the demand for an authority. */
    public String address() {
        return address;
    }

    public boolean isClosed() {
        return closed;
    }

    /** Whether the backup cannot have begun to take any room over, other than those that it has said so of. */
    boolean isLeased() {
        return ProcessClock.now() - answeredSentAt < Timeouts.LEASE;
    }

    boolean hasTakenOver(RoomCode code) {
        return takenOver.contains(code);
    }

    public CompletableFuture<Boolean> append(RoomCode code, JournalEntry entry) {
        return send(entry.isWhole() ? BackupFrame.Kind.WHOLE_ENTRY : BackupFrame.Kind.ENTRY, code, entry.bytes());
    }

    /** Gives the backup a room that is being handed over, which it recovers and does not run yet. */
    public CompletableFuture<Void> prepare(RoomCode code, JournalEntry entry, Bytes replay) {
        CompletableFuture<Boolean> stored = append(code, entry);
        CompletableFuture<Boolean> recorded = send(BackupFrame.Kind.REPLAY, code, replay);
        CompletableFuture<Boolean> prepared = send(BackupFrame.Kind.PREPARE, code, Bytes.EMPTY);
        // The first objection is the one to tell.
        return stored.thenCompose(done -> recorded)
                .thenCompose(done -> prepared)
                .thenAccept(done -> {});
    }

    /** Whatever comes of this, the backup may be running the room that it has {@linkplain #prepare prepared}. */
    public CompletableFuture<Boolean> run(RoomCode code) {
        return send(BackupFrame.Kind.RUN, code, Bytes.EMPTY);
    }

    public void forget(RoomCode code) {
        takenOver.remove(code);
        var unused = send(BackupFrame.Kind.FORGET, code, Bytes.EMPTY);
    }

    private CompletableFuture<Boolean> send(BackupFrame.Kind kind, RoomCode code, Bytes content) {
        var done = new CompletableFuture<Boolean>();
        loop.execute(() -> {
            waiting.add(new Waiting(new BackupFrame(kind, Optional.of(code), content), 0, done));
            waitingBytes += content.size();
            if (closed || waitingBytes > MAX_WAITING_BYTES) {
                stream.cut();
                onClosed();
            }
            sendWaiting();
        });
        return done;
    }

    private void sendWaiting() {
        while (!waiting.isEmpty() && unansweredBytes < MAX_UNANSWERED_BYTES) {
            Waiting next = waiting.remove();
            Bytes content = next.whole.content();
            int end = Math.min(content.size(), next.offset + BackupFrame.MAX_BYTES);
            boolean isLast = end == content.size();
            if (!isLast) {
                waiting.addFirst(new Waiting(next.whole, end, next.done));
            }
            waitingBytes -= end - next.offset;
            var frame = new BackupFrame(
                    isLast ? next.whole.kind() : BackupFrame.Kind.PIECE,
                    next.whole.code(),
                    content.slice(next.offset, end));
            transmit(frame.encode(), isLast ? Optional.of(next.done) : Optional.empty());
        }
    }

    private void transmit(byte[] message, Optional<CompletableFuture<Boolean>> done) {
        unanswered.add(new Unanswered(ProcessClock.now(), message.length, done));
        unansweredBytes += message.length;
        stream.send(message);
    }

    private void beat() {
        if (!unanswered.isEmpty() && ProcessClock.now() - unanswered.element().sentAt > ANSWER_TIMEOUT) {
            stream.cut();
        } else if (!closed) {
            transmit(BackupFrame.of(BackupFrame.Kind.HEARTBEAT).encode(), Optional.empty());
            loop.after(HEARTBEAT_INTERVAL, this::beat);
        }
    }

    private void onAnswer(byte[] bytes) {
        try {
            BackupFrame answer = BackupFrame.decode(bytes);
            if (answer.kind() == BackupFrame.Kind.TAKEN_OVER) {
                answer.code().ifPresent(takenOver::add);
            } else if (!unanswered.isEmpty()) {
                settle(unanswered.remove(), answer);
            }
        } catch (MalformedException e) {
            close();
        }
    }

    private void settle(Unanswered frame, BackupFrame answer) {
        answeredSentAt = frame.sentAt;
        unansweredBytes -= frame.bytes;
        if (answer.kind() == BackupFrame.Kind.DONE) {
            frame.done.ifPresent(done -> done.complete(true));
        } else {
            frame.done.ifPresent(done -> done.completeExceptionally(new IOException(answer.text())));
        }
        sendWaiting();
    }

    private void onClosed() {
        closed = true;
        var broken = new IOException("The connection broke.");
        unanswered.forEach(frame -> frame.done.ifPresent(done -> done.completeExceptionally(broken)));
        waiting.forEach(content -> content.done.completeExceptionally(broken));
        unanswered.clear();
        waiting.clear();
    }

    /** What has left still arrives. The backup keeps the rooms that it was not told to forget. */
    public void close() {
        closed = true;
        loop.execute(() -> stream.close());
    }
}
