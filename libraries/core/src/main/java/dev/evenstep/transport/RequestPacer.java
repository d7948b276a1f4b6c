package dev.evenstep.transport;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.ChangeAccess;
import dev.evenstep.protocol.Message.ChangeRules;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.Note;
import dev.evenstep.protocol.Message.PauseRequest;
import dev.evenstep.protocol.Message.RateLimits;
import dev.evenstep.protocol.Message.Ready;
import dev.evenstep.protocol.Message.Start;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.protocol.OutgoingMessage;
import dev.evenstep.protocol.OutgoingMessage.SharedChunk;
import dev.evenstep.time.TokenBucket;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Queue;
import java.util.Set;

/**
 * Sends what a member's user asks for no faster than its room allows, so that no series of legal calls gets the member put out.
 *
 * <p>It keeps below the room's rates, and has few messages unacknowledged at a time, so an outage does not turn them into one burst.
 * What is still waiting gives way to a later request that outdates it. Notes wait apart, since they have a rate of their own.
 */
public final class RequestPacer {
    /** The most of its messages that are unacknowledged. The room's bursts allow for this many beyond the pacer's own. */
    public static final int WINDOW = 32;

    public static final int NOTE_BURST = 20;
    public static final int NOTES_PER_SECOND = 5;
    public static final int UNRELIABLE_NOTES_PER_SECOND = 60;

    private static final int MAX_WAITING = 4096;

    // Both kinds of setup bytes at once.
    private static final int MESSAGE_BURST = 150;
    private static final int BYTE_BURST = 2 * Limits.SETUP_BYTES + Limits.MESSAGE_BYTES;

    /** The rest of each rate is for the engine's own messages, and for a clock that runs fast. */
    private static final double SHARE = 0.9;

    private static final int ENGINE_MESSAGES_PER_SECOND = 10;

    /** Of two of these in a row, only the second counts. */
    private static final Set<Class<?>> REPLACEABLE =
            Set.of(ChangeRules.class, ChangeAccess.class, Delay.class, Ready.class, Start.class);

    private record Request(Class<?> kind, OutgoingMessage message) {}

    private final ResumableStream stream;
    private final Deque<Request> requests = new ArrayDeque<>();
    private final Deque<Request> notes = new ArrayDeque<>();
    /** These overtake any backlog of commands. */
    private final Deque<Request> pauses = new ArrayDeque<>();

    /** The place in the stream of each message that is unacknowledged. */
    private final Queue<Long> inFlight = new ArrayDeque<>();

    private final TokenBucket messageRate = new TokenBucket();
    private final TokenBucket byteRate = new TokenBucket();
    private final TokenBucket noteRate = new TokenBucket();
    private final TokenBucket unreliableNoteRate = new TokenBucket();
    private RateLimits limits = RateLimits.DEFAULT;
    private long now;

    RequestPacer(ResumableStream stream) {
        this.stream = stream;
    }

    void setLimits(RateLimits limits) {
        this.limits = limits;
    }

    /** Returns false, and drops the message, if too many are waiting. */
    public boolean send(Message message) {
        Deque<Request> queue = requests;
        if (message instanceof Note) {
            queue = notes;
        } else if (message instanceof PauseRequest) {
            queue = pauses;
        } else if (REPLACEABLE.contains(message.getClass())
                && !queue.isEmpty()
                && queue.getLast().kind == message.getClass()) {
            queue.removeLast();
        }
        // The engine's own ready marks and starts must get through, and never come to more than a few.
        boolean fits = queue.size() < MAX_WAITING || message instanceof Ready || message instanceof Start;
        if (fits) {
            queue.add(new Request(message.getClass(), new OutgoingMessage.Encoded(MessageCodec.encode(message))));
            flush(now);
        }
        return fits;
    }

    /** Setup bytes replace those of the same key, even ones that are half sent. Whoever sends commands limits their number. */
    public void send(TransferKind kind, int key, Bytes bytes) {
        if (kind == TransferKind.SETUP) {
            requests.removeIf(request ->
                    request.message instanceof SharedChunk chunk && chunk.transferKind() == kind && chunk.key() == key);
        }
        ChunkedTransfer.share(kind, key, bytes).forEach(chunk -> requests.add(new Request(Chunk.class, chunk)));
        flush(now);
    }

    /** Whether an unreliable note may go now. More would push the match's own datagrams over the room's limit. */
    public boolean allowsUnreliableNote() {
        return unreliableNoteRate.tryConsume(1, UNRELIABLE_NOTES_PER_SECOND, UNRELIABLE_NOTES_PER_SECOND, now);
    }

    /** Forgets the commands that have not left whole, and returns how many those are. */
    public int cancelCommands() {
        int whole = 0;
        for (Iterator<Request> each = requests.iterator(); each.hasNext(); ) {
            if (each.next().message instanceof SharedChunk chunk && chunk.transferKind() == TransferKind.COMMAND) {
                whole += chunk.isLast() ? 1 : 0;
                each.remove();
            }
        }
        return whole;
    }

    /** How many reliable notes have yet to leave. */
    public int waitingNotes() {
        return notes.size();
    }

    /** Sends what the limits allow. Call it on each frame. */
    void flush(long now) {
        this.now = now;
        while (!inFlight.isEmpty() && inFlight.element() <= stream.acknowledged()) {
            inFlight.remove();
        }
        while (mayGo(pauses)) {
            sendFirst(pauses);
        }
        while (mayGo(notes) && noteRate.tryConsume(1, NOTE_BURST, SHARE * NOTES_PER_SECOND, now)) {
            sendFirst(notes);
        }
        while (mayGo(requests)) {
            sendFirst(requests);
        }
    }

    /** Taking no tokens from a bucket that is smaller by one message asks whether that message would fit. */
    private boolean mayGo(Deque<Request> queue) {
        return !queue.isEmpty()
                && inFlight.size() < WINDOW
                && messageRate.tryConsume(0, MESSAGE_BURST - 1, messagesPerSecond(), now)
                && byteRate.tryConsume(
                        0, BYTE_BURST - queue.element().message.size(), SHARE * limits.bytesPerSecond(), now);
    }

    private double messagesPerSecond() {
        return Math.max(
                SHARE * limits.messagesPerSecond() - ENGINE_MESSAGES_PER_SECOND, limits.messagesPerSecond() / 2.0);
    }

    private void sendFirst(Deque<Request> queue) {
        OutgoingMessage message = queue.remove().message;
        messageRate.tryConsume(1, MESSAGE_BURST, messagesPerSecond(), now);
        byteRate.tryConsume(message.size(), BYTE_BURST, SHARE * limits.bytesPerSecond(), now);
        stream.send(message);
        inFlight.add(stream.sent());
    }
}
