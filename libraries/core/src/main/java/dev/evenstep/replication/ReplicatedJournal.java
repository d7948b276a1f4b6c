package dev.evenstep.replication;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Mode;
import dev.evenstep.match.JournaledMatch;
import dev.evenstep.match.MatchContext;
import dev.evenstep.match.MatchJournal;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.replication.election.AuthorityCheckpoint.Told;
import dev.evenstep.replication.election.PlayerSimulatedWorld;
import dev.evenstep.state.GameException;
import dev.evenstep.state.Snapshot;
import dev.evenstep.time.Nanos;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What the journal has of a match with views. Its members have no state to give, so an effect waits here until the journal has the ticks that
 * led to it. Those of a deterministic game that the room runs are stored as rows, and any others as a checkpoint.
 */
final class ReplicatedJournal implements JournaledMatch {
    private static final int CHECKPOINT_SECONDS = 20;

    /** Rows are written on every second turn at most, which is as often as a member is sent a view. */
    private static final long ROWS_INTERVAL = 25 * Nanos.MILLI;

    private static final long STATE_INTERVAL = 90 * Nanos.MILLI;

    /** An effect, and the write that stores it. */
    private record HeldEffect(Told told, long write) {}

    private final ReplicatedMatch match;
    private final MatchContext context;
    private final List<ReplicatedParticipant> participants;
    private final @Nullable DelayedViews delayed;
    private final boolean storesRows;
    private final Queue<HeldEffect> held = new ArrayDeque<>();

    /** Between {@link #prepareCheckpoint} and its writing. */
    private Snapshot state = Snapshot.START;

    private int writtenEnd;
    private int restoredEnd;
    private int checkpointTick;

    ReplicatedJournal(ReplicatedMatch match, List<ReplicatedParticipant> participants, @Nullable DelayedViews delayed) {
        this.match = match;
        this.participants = participants;
        this.delayed = delayed;
        context = match.context();
        storesRows =
                context.rules().mode() == Mode.AUTHORITATIVE && context.game().isDeterministic();
    }

    /** Passes an effect on to the members, once it is stored. */
    void onEffect(Effect effect, IntPredicate hears) {
        long write = match.journal().requestWrite();
        if (held.isEmpty() && match.journal().isStored(write)) {
            match.tell(effect, hears);
        } else {
            held.add(new HeldEffect(Told.of(effect, context.rules().memberSeats(), hears), write));
        }
    }

    /** Stores the effects that wait, if it is time to, and passes on those that are stored. */
    void releaseStored() {
        if (!held.isEmpty()) {
            context.lobby().journal().flush();
        }
        while (!held.isEmpty() && match.journal().isStored(held.element().write)) {
            tell(held.remove().told);
        }
    }

    /** For the match's end, which is stored as it is told. */
    void releaseAll() {
        while (!held.isEmpty()) {
            tell(held.remove().told);
        }
    }

    private void tell(Told told) {
        match.tell(told.effect(), told::isHeardBy);
    }

    long heldBytes() {
        return (long) held.size() * ViewSender.EFFECT_BYTES;
    }

    @Override
    public int maxUnstoredTicks() {
        // A crash undoes this much play. Rows are cheap to store, and a state is not.
        return storesRows ? context.tickRate() / 4 : context.tickRate();
    }

    @Override
    public long minEntryInterval() {
        return storesRows || context.rules().mode() == Mode.ELECTED ? ROWS_INTERVAL : STATE_INTERVAL;
    }

    @Override
    public boolean needsCheckpoint(int ticksSince) {
        return match.world() instanceof PlayerSimulatedWorld elected
                ? elected.hasUnstoredCheckpoint()
                : !storesRows || ticksSince >= CHECKPOINT_SECONDS * context.tickRate();
    }

    @Override
    public boolean prepareCheckpoint() {
        try {
            state = match.world() instanceof RoomSimulatedWorld own
                            && own.simulation().tick() > 0
                    ? own.simulation().state().snapshot()
                    : Snapshot.START;
            return true;
        } catch (GameException e) {
            match.fail(e);
            return false;
        }
    }

    @Override
    public void beginRestoring(int end) {
        restoredEnd = end;
        context.log().restartCells(end);
    }

    @Override
    public void serializeCheckpoint(Serializer io) throws MalformedException {
        Snapshot start = io.value(state, Snapshot.CODEC);
        state = Snapshot.START;
        writtenEnd = start.tick();
        checkpointTick = start.tick();
        if (io.isReading()) {
            boolean isElected = context.rules().mode() == Mode.ELECTED;
            context.history()
                    .resume(context.setup(), isElected ? new Snapshot(restoredEnd, Bytes.EMPTY) : start, restoredEnd);
            match.createWorld(start);
        }
        if (match.world() instanceof PlayerSimulatedWorld elected) {
            elected.serializeCheckpoint(io);
        }
        if (delayed != null) {
            delayed.serialize(io);
        }
        MatchJournal.serializeEach(io, participants, ReplicatedParticipant::serializeEffects);
        List<Told> untold = io.value(held.stream().map(HeldEffect::told).toList(), Told.CODEC.list(Integer.MAX_VALUE));
        if (io.isReading()) {
            untold.forEach(this::tell);
        }
    }

    @Override
    public void serializeRows(Serializer io) throws MalformedException {
        if (match.world() instanceof RoomSimulatedWorld own) {
            AuthoritySimulation<?> simulation = own.simulation();
            Bytes rows = io.bytes(io.isReading() ? Bytes.EMPTY : simulation.packPlayedRows(writtenEnd));
            if (io.isReading()) {
                MatchJournal.checkRowsAfterCheckpoint(simulation.tick() - checkpointTick, context);
                runAgain(simulation, rows);
            }
            writtenEnd = simulation.tick();
        }
    }

    private void runAgain(AuthoritySimulation<?> simulation, Bytes rows) throws MalformedException {
        for (int end = simulation.addPlayedRows(rows);
                simulation.tick() < end && !simulation.state().isAtEnd(); ) {
            for (Effect effect : simulation.stepPlayedRow()) {
                match.tell(effect, seat -> simulation.hears(effect, seat));
            }
            if (delayed != null) {
                delayed.recordIfDue(simulation);
            }
        }
    }

    @Override
    public void serializeProgress(Serializer io) throws MalformedException {
        if (match.world() instanceof PlayerSimulatedWorld elected) {
            elected.serializeProgress(io);
        } else if (io.isReading() && writtenEnd != restoredEnd) {
            throw new MalformedException("a journal whose rows do not lead to its end");
        } else if (io.isReading()) {
            context.log().commands().forgetBefore(restoredEnd);
        }
    }
}
