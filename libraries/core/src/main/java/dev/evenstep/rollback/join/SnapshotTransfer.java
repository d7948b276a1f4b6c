package dev.evenstep.rollback.join;

import dev.evenstep.Bytes;
import dev.evenstep.internal.Sha256;
import dev.evenstep.lobby.PeakMatchRole;
import dev.evenstep.match.MatchContext;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Digest;
import dev.evenstep.protocol.Message.SnapshotRequest;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.rollback.InputChannel;
import dev.evenstep.rollback.InputSyncParticipant;
import dev.evenstep.state.Snapshot;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One snapshot on its way from a donor, through the room, to those who need it. Chunks are passed on as they come, at
 * a pace. A witness, if there is one, gives the digest that the snapshot must have.
 */
final class SnapshotTransfer {
    private static final long TIMEOUT = 5 * Nanos.SECOND;

    /** A donor that sends less than 64 KiB a second is given up, if there is another to ask. */
    private static final long SLOWEST_CHUNK = 250 * Nanos.MILLI;

    /** The last donor is given up only when no chunk has come for this long, which is enough to connect again over a bad link. */
    private static final long STALL_TIMEOUT = 20 * Nanos.SECOND;

    private final int tick;

    private final @Nullable InputSyncParticipant donor;
    private final IdleTimer idle = new IdleTimer();
    private final ChunkedTransfer assembly = new ChunkedTransfer();
    private final Sha256 sha256 = new Sha256();
    private final List<Chunk> chunks = new ArrayList<>();
    private final Map<InputSyncParticipant, Integer> sentTo = new LinkedHashMap<>();
    private @Nullable InputSyncParticipant witness;
    private @Nullable Bytes digest;
    private @Nullable Bytes witnessed;
    private boolean failed;
    private boolean isLastResort;
    private long sendAt;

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
        tick = snapshot.tick();
        donor = null;
        digest = snapshot.digest();
        chunks.addAll(ChunkedTransfer.cut(TransferKind.STATE, tick, snapshot.state()));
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
        return chunks.isEmpty() ? 0 : chunks.get(0).total();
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
            chunks.add(chunk);
        } else if (message.equals(new Digest(tick, Bytes.EMPTY))) {
            failed |= from == donor;
            dropIfWitness(from);
        } else if (message instanceof Digest answer && answer.tick() == tick && from == witness) {
            witnessed = answer.sha();
        }
    }

    /** Passes on the next chunk if it is time, and tells {@code delivered} of each recipient that has all of a verified one. */
    void advance(long now, MatchContext context, BiConsumer<InputSyncParticipant, Bytes> delivered) {
        long forChunks = isLastResort ? STALL_TIMEOUT : chunks.size() * SLOWEST_CHUNK;
        boolean overdue = idle.nanos(now) > TIMEOUT + (digest == null && !chunks.isEmpty() ? forChunks : 0);
        failed |= digest == null ? overdue : witnessed != null && !witnessed.equals(digest);
        if (failed) {
            return;
        }
        if (now >= sendAt) {
            sentTo.entrySet().stream()
                    .filter(entry -> entry.getValue() < chunks.size()
                            && !context.withholds(entry.getKey().member(), tick, now))
                    .min(Comparator.comparing(entry -> !entry.getKey().isPlayer()))
                    .ifPresent(next -> {
                        next.getKey().member().send(chunks.get(next.setValue(next.getValue() + 1)));
                        sendAt = now + ChunkedTransfer.PACE;
                    });
        }
        Bytes verified = isVerified() ? digest : null;
        for (InputSyncParticipant recipient : List.copyOf(sentTo.keySet())) {
            // One that is being repaired needs the rows that lead to this tick, for its report.
            InputChannel channel = recipient.channel();
            boolean ready = overdue || channel == null || channel.hasRowsBefore(tick);
            if (verified != null && ready && sentTo.remove(recipient, chunks.size())) {
                delivered.accept(recipient, verified);
            }
        }
    }

    private boolean isNext(Chunk chunk) {
        return chunk.key() == tick && (chunk.offset() == 0) == chunks.isEmpty();
    }

    boolean hasFailed() {
        return failed;
    }

    boolean isDone() {
        return failed || sentTo.isEmpty();
    }
}
