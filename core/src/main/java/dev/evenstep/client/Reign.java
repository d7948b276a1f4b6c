package dev.evenstep.client;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Viewable;
import dev.evenstep.link.Link;
import dev.evenstep.log.Cadence;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.log.Snapshot;
import dev.evenstep.log.Source;
import dev.evenstep.log.Spans;
import dev.evenstep.state.GameBoundary;
import dev.evenstep.state.GameException;
import dev.evenstep.view.Authority;
import dev.evenstep.view.Broadcast;
import dev.evenstep.view.Checkpoint;
import dev.evenstep.view.ViewSender;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.Simulate;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One turn of this member's at simulating an elected match. The room's Mandate is its peer, and has their packets' layout. */
final class Reign<G extends Game> {
    private static final long CHECKPOINT_INTERVAL = 200 * Nanos.MILLI;
    // An effect is heard only once a checkpoint has carried it, so one follows it sooner.
    private static final long EFFECT_INTERVAL = 50 * Nanos.MILLI;
    private static final int STREAM_BYTES_A_SECOND = 256 << 10;

    // On a slow link checkpoints come less often, and do not queue up.
    private static final int MOST_ON_THE_WAY = 64 << 10;

    private final GameType<G> type;
    private final Setup setup;
    private final Tether tether;
    private final int number;
    private final Bytes state;
    private final Log log;
    private final Spans spans;
    private final ViewSender views = new ViewSender();
    private final Writer payload = new Writer();
    private final Cadence cadence;
    private final List<Checkpoint.Told> effects = new ArrayList<>();
    private int start = -1;
    private @Nullable Authority<G> authority;
    private @Nullable Source broadcast;
    private int checkpointTick;
    private long checkpointAt;
    private long streamFreeAt;
    private long viewFreeAt;
    private boolean done;

    /** {@code state} is the checkpoint to go on from, or empty for a fresh game. */
    Reign(GameType<G> type, Setup setup, Tether tether, Simulate order, Bytes state) {
        this.type = type;
        this.setup = new Setup(setup.rules(), order.seed(), setup.ownerBytes(), setup.players());
        this.tether = tether;
        this.state = state;
        number = order.mandate();
        log = new Log(type.info(), setup.seats());
        spans = new Spans(log);
        cadence = new Cadence(type.info().tickRate(), Late.FILL);
    }

    void receive(int mandate, Reader in) throws Malformed {
        if (mandate == number) {
            int first = in.varint(setup.rules().tickLimit());
            if (start < 0) {
                start = first;
                checkpointTick = first;
                log.restart(first);
            }
            views.acknowledge(in);
            spans.read(
                    in,
                    log.allSeats(),
                    in.varint(Rules.NO_LIMIT),
                    (authority == null ? start : authority.tick()) + log.reach(),
                    true);
        }
    }

    /** Runs the rows that have come, and sends what is due. It may throw a {@link GameException}. */
    void update(long now) {
        if (authority == null && start >= 0) {
            authority = new Authority<>(type, setup, new Snapshot(start, state), Journal.NONE);
            broadcast = new Broadcast(authority, setup.rules());
            checkpointAt = now;
        }
        Authority<G> authority = this.authority;
        if (authority != null && !done) {
            // A checkpoint holds only so many effects, so the game waits for one that is overdue.
            for (int steps = 0;
                    steps < type.info().tickRate()
                            && authority.tick() < log.end()
                            && authority.outcome().isEmpty()
                            && effects.size() < Limits.EFFECTS_PER_TICK;
                    steps++) {
                for (Effect effect : authority.step(log)) {
                    effects.add(Checkpoint.Told.of(
                            effect, setup.rules().memberSeats(), seat -> authority.hears(effect, seat)));
                }
            }
            checkpoint(authority, now);
        }
        int tick = authority == null ? 0 : authority.tick();
        if (now >= cadence.dueNanos(tick, false)) {
            cadence.sent(tick, 0, tether.link(), now);
            send(now);
        }
    }

    private void checkpoint(Authority<G> authority, long now) {
        done = authority.outcome().isPresent();
        boolean due = authority.tick() > checkpointTick
                && authority.canBeSaved()
                && tether.stream.unacknowledgedBytes() < MOST_ON_THE_WAY
                && now >= streamFreeAt
                && now - checkpointAt >= (effects.isEmpty() ? CHECKPOINT_INTERVAL : EFFECT_INTERVAL);

        if (due || done) {
            Snapshot snapshot = authority.snapshot();
            Source parts = requireNonNull(broadcast);
            GameBoundary.get(() -> Limits.check(
                    "In elected mode, the size of the state in bytes",
                    snapshot.state().size(),
                    0,
                    Limits.SNAPSHOT_BYTES));
            Bytes encoded = new Checkpoint(
                            snapshot,
                            IntStream.range(0, parts.parts())
                                    .mapToObj(part -> Bytes.of(parts.part(part)))
                                    .toList(),
                            List.copyOf(effects),
                            authority.outcome())
                    .encode();
            Chunks.send(tether.stream, Cargo.CHECKPOINT, number, encoded);
            effects.clear();
            checkpointTick = authority.tick();
            checkpointAt = now;
            streamFreeAt = now + timeFor(encoded.size());
        }
    }

    private void send(long now) {
        Writer packet = tether.link().begin(now);
        write(!views.isWaiting() && now >= viewFreeAt && !done);
        if (packet.size() + payload.size() <= Link.MAX_PLAINTEXT) {
            packet.raw(payload.array(), payload.size());
        } else {
            views.await();
            Chunks.send(tether.stream, Cargo.VIEW, number, Bytes.of(payload.toArray()));
            viewFreeAt = now + timeFor(payload.size());
        }
        tether.link().send();
    }

    private void write(boolean withView) {
        payload.truncate(0).varint(2L * number + 1).varint(start < 0 ? 0 : log.end());
        if (withView && broadcast != null) {
            views.write(payload, broadcast, part -> Viewable.PREDICTED, 0, 0);
        }
    }

    private static long timeFor(int bytes) {
        return Nanos.SECOND * bytes / STREAM_BYTES_A_SECOND;
    }
}
