package dev.evenstep.server.cluster;

import dev.evenstep.RoomCode;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.trust.RoomSecret;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.time.Nanos;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The codes that this node holds. It claims some ahead of need, so that opening a room never waits for NATS, and every
 * node knows where a code leads before its room exists. The public methods are for any thread, and never wait.
 */
public final class ClaimedCodes {
    private static final Logger LOG = LoggerFactory.getLogger(ClaimedCodes.class);
    private static final int SPARES = 100;
    private static final long RENEWAL = DirectoryCache.LIFE_MILLIS / 3 * Nanos.MILLI;

    private final String node;

    private final KeyValueBucket bucket;
    private final DirectoryCache cache;
    private final Runnable changed;
    private final SecureRandom random = new SecureRandom();
    private final Queue<Created> spares = new ConcurrentLinkedQueue<>();
    private final Map<RoomCode, Supplier<CodeClaim>> held = new ConcurrentHashMap<>();

    /** The directory's thread alone has this. */
    private final Map<RoomCode, Written> written = new HashMap<>();

    /** {@code revision} is 0 if it is not known, or another node has the code. */
    private record Written(CodeClaim claim, long revision, long renewAt) {}

    /** The claim to a code that no room has yet. */
    private record Spare(CodeClaim claim) implements Supplier<CodeClaim> {
        @Override
        public CodeClaim get() {
            return claim;
        }
    }

    /** What must go on between one write and the next. */
    @FunctionalInterface
    interface Heartbeat {
        void beatIfDue() throws IOException;
    }

    ClaimedCodes(String node, KeyValueBucket bucket, DirectoryCache cache, Runnable changed) {
        this.node = node;
        this.bucket = bucket;
        this.cache = cache;
        this.changed = changed;
    }

    /** The code and the secret for the next room. They stay so until a room {@linkplain #hold holds} the code. */
    public Optional<Created> spare() {
        return Optional.ofNullable(spares.peek());
    }

    public int spares() {
        return spares.size();
    }

    /** A room here has the code. {@code claim} is asked about once a second. */
    public void hold(RoomCode code, Supplier<CodeClaim> claim) {
        held.put(code, claim);
        removeSpare(code);
        changed.run();
    }

    private boolean removeSpare(RoomCode code) {
        return spares.removeIf(spare -> spare.code().equals(code));
    }

    public void release(RoomCode code) {
        held.remove(code);
        changed.run();
    }

    /** Its room has gone to another node, which will write that claim itself. */
    public void pass(RoomCode code, CodeClaim next) {
        cache.put(code, next);
        held.remove(code);
    }

    /** NATS may have lost anything, so the next {@link #write} writes it all. */
    void forgetRevisions() {
        written.replaceAll((code, last) -> new Written(last.claim(), 0, 0));
    }

    void write(Heartbeat heartbeat) throws IOException {
        for (Map.Entry<RoomCode, Supplier<CodeClaim>> holding : held.entrySet()) {
            CodeClaim claim = holding.getValue().get();
            Written last = written.get(holding.getKey());
            boolean due = last == null || ProcessClock.now() >= last.renewAt();
            if (last == null
                    || due
                    || !Objects.equals(last.claim().room(), claim.room())
                    || !Objects.equals(last.claim().backup(), claim.backup())) {
                write(holding.getKey(), claim, last == null ? 0 : last.revision());
                heartbeat.beatIfDue();
            }
        }
        while (spares.size() < SPARES) {
            claimSpare();
            heartbeat.beatIfDue();
        }
        for (RoomCode code : List.copyOf(written.keySet())) {
            if (!held.containsKey(code)) {
                erase(code);
                heartbeat.beatIfDue();
            }
        }
    }

    private void write(RoomCode code, CodeClaim claim, long revision) throws IOException {
        String key = DirectoryRecords.CODE + code;
        String value = DirectoryRecords.write(claim);
        OptionalLong next = bucket.replace(key, value, revision);
        long renewal = RENEWAL;
        if (next.isEmpty()) {
            Optional<KeyValueBucket.Stored> stored = bucket.get(key);
            Optional<CodeClaim> rival = stored.flatMap(found -> DirectoryRecords.read(found.value(), CodeClaim.class))
                    .filter(other -> !other.node().equals(node) && other.epoch() >= claim.epoch());
            if (rival.isEmpty()) {
                next = bucket.replace(
                        key, value, stored.map(KeyValueBucket.Stored::revision).orElse(0L));
                // A replica that has just restarted may have given an old revision, so the next round tries again.
                renewal = next.isPresent() ? RENEWAL : 0;
            } else if (removeSpare(code)) {
                held.remove(code, new Spare(claim));
            } else if (claim.room() != null && rival.get().epoch() == claim.epoch()) {
                long number = claim.room().number();
                LOG.warn("another node took the code of room {} while this one was cut off", number);
            }
        }
        written.put(code, new Written(claim, next.orElse(0), ProcessClock.now() + renewal));
    }

    // If NATS has lost its data, the cache still has the codes that their nodes are about to write again.
    private void claimSpare() throws IOException {
        RoomCode code = RoomCode.random(random::nextLong);
        if (held.containsKey(code) || cache.claim(code).isPresent()) {
            return;
        }
        var spare = new Created(code, RoomSecret.random(random));
        var unused = new CodeClaim(node, 0, Digests.of(spare.secret()), null, null, null);
        bucket.replace(DirectoryRecords.CODE + code, DirectoryRecords.write(unused), 0)
                .ifPresent(revision -> {
                    written.put(code, new Written(unused, revision, ProcessClock.now() + RENEWAL));
                    held.put(code, new Spare(unused));
                    spares.add(spare);
                });
    }

    private void erase(RoomCode code) throws IOException {
        if (cache.claim(code).map(claim -> claim.node().equals(node)).orElse(true)) {
            bucket.delete(DirectoryRecords.CODE + code);
        }
        written.remove(code);
    }
}
