package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.input.Snapshot;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Digest;
import dev.evenstep.protocol.Message.SnapshotRequest;
import dev.evenstep.protocol.Message.TransferKind;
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

    /** A donor that sends less than 64 KiB a second is given up. */
    private static final long SLOWEST_CHUNK = 250 * Nanos.MILLI;

    final int tick;

    private final @Nullable MatchParticipant donor;
    private final IdleTimer idle = new IdleTimer();
    private final ChunkedTransfer assembly = new ChunkedTransfer();
    private final List<Chunk> chunks = new ArrayList<>();
    private final Map<MatchParticipant, Integer> sentTo = new LinkedHashMap<>();
    private @Nullable MatchParticipant witness;
    private @Nullable Bytes digest;
    private @Nullable Bytes witnessed;
    private boolean failed;
    private long sendAt;

    /** {@code tick} is the first unconfirmed one, so no member can have passed it before hearing of the capture. */
    SnapshotTransfer(int tick, MatchParticipant donor, @Nullable MatchParticipant witness) {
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

    private void ask(MatchParticipant participant, boolean whole) {
        participant.capture = tick;
        participant.wasDonor |= whole;
        participant.member.send(new SnapshotRequest(tick, whole));
    }

    void add(MatchParticipant recipient) {
        sentTo.putIfAbsent(recipient, 0);
    }

    Set<MatchParticipant> recipients() {
        return sentTo.keySet();
    }

    /** The size of the snapshot, once its first chunk has come. */
    long bytes() {
        return chunks.isEmpty() ? 0 : chunks.get(0).total();
    }

    /** Whether all of the snapshot has come, and no witness has yet to vouch for it. */
    boolean isSound() {
        return digest != null && (witness == null || witnessed != null || idle.nanos() > TIMEOUT);
    }

    boolean servesAPlayer() {
        return sentTo.keySet().stream().anyMatch(participant -> participant.seats != 0);
    }

    /** The participant has left, or is no longer what it was. */
    void forget(MatchParticipant participant) {
        sentTo.remove(participant);
        failed |= participant == donor && digest == null;
        witness = participant == witness ? null : witness;
    }

    void receive(MatchParticipant from, Message message) throws MalformedException {
        if (from == donor
                && message instanceof Chunk chunk
                && chunk.key() == tick
                && digest == null
                && (chunk.offset() == 0) == chunks.isEmpty()) {
            assembly.add(chunk).ifPresent(state -> {
                digest = new Snapshot(tick, state).digest();
                idle.reset();
            });
            chunks.add(chunk);
        } else if (message instanceof Digest answer
                && answer.tick() == tick
                && answer.sha().size() == 0) {
            failed |= from == donor;
            witness = from == witness ? null : witness;
        } else if (message instanceof Digest answer && answer.tick() == tick && from == witness) {
            witnessed = answer.sha();
        }
    }

    /** Passes on the next chunk if it is time, and tells {@code delivered} of each recipient that has all of a sound one. */
    void advance(long now, SpectatorDelay spectatorDelay, BiConsumer<MatchParticipant, Bytes> delivered) {
        boolean overdue = idle.nanos(now) > TIMEOUT + (digest == null ? chunks.size() * SLOWEST_CHUNK : 0);
        failed |= digest == null ? overdue : witnessed != null && !witnessed.equals(digest);
        if (failed) {
            return;
        }
        if (now >= sendAt) {
            sentTo.entrySet().stream()
                    .filter(entry -> entry.getValue() < chunks.size()
                            && !spectatorDelay.withholds(entry.getKey().member, tick, now))
                    .min(Comparator.comparing(entry -> entry.getKey().seats == 0))
                    .ifPresent(next -> {
                        next.getKey().member.stream.send(chunks.get(next.setValue(next.getValue() + 1)));
                        sendAt = now + ChunkedTransfer.PACE;
                    });
        }
        Bytes sound = isSound() ? digest : null;
        for (MatchParticipant recipient : List.copyOf(sentTo.keySet())) {
            // One that is being repaired needs the rows that lead to this tick, for its report.
            boolean ready = overdue || recipient.channel == null || recipient.channel.hasRowsBefore(tick);
            if (sound != null && ready && sentTo.remove(recipient, chunks.size())) {
                delivered.accept(recipient, sound);
            }
        }
    }

    boolean hasFailed() {
        return failed;
    }

    boolean isDone() {
        return failed || sentTo.isEmpty();
    }
}
