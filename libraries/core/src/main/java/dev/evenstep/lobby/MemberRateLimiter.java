package dev.evenstep.lobby;

import dev.evenstep.Delivery;
import dev.evenstep.Limits;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Tunnelled;
import dev.evenstep.time.TokenBucket;
import dev.evenstep.transport.RequestPacer;

/** The token buckets that limit what one member may send, or make the room send. */
public final class MemberRateLimiter {
    private static final int BURST_SECONDS = 10;

    // A member that is catching up sends the hashes of up to a second of ticks in every frame.
    private static final int REQUESTED_PER_SECOND = 1000;
    private static final int REQUESTED_BURST = 100_000;

    /** A member in the room's own process has no limit on its traffic. */
    private final boolean local;

    private final TokenBucket messages = new TokenBucket();
    private final TokenBucket messageBytes = new TokenBucket();
    private final TokenBucket requested = new TokenBucket();
    private final TokenBucket datagrams = new TokenBucket();
    private final TokenBucket tunnelled = new TokenBucket();
    private final TokenBucket reconnections = new TokenBucket();
    private final TokenBucket reliableNotes = new TokenBucket();
    private final TokenBucket unreliableNotes = new TokenBucket();
    private final TokenBucket introductions = new TokenBucket();

    MemberRateLimiter(boolean local) {
        this.local = local;
    }

    /** Charges for a message. What the room has asked for has a larger bucket of its own. */
    public boolean allowsMessage(Message message, int wireBytes, boolean wasAskedFor, MemberLimits limits, long now) {
        int size = wireBytes;
        if (message instanceof Chunk chunk) {
            // One that nobody asked for costs what it inflates to.
            int inflated = chunk.bytes().size();
            size = Math.max(wireBytes, wasAskedFor ? Math.min(inflated, ChunkedTransfer.MIN_COUNTED_BYTES) : inflated);
        }
        if (local) {
            return true;
        } else if (message instanceof Tunnelled) {
            return tunnelled.tryConsume(
                    1, (double) BURST_SECONDS * limits.datagramsPerSecond(), limits.datagramsPerSecond(), now);
        } else if (wasAskedFor) {
            return requested.tryConsume(1 + size / 1024, REQUESTED_BURST, REQUESTED_PER_SECOND, now);
        }
        // The bursts have room for both kinds of setup bytes at once.
        double burst = 200 + (double) BURST_SECONDS * limits.messagesPerSecond();
        return messages.tryConsume(1, burst, limits.messagesPerSecond(), now)
                && messageBytes.tryConsume(size, 3 * Limits.SETUP_BYTES, limits.bytesPerSecond(), now);
    }

    public boolean allowsDatagram(MemberLimits limits, long now) {
        return local || datagrams.tryConsume(1, 2.0 * limits.datagramsPerSecond(), limits.datagramsPerSecond(), now);
    }

    /** Each may have the room send a great deal again. */
    boolean allowsReconnection(long now) {
        return local || reconnections.tryConsume(1, 10, 0.5, now);
    }

    boolean allowsNote(Delivery delivery, long now) {
        return delivery == Delivery.RELIABLE
                ? reliableNotes.tryConsume(
                        1, RequestPacer.NOTE_BURST + RequestPacer.WINDOW, RequestPacer.NOTES_PER_SECOND, now)
                : unreliableNotes.tryConsume(
                        1, RequestPacer.UNRELIABLE_NOTES_PER_SECOND, RequestPacer.UNRELIABLE_NOTES_PER_SECOND, now);
    }

    /** Each has the other players send probes wherever this member says. */
    public boolean allowsIntroduction(long now) {
        return introductions.tryConsume(1, 3, 1 / 30.0, now);
    }
}
