package dev.evenstep.rollback.join;

import dev.evenstep.Bytes;
import dev.evenstep.internal.Sha256;
import dev.evenstep.lobby.PeakMatchRole;
import dev.evenstep.match.MatchContext;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Digest;
import dev.evenstep.protocol.Message.SnapshotRequest;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.rollback.InputChannel;
import dev.evenstep.rollback.InputSyncParticipant;
import dev.evenstep.state.Snapshot;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.time.Nanos;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One snapshot on its way from a donor, through the room, to those who need it. Chunks are passed on as they come, at
 * the room's pace. A witness, if there is one, gives the digest that the snapshot must have.
 */
final class SnapshotTransfer {
    private static final long TIMEOUT = 5 * Nanos.SECOND;

    /** A donor that sends less than 64 KiB a second is given up, if there is another to ask. */
    private static final long SLOWEST_CHUNK = 250 * Nanos.MILLI;

    /** The last donor is given up only when no chunk has come for this long, which is enough to connect again over a bad link. */
    private static final long STALL_TIMEOUT = 20 * Nanos.SECOND;

    /** A chunk takes up to half a millisecond to compress, and the thread has matches to run. */
    private static final int MAX_COMPRESSED_AT_ONCE = 4;

    private final int tick;

    private final @Nullable InputSyncParticipant donor;
    private final SnapshotPacer pacer = new SnapshotPacer();
    private final IdleTimer idle = new IdleTimer();
    private final ChunkedTransfer assembly = new ChunkedTransfer();
    private final Sha256 sha256 = new Sha256();
    /** Those that have come, and have yet to be encoded. */
    private final Queue<Chunk> unencoded = new ArrayDeque<>();

    /** The chunks before those, each compressed once for all recipients. */
    private final List<byte[]> messages = new ArrayList<>();

    /** How many chunks each recipient has been sent. */
    private final Map<InputSyncParticipant, Integer> sentTo = new LinkedHashMap<>();

    private @Nullable InputSyncParticipant witness;
    private @Nullable Bytes digest;
    private @Nullable Bytes witnessed;
    private int totalBytes;
    private boolean failed;
    private boolean isLastResort;

    /** {@code tick} is the first unconfirmed one, so no member can have passed it before hearing of the capture. */
    SnapshotTransfer(int tick, InputSyncParticipant donor, @Nullable InputSyncParticipant witness) {
        this.tick = tick;
        this.donor = donor;
        this.witness = witness;
        ask(donor, true);
        if (witness != null) {
            ask(witness, false);
        }
    }

    /** A snapshot of the room's own. */
    SnapshotTransfer(Snapshot snapshot) {
        totalBytes = snapshot.state().size();
        tick = snapshot.tick();
        donor = null;
        digest = snapshot.digest();
        unencoded.addAll(ChunkedTransfer.cut(TransferKind.STATE, tick, snapshot.state()));
    }

    private void ask(InputSyncParticipant participant, boolean whole) {
        participant.setCaptureTick(tick);
        if (whole) {
            participant.member().raiseMatchRole(PeakMatchRole.SNAPSHOT_DONOR);
        }
        participant.member().send(new SnapshotRequest(tick, whole));
    }

    /** There is no other donor to ask, so it goes on however slowly its chunks come. */
    void makeLastResort() {
        isLastResort = true;
    }

    int tick() {
        return tick;
    }

    void add(InputSyncParticipant recipient) {
        sentTo.putIfAbsent(recipient, 0);
    }

    Set<InputSyncParticipant> recipients() {
        return sentTo.keySet();
    }

    /** The size of the snapshot, once its first chunk has come. */
    long bytes() {
        return totalBytes;
    }

    /** Whether all of the snapshot has come, and no witness has yet to vouch for it. */
    boolean isVerified() {
        return digest != null && (witness == null || witnessed != null || idle.nanos() > TIMEOUT);
    }

