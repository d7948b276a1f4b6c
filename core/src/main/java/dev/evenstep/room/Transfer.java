package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.link.Silence;
import dev.evenstep.log.Snapshot;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Digest;
import dev.evenstep.wire.Message.Want;
import dev.evenstep.wire.Nanos;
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
final class Transfer {
    private static final long PATIENCE = 5 * Nanos.SECOND;

    /** A donor that sends less than 64 KiB a second is given up. */
    private static final long SLOWEST_CHUNK = 250 * Nanos.MILLI;

    final int tick;

    private final @Nullable Entrant donor;
    private final Silence idle = new Silence();
    private final Chunks assembly = new Chunks();
    private final List<Chunk> chunks = new ArrayList<>();
    private final Map<Entrant, Integer> sentTo = new LinkedHashMap<>();
    private @Nullable Entrant witness;
    private @Nullable Bytes digest;
    private @Nullable Bytes witnessed;
    private boolean failed;
    private long sendAt;

    /** {@code tick} is the first unconfirmed one, so no member can have passed it before hearing of the capture. */
    Transfer(int tick, Entrant donor, @Nullable Entrant witness) {
        this.tick = tick;
        this.donor = donor;
        this.witness = witness;
        ask(donor, true);
        if (witness != null) {
            ask(witness, false);
        }
    }

    /** A snapshot of the room's own. */
    Transfer(Snapshot snapshot) {
        tick = snapshot.tick();
        donor = null;
        digest = snapshot.digest();
        chunks.addAll(Chunks.cut(Cargo.STATE, tick, snapshot.state()));
    }

    private void ask(Entrant entrant, boolean whole) {
        entrant.capture = tick;
        entrant.wasDonor |= whole;
        entrant.member.send(new Want(tick, whole));
    }

    void add(Entrant recipient) {
        sentTo.putIfAbsent(recipient, 0);
    }

    Set<Entrant> recipients() {
        return sentTo.keySet();
    }

    /** The size of the snapshot, once its first chunk has come. */
    long bytes() {
        return chunks.isEmpty() ? 0 : chunks.get(0).total();
    }

    /** Whether all of the snapshot has come, and no witness has yet to vouch for it. */
    boolean isSound() {
        return digest != null && (witness == null || witnessed != null || idle.nanos() > PATIENCE);
    }

    boolean servesAPlayer() {
        return sentTo.keySet().stream().anyMatch(entrant -> entrant.seats != 0);
    }

    /** The entrant has left, or is no longer what it was. */
    void forget(Entrant entrant) {
        sentTo.remove(entrant);
        failed |= entrant == donor && digest == null;
        witness = entrant == witness ? null : witness;
    }

    void receive(Entrant from, Message message) throws Malformed {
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
    void advance(long now, SpectatorDelay spectatorDelay, BiConsumer<Entrant, Bytes> delivered) {
        boolean overdue = idle.nanos(now) > PATIENCE + (digest == null ? chunks.size() * SLOWEST_CHUNK : 0);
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
                        sendAt = now + Chunks.PACE;
                    });
        }
        Bytes sound = isSound() ? digest : null;
        for (Entrant recipient : List.copyOf(sentTo.keySet())) {
            // One that is being repaired needs the rows that lead to this tick, for its report.
            boolean ready = overdue || recipient.feed == null || recipient.feed.hasRowsBefore(tick);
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
