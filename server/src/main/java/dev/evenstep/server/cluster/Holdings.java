package dev.evenstep.server.cluster;

import dev.evenstep.RoomCode;
import dev.evenstep.net.port.Clock;
import dev.evenstep.net.port.RoomSecret;
import dev.evenstep.wire.Message.Created;
import dev.evenstep.wire.Nanos;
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
public final class Holdings {
    private static final Logger LOG = LoggerFactory.getLogger(Holdings.class);
    private static final int SPARES = 100;
    private static final long RENEWAL = Mirror.LIFE_MILLIS / 3 * Nanos.MILLI;

    private final String node;

    private final Bucket bucket;
    private final Mirror mirror;
    private final Runnable changed;
    private final SecureRandom random = new SecureRandom();
    private final Queue<Created> spares = new ConcurrentLinkedQueue<>();
    private final Map<RoomCode, Supplier<Claim>> held = new ConcurrentHashMap<>();

    /** The directory's thread alone has this. */
    private final Map<RoomCode, Written> written = new HashMap<>();

    /** {@code revision} is 0 if it is not known, or another node has the code. */
    private record Written(Claim claim, long revision, long renewAt) {}

    /** The claim to a code that no room has yet. */
    private record Spare(Claim claim) implements Supplier<Claim> {
        @Override
        public Claim get() {
            return claim;
        }
    }

    /** What must go on between one write and the next. */
    @FunctionalInterface
    interface Heartbeat {
        void beatIfDue() throws IOException;
    }

    Holdings(String node, Bucket bucket, Mirror mirror, Runnable changed) {
        this.node = node;
        this.bucket = bucket;
        this.mirror = mirror;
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
    public void hold(RoomCode code, Supplier<Claim> claim) {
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
    public void pass(RoomCode code, Claim next) {
        mirror.put(code, next);
        held.remove(code);
    }

    /** NATS may have lost anything, so the next {@link #write} writes it all. */
    void doubt() {
        written.replaceAll((code, last) -> new Written(last.claim(), 0, 0));
    }

    void write(Heartbeat heartbeat) throws IOException {
        for (Map.Entry<RoomCode, Supplier<Claim>> holding : held.entrySet()) {
            Claim claim = holding.getValue().get();
            Written last = written.get(holding.getKey());
            if (last == null
                    || Clock.now() >= last.renewAt()
                    || !Objects.equals(last.claim().room(), claim.room())) {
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

    private void write(RoomCode code, Claim claim, long revision) throws IOException {
        String key = Records.CODE + code;
        OptionalLong next = bucket.replace(key, Records.write(claim), revision);
        if (next.isEmpty()) {
            Optional<Bucket.Stored> stored = bucket.get(key);
            Optional<Claim> rival = stored.flatMap(found -> Records.read(found.value(), Claim.class))
                    .filter(other -> !other.node().equals(node) && other.moves() >= claim.moves());
            if (rival.isEmpty()) {
                next = bucket.replace(
                        key,
                        Records.write(claim),
                        stored.map(Bucket.Stored::revision).orElse(0L));
            } else if (removeSpare(code)) {
                held.remove(code, new Spare(claim));
            } else if (claim.room() != null && rival.get().moves() == claim.moves()) {
                LOG.warn(
                        "another node took the code of room {} while this one was cut off",
                        claim.room().number());
            }
        }
        written.put(code, new Written(claim, next.orElse(0), Clock.now() + RENEWAL));
    }

    // If NATS has lost its data, the mirror still has the codes that their nodes are about to write again.
    private void claimSpare() throws IOException {
        RoomCode code = RoomCode.random(random);
        if (held.containsKey(code) || mirror.claim(code).isPresent()) {
            return;
        }
        var spare = new Created(code, RoomSecret.random(random));
        var unused = new Claim(node, 0, Digests.of(spare.secret()), null, null);
        bucket.replace(Records.CODE + code, Records.write(unused), 0).ifPresent(revision -> {
            written.put(code, new Written(unused, revision, Clock.now() + RENEWAL));
            held.put(code, new Spare(unused));
            spares.add(spare);
        });
    }

    private void erase(RoomCode code) throws IOException {
        if (mirror.claim(code).map(claim -> claim.node().equals(node)).orElse(true)) {
            bucket.delete(Records.CODE + code);
        }
        written.remove(code);
    }
}