    boolean servesAPlayer() {
        return sentTo.keySet().stream().anyMatch(InputSyncParticipant::isPlayer);
    }

    /** The participant has left, or is no longer what it was. */
    void forget(InputSyncParticipant participant) {
        sentTo.remove(participant);
        failed |= participant == donor && digest == null;
        dropIfWitness(participant);
    }

    private void dropIfWitness(InputSyncParticipant participant) {
        if (participant == witness) {
            witness = null;
        }
    }

    void receive(InputSyncParticipant from, Message message) throws MalformedException {
        boolean expectsChunks = from == donor && digest == null;
        if (expectsChunks && message instanceof Chunk chunk && isNext(chunk)) {
            sha256.update(chunk.bytes().toArray());
            if (assembly.add(chunk).isPresent()) {
                digest = Bytes.of(sha256.finish().array());
            }
            if (digest != null || isLastResort) {
                idle.reset();
            }
            totalBytes = chunk.total();
            unencoded.add(chunk);
        } else if (message.equals(new Digest(tick, Bytes.EMPTY))) {
            failed |= from == donor;
            dropIfWitness(from);
        } else if (message instanceof Digest answer && answer.tick() == tick && from == witness) {
            witnessed = answer.sha();
        }
    }

    /** Passes on what the pace allows, and tells {@code delivered} of each recipient that has all of a verified one. */
    void advance(long now, MatchContext context, BiConsumer<InputSyncParticipant, Bytes> delivered) {
        long forChunks = isLastResort ? STALL_TIMEOUT : chunks() * SLOWEST_CHUNK;
        boolean overdue = idle.nanos(now) > TIMEOUT + (digest == null && chunks() > 0 ? forChunks : 0);
        failed |= digest == null ? overdue : witnessed != null && !witnessed.equals(digest);
        if (failed) {
            return;
        }
        sendChunks(now, context);
        Bytes verified = isVerified() ? digest : null;
        for (InputSyncParticipant recipient : List.copyOf(sentTo.keySet())) {
            // One that is being repaired needs the rows that lead to this tick, for its report.
            InputChannel channel = recipient.channel();
            boolean ready = overdue || channel == null || channel.hasRowsBefore(tick);
            if (verified != null && ready && sentTo.remove(recipient, chunks())) {
                delivered.accept(recipient, verified);
            }
        }
    }

    /** Each round gives its next chunk to as many recipients as the room serves at once, players first. */
    private void sendChunks(long now, MatchContext context) {
        int end = Math.min(chunks(), messages.size() + MAX_COMPRESSED_AT_ONCE);
        while (pacer.maySend(now)) {
            List<Map.Entry<InputSyncParticipant, Integer>> round = sentTo.entrySet().stream()
                    .filter(entry -> entry.getValue() < end
                            && !context.withholds(entry.getKey().member(), tick, now))
                    .sorted(Comparator.comparing(entry -> !entry.getKey().isPlayer()))
                    .limit(context.environment().snapshotRecipientsAtOnce())
                    .toList();
            if (round.isEmpty()) {
                return;
            }
            int largest = 0;
            for (Map.Entry<InputSyncParticipant, Integer> recipient : round) {
                byte[] message = message(recipient.setValue(recipient.getValue() + 1));
                recipient.getKey().member().stream().send(message);
                largest = Math.max(largest, message.length);
            }
            pacer.onSent(largest + ControlChannel.FRAMING_BYTES, now);
        }
    }

    private byte[] message(int chunk) {
        if (chunk == messages.size()) {
            messages.add(MessageCodec.encode(unencoded.remove()));
        }
        return messages.get(chunk);
    }

    private int chunks() {
        return messages.size() + unencoded.size();
    }

    private boolean isNext(Chunk chunk) {
        return chunk.key() == tick && (chunk.offset() == 0) == (chunks() == 0);
    }

    boolean hasFailed() {
        return failed;
    }

    boolean isDone() {
        return failed || sentTo.isEmpty();
    }
}
