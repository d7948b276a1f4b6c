package dev.evenstep.replication.election;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Setup;
import dev.evenstep.entity.VisibleEntities;
import dev.evenstep.input.Command;
import dev.evenstep.input.CommandLog;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.SendScheduler;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.MemberLeaseHeader;
import dev.evenstep.protocol.Message.GrantLease;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.RoomLeaseHeader;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.replication.AuthoritySimulation;
import dev.evenstep.replication.ViewSender;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import dev.evenstep.state.PartSource;
import dev.evenstep.state.Snapshot;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.RoomConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One turn of this member's at simulating an elected match. {@link AuthorityLease} is the room's end. */
final class ElectedSimulation<G extends Game> {
    private static final long CHECKPOINT_INTERVAL = 200 * Nanos.MILLI;
    // An effect is heard only once a checkpoint has carried it, so one follows it sooner.
    private static final long EFFECT_INTERVAL = 50 * Nanos.MILLI;
    private static final int STREAM_BYTES_A_SECOND = 256 << 10;

    // On a slow link checkpoints come less often, and do not queue up.
    private static final int MAX_ON_THE_WAY = 64 << 10;

    private final GameType<G> type;
    private final Setup setup;
    private final RoomConnection connection;
    private final int number;
    private final Bytes state;
    private final InputLog log;
    private final InputCodec codec;
    private final CommandLog commands;
    private final ViewSender views = new ViewSender();
    private final ByteWriter payload = new ByteWriter();
    private final SendScheduler scheduler;
    private final List<AuthorityCheckpoint.Told> effects = new ArrayList<>();
    private int start = -1;
    private @Nullable AuthoritySimulation<G> authority;
    private @Nullable PartSource upload;
    private int checkpointTick;
    private long checkpointAt;
    private long streamFreeAt;
    private long viewFreeAt;
    private boolean done;

    /** {@code state} is the checkpoint to go on from, or empty for a fresh game. */
    ElectedSimulation(GameType<G> type, Setup setup, RoomConnection connection, GrantLease grant, Bytes state) {
        this.type = type;
        this.setup = new Setup(setup.rules(), grant.seed(), setup.ownerBytes(), setup.players());
        this.connection = connection;
        this.state = state;
        number = grant.lease();
        log = new InputLog(type.info(), setup.seats());
        codec = new InputCodec(log);
        commands = log.commands();
        scheduler = new SendScheduler(type.info().tickRate(), Late.FILL);
    }

    void receive(int lease, ByteReader in) throws MalformedException {
        if (lease == number) {
            RoomLeaseHeader header = RoomLeaseHeader.read(in, setup.rules().tickLimit());
            if (start < 0) {
                start = header.startTick();
                checkpointTick = start;
                log.restartCells(start);
            }
            views.acknowledge(header.views());
            if (commands.end() >= header.requiredCommands()) {
                codec.read(in, header.firstTick(), (authority == null ? start : authority.tick()) + log.reach(), true);
            }
        }
    }

    void receive(Command command) throws MalformedException {
        commands.addChecked(command);
    }

    /** Runs the rows that have come, and sends what is due. It may throw a {@link GameException}. */
    void update(long now) {
        if (authority == null && start >= 0) {
            authority = new AuthoritySimulation<>(type, setup, new Snapshot(start, state), HistoryListener.NONE);
            upload = new AuthorityUpload(authority, setup.rules());
            checkpointAt = now;
        }
        AuthoritySimulation<G> authority = this.authority;
        if (authority != null && !done) {
            // A checkpoint holds only so many effects, so the game waits for one that is overdue.
            for (int steps = 0;
                    steps < type.info().tickRate()
                            && authority.tick() < log.end()
                            && authority.state().outcome().isEmpty()
                            && effects.size() < Limits.EFFECTS_PER_TICK;
                    steps++) {
                for (Effect effect : authority.step(log)) {
                    effects.add(AuthorityCheckpoint.Told.of(
                            effect, setup.rules().memberSeats(), seat -> authority.hears(effect, seat)));
                }
            }
            checkpoint(authority, now);
        }
        int tick = authority == null ? 0 : authority.tick();
        if (now >= scheduler.dueNanos(tick, false)) {
            scheduler.sent(tick, 1, connection.link(), now);
            send(now);
        }
    }

    private void checkpoint(AuthoritySimulation<G> authority, long now) {
        done = authority.state().outcome().isPresent();
        long interval = effects.isEmpty() ? CHECKPOINT_INTERVAL : EFFECT_INTERVAL;
        boolean streamIsFree = now >= streamFreeAt && connection.stream().unacknowledgedBytes() < MAX_ON_THE_WAY;
        boolean hasNewState =
                authority.tick() > checkpointTick && authority.state().canBeSaved();
        boolean due = hasNewState && streamIsFree && now - checkpointAt >= interval;

        if (due || done) {
            Snapshot snapshot = authority.state().snapshot();
            PartSource parts = requireNonNull(upload);
            Stream<byte[]> versions = IntStream.range(0, parts.parts()).mapToObj(parts::part);
            List<Bytes> copies = versions.map(Bytes::of).toList();
            VisibleEntities visible = parts.entities(List.of());
            List<Bytes> entities = IntStream.range(0, visible.size())
                    .mapToObj(visible::version)
                    .map(Bytes::of)
                    .toList();
            // A state that is too large is the game's fault.
            var checkpoint = GameCallGuard.get(() -> new AuthorityCheckpoint(
                    snapshot, copies, entities, effects, authority.state().outcome()));
            Bytes encoded = AuthorityCheckpoint.CODEC.encode(checkpoint);
            ChunkedTransfer.send(connection.stream(), TransferKind.CHECKPOINT, number, encoded);
            effects.clear();
            checkpointTick = authority.tick();
            checkpointAt = now;
            streamFreeAt = now + timeFor(encoded.size());
        }
    }

    private void send(long now) {
        ByteWriter packet = connection.link().begin(now);
        write(!views.isWaiting() && now >= viewFreeAt && !done);
        if (!views.addOrStream(payload, packet, connection.stream(), number)) {
            viewFreeAt = now + timeFor(payload.size());
        }
        connection.link().send();
    }

    private void write(boolean withView) {
        new MemberLeaseHeader(start < 0 ? 0 : log.end()).write(payload.truncate(0), number);
        if (withView && upload != null) {
            views.update(upload, List.of());
            views.write(payload, 0, 0);
        }
    }

    private static long timeFor(int bytes) {
        return Nanos.SECOND * bytes / STREAM_BYTES_A_SECOND;
    }
}
