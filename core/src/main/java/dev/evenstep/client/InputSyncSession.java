package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.Netplay;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import dev.evenstep.input.HistoryListener;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.Snapshot;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.DesyncNotice;
import dev.evenstep.protocol.Message.Ended;
import dev.evenstep.protocol.Message.LoadSnapshot;
import dev.evenstep.protocol.Message.Rows;
import dev.evenstep.protocol.Message.SnapshotRequest;
import dev.evenstep.rollback.RollbackSimulation;
import dev.evenstep.rollback.RollbackStats;
import dev.evenstep.state.GameException;
import dev.evenstep.time.Nanos;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A match as a member that follows its log takes part in it: its runs, its reports and its end. */
final class InputSyncSession<G extends Game> implements MatchSession<G> {
    private final Setup setup;

    private final Context<G> context;
    private final GameInfo game;
    private final RoomConnection roomConnection;
    private final long originNanos;

    private final LocalInput<G> input;
    private final SnapshotSource snapshotSource;
    private final TickScheduler<G> tickScheduler;
    private final InputExchange<G> exchange;
    private final FailureReplayBuffer recentHistory;
    private final DesyncReporter<G> reports;
    private final HistoryListener history;
    private final ChunkedTransfer stateChunks = new ChunkedTransfer();
    private SimulationRun<G> run;

    /** The seats that the lobby gives it. */
    private List<Integer> seats;

    private @Nullable Snapshot received;
    private @Nullable Ended ended;
    private boolean started;
    private boolean stopReported;

    InputSyncSession(Context<G> context, Begin begin, Setup setup, List<Integer> seats) throws MalformedException {
        this.context = context;
        this.setup = setup;
        this.seats = seats;
        game = context.type().info();
        roomConnection = context.roomConnection();
        originNanos = begin.originMicros() * Nanos.MICRO;

        recentHistory = new FailureReplayBuffer(game, setup);
        reports = new DesyncReporter<>(context, setup);
        history = context.history().and(recentHistory.recorder);
        exchange = new InputExchange<>(context, begin, setup, seats, history);
        input = exchange.input;
        snapshotSource = exchange.snapshotSource;
        tickScheduler = exchange.tickScheduler;
        run = newRun(begin.run(), Snapshot.START);
        history.begin(setup);
    }

    private SimulationRun<G> newRun(int number, Snapshot start) {
        InputLog log = new InputLog(game, setup.seats(), tickScheduler.jitterBuffer.most()).restart(start.tick());
        var checksumSender = new ChecksumSender(roomConnection.stream, number);
        return new SimulationRun<>(
                number,
                log,
                new RollbackSimulation<>(
                        context.type(), setup, start, log, input.log(), history.and(checksumSender), context.events()),
                checksumSender);
    }

    RollbackSimulation<G> rollbackSimulation() {
        return run.rollbackSimulation;
    }

    @Override
    public Setup setup() {
        return setup;
    }

    @Override
    public G game() {
        return run.rollbackSimulation.game();
    }

    @Override
    public int tick() {
        return run.rollbackSimulation.simulated();
    }

    @Override
    public int confirmed() {
        return run.rollbackSimulation.confirmed();
    }

    @Override
    public List<Integer> seats() {
        return seats;
    }

    @Override
    public void seats(List<Integer> seats) {
        this.seats = seats;
    }

    @Override
    public boolean isEnding() {
        return ended != null;
    }

    @Override
    public Netplay.Phase phase() {
        boolean away = exchange.isAway() && !seats.isEmpty() && !stopReported;
        if (run.number == 0 || tickScheduler.isBehind() || away) {
            return Netplay.Phase.CATCHING_UP;
        }
        return tickScheduler.hasBegun() ? Netplay.Phase.PLAYING : Netplay.Phase.COUNTDOWN;
    }

    @Override
    public float alpha() {
        return tickScheduler.pacer.alpha(run.rollbackSimulation.simulated());
    }

    @Override
    public Duration countdown() {
        Duration longest = setup.rules().countdown().plus(context.spectatorDelay(setup.rules()));
        double left = Math.min(
                run.rollbackSimulation.simulated() - tickScheduler.pacer.position(),
                Nanos.toTicks((double) longest.toNanos(), game.tickRate()));
        return Nanos.duration(phase() == Netplay.Phase.COUNTDOWN ? Math.max(0, left) : 0, game.tickRate());
    }

    @Override
    public Duration waiting() {
        return Nanos.duration(tickScheduler.waitingTicks(), game.tickRate());
    }

    @Override
    public Stats stats(double rttMillis, Stats.Traffic traffic) {
        RollbackStats rollbacks = run.rollbackSimulation.rollbacks();
        return new Stats(
                roomConnection.path(),
                rttMillis,
                roomConnection.link().loss(),
                input.delay(),
                tickScheduler.stalledTicks(),
                rollbacks.resimulatedTicks(),
                rollbacks.deepest(),
                rollbacks.deepestRecent(run.rollbackSimulation.simulated()),
                rollbacks.count(),
                exchange.lateInputs(),
                traffic);
    }

    @Override
    public void receive(Message message) throws MalformedException {
        if (message instanceof Rows rows) {
            run.queue(rows.packed());
        } else if (message instanceof Delay delay) {
            input.delay(delay.ticks().orElse(0));
        } else if (message instanceof SnapshotRequest snapshotRequest) {
            snapshotSource.handleRequest(snapshotRequest, run.rollbackSimulation);
        } else if (message instanceof Chunk chunk) {
            stateChunks.add(chunk).ifPresent(state -> received = new Snapshot(chunk.key(), state));
        } else if (message instanceof LoadSnapshot load) {
            load(load);
        } else if (message instanceof DesyncNotice desyncNotice) {
            handleDesync(desyncNotice.desync());
        } else if (message instanceof Ended end) {
            ended = end;
            run.checksumSender.close();
        } else {
            throw new MalformedException("a message out of place");
        }
    }

    private void handleDesync(Desync desync) {
        context.events().desync(desync);
        if (desync.blamed().isPresent() ? desync.blamed().getAsInt() == roomConnection.member() : !seats.isEmpty()) {
            reports.open(desync, run.log);
            received = null;
        }
    }

    private void load(LoadSnapshot load) throws MalformedException {
        Snapshot start = load.sha().size() == 0 ? Snapshot.START : received;
        if (start == null
                || start.tick() != load.tick()
                || start.tick() > setup.rules().tickLimit()
                || (load.sha().size() > 0 && !start.digest().equals(load.sha()))) {
            throw new MalformedException("a snapshot that does not match its digest");
        }
        SimulationRun<G> next = newRun(load.run(), start);
        if (reports.pending().isPresent()) {
            tickScheduler.captureNow(run, start.tick());
        }
        int trusted = reports.pending().map(Desync::agreedTick).orElse(start.tick());
        run.rollbackSimulation.rewindToConfirmed();
        stateToReport().ifPresent(this::report);
        next.rollbackSimulation.succeed(run.rollbackSimulation);
        run = next;
        history.restored(start, trusted);
        snapshotSource.reset();
        received = null;
        stopReported = false;
    }

    /** This member's own state, if the report of a desync is due. */
    private Optional<Snapshot> stateToReport() {
        return reports.pending().map(desync -> comparable().orElseGet(run.rollbackSimulation::snapshot));
    }

    /** This member's own state at the tick of the one that it has received. */
    private Optional<Snapshot> comparable() {
        return snapshotSource.captured().filter(own -> received != null && snapshotSource.tick() == received.tick());
    }

    /** Writes the report of a desync, and says where. */
    private Optional<String> report(Snapshot own) {
        return reports.write(own, comparable().map(same -> received), seats, recentHistory.content());
    }

    @Override
    public void receive(ByteReader in) throws MalformedException {
        exchange.receive(in, run, seats);
    }

    void hint(int match, int heldSeats, ByteReader in) throws MalformedException {
        exchange.hint(match, heldSeats, in, run);
    }

    @Override
    public boolean update(long now) throws MalformedException {
        if (run.number == 0 || (!roomConnection.clock.isSet() && ended == null)) {
            return false;
        }
        // If the match ended before the first pong came, all of it is simply past.
        long sinceOrigin = roomConnection.clock.isSet()
                ? roomConnection.clock.roomNanos(now) - originNanos
                : Nanos.MAX_MICROS * Nanos.MICRO;
        tickScheduler.frame(run, now, sinceOrigin, seats.isEmpty(), ended == null ? Integer.MAX_VALUE : ended.tick());
        if (!started && phase() == Netplay.Phase.PLAYING) {
            started = true;
            context.events().started(tickScheduler.firstTick());
        }
        if (ended != null || run.rollbackSimulation.failure().isPresent()) {
            return false;
        }
        recentHistory.trim(run.rollbackSimulation);
        snapshotSource.send(reports.pending().isPresent(), now);
        if (!stopReported && run.rollbackSimulation.outcome().isPresent()) {
            stopReported = true;
            run.checksumSender.last(
                    run.rollbackSimulation.confirmed(),
                    run.rollbackSimulation.hash(),
                    run.rollbackSimulation.outcome());
        }
        return exchange.send(run, seats, now);
    }

    @Override
    public Optional<Ending> ending() {
        RollbackSimulation<G> rollbackSimulation = run.rollbackSimulation;
        if (rollbackSimulation.failure().isPresent()) {
            throw new GameException(rollbackSimulation.failure().get());
        } else if (ended == null) {
            return Optional.empty();
        }
        boolean reached = rollbackSimulation.confirmed() >= ended.tick()
                || rollbackSimulation.outcome().isPresent();
        if (!reached && rollbackSimulation.confirmed() < run.available() && run.number != 0) {
            return Optional.empty();
        }
        rollbackSimulation.rewindToConfirmed();
        if (reached
                && ended.hash().isPresent()
                && (rollbackSimulation.confirmed() != ended.tick()
                        || rollbackSimulation.hash() != ended.hash().getAsLong())) {
            if (reports.pending().isEmpty()) {
                int tick = Math.min(ended.tick(), rollbackSimulation.confirmed());
                handleDesync(new Desync(
                        (tick - 1)
                                / setup.rules().hashInterval()
                                * setup.rules().hashInterval(),
                        tick,
                        OptionalInt.of(roomConnection.member())));
            }
            return Optional.of(end(Ending.Reason.DESYNC, "This game ended otherwise than the other players' did."));
        }
        return Optional.of(
                reached
                        ? end(ended.reason(), ended.message())
                        : end(Ending.Reason.LEFT_BEHIND, "The match ended before you had caught up with it."));
    }

    /** Also writes any report that is due. */
    @Override
    public Ending end(Ending.Reason reason, String message) {
        RollbackSimulation<G> rollbackSimulation = run.rollbackSimulation;
        rollbackSimulation.rewindToConfirmed();
        var ending =
                new Ending(reason, rollbackSimulation.confirmed(), OptionalLong.of(rollbackSimulation.hash()), message);
        Optional<Snapshot> own = stateToReport();
        history.end(ending);
        return DesyncReporter.pointTo(own.flatMap(this::report), ending);
    }

    @Override
    public Ending fail(Throwable thrown) {
        RollbackSimulation<G> rollbackSimulation = run.rollbackSimulation;
        rollbackSimulation.retractUnconfirmed();
        boolean inStep = rollbackSimulation.failure().isPresent();
        Ending ending = DesyncReporter.failureEnding(
                inStep
                        ? "on tick " + (rollbackSimulation.confirmed() - 1)
                        : "after tick " + rollbackSimulation.confirmed(),
                rollbackSimulation.confirmed(),
                inStep ? hashAfterFailedStep() : OptionalLong.empty(),
                thrown);
        history.end(ending);
        Bytes replay = recentHistory.content();
        return inStep && replay.size() > 0
                ? reports.failedStep(ending, replay)
                : reports.failure(ending, thrown, replay);
    }

    /** Empty if the step has left the game in a state that {@code fields} cannot visit. */
    private OptionalLong hashAfterFailedStep() {
        try {
            return OptionalLong.of(run.rollbackSimulation.hash());
        } catch (GameException e) {
            return OptionalLong.empty();
        }
    }

    @Override
    public void stopInput() {
        input.stop();
    }
}
