package dev.evenstep.rollback;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.Netplay;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import dev.evenstep.input.Command;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.match.ClientContext;
import dev.evenstep.match.EventSink;
import dev.evenstep.match.MatchSession;
import dev.evenstep.match.ReportWriter;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.BotSeats;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.ContinueMatch;
import dev.evenstep.protocol.Message.DesyncNotice;
import dev.evenstep.protocol.Message.LoadSnapshot;
import dev.evenstep.protocol.Message.Rows;
import dev.evenstep.protocol.Message.SnapshotRequest;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.RoomInputHeader;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.rollback.desync.ChecksumSender;
import dev.evenstep.rollback.desync.DesyncReporter;
import dev.evenstep.rollback.desync.FailureReplayBuffer;
import dev.evenstep.rollback.join.SnapshotSource;
import dev.evenstep.state.GameException;
import dev.evenstep.state.Snapshot;
import dev.evenstep.time.Nanos;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A match of lockstep or rollback as a member takes part in it. It runs the game itself on the room's log of input. */
public final class InputSyncSession<G extends Game> extends MatchSession<G> {
    private static final long TRIM_INTERVAL = 250 * Nanos.MILLI;

    private final RoomInputHeader incoming;
    private final SnapshotSource snapshotSource;
    private final AwaySeatBots<G> bots;
    private final TickScheduler<G> ticks;
    private final InputExchange exchange;
    private final FailureReplayBuffer recentHistory;
    private final ReportWriter reportWriter;
    private final DesyncReporter<G> desyncs;
    private final HistoryListener history;
    private final ChunkedTransfer stateChunks = new ChunkedTransfer();
    private final ChunkedTransfer commandChunks = new ChunkedTransfer();
    private RollbackRun<G> run;

    /** Another member's state: to start a run from, or to compare with. */
    private @Nullable Snapshot received;

    private boolean stopReported;
    private long trimHistoryAt = Long.MIN_VALUE;

    public InputSyncSession(ClientContext<G> context, Begin begin, Setup setup, List<Integer> seats)
            throws MalformedException {
        super(context, begin, setup, seats);
        GameInfo game = context.type().info();
        incoming = new RoomInputHeader(setup.rules().late());
        snapshotSource = new SnapshotSource(connection.stream(), game);
        bots = new AwaySeatBots<>(context, setup, commands);
        ticks = new TickScheduler<>(game, jitterBuffer, input, bots, snapshotSource);
        exchange = new InputExchange(context, begin, setup.rules(), input, ticks);
        recentHistory = new FailureReplayBuffer(game, setup);
        reportWriter = new ReportWriter(context, setup);
        desyncs = new DesyncReporter<>(context.type(), setup, reportWriter);
        history = context.history().and(recentHistory.recorder());
        input.pad(0);
        run = newRun(begin.run(), Snapshot.START);
        history.begin(setup);
    }

    private RollbackRun<G> newRun(int number, Snapshot start) {
        int keptTicks = ticksIn(context.options().instantReplay());
        int extraTicks = jitterBuffer.spectatorTicks() + InstantReplaySnapshots.logTicks(keptTicks);
        InputLog log = new InputLog(context.type().info(), setup.seats(), extraTicks).restart(start.tick());
        var checksums = new ChecksumSender(connection.stream(), number);
        boolean runsAhead =
                context.options().runAhead() > 0 && !context.options().seats().isEmpty();
        EventSink events = runsAhead ? event -> {} : context.events();
        var simulation = new RollbackSimulation<>(
                context.type(), setup, start, log, input::column, history.and(checksums), events, 0);
        var next = new RollbackRun<>(
                number,
                new InputCodec(log),
                new RowQueue(),
                simulation,
                runsAhead ? newRunAhead(simulation, start, log) : null,
                keptTicks > 0 ? new InstantReplaySnapshots(keptTicks, tickRate, start) : null,
                checksums,
                start.tick(),
                log.commands().end());
        next.shown().reportTo(context.observers());
        return next;
    }

    private RunAhead<G> newRunAhead(RollbackSimulation<G> base, Snapshot start, InputLog log) {
        int lead = context.options().runAhead();
        var ahead = new RollbackSimulation<>(
                context.type(), setup, start, log, input::column, HistoryListener.NONE, context.events(), lead);
        ahead.predictor().follow(base.predictor());
        return new RunAhead<>(base, ahead, context.type().info().maxLead());
    }

    public RollbackSimulation<G> simulation() {
        return run.simulation();
    }

    @Override
    protected int run() {
        return run.number();
    }

    @Override
    public G game() {
        return run.shown().game();
    }

    @Override
    public int tick() {
        return run.shown().simulated();
    }

    @Override
    public int confirmed() {
        return simulation().confirmed();
    }

    @Override
    public int recentEnd() {
        return confirmed();
    }

    @Override
    public int writeRecent(int from, HistoryListener listener) {
        requireNonNull(run.replaySnapshots()).write(from, recentEnd(), run.log(), listener);
        return from;
    }

    @Override
    protected void slip(int slipTicks) {
        ticks.pacer().slip(slipTicks);
    }

    @Override
    protected Netplay.Phase playPhase() {
        boolean away = !input.isPresent() && !seats().isEmpty() && !stopReported;
        if (run() == Begin.NO_RUN || ticks.isCatchingUp() || away) {
            return Netplay.Phase.CATCHING_UP;
        }
        return ticks.hasBegun() ? Netplay.Phase.PLAYING : Netplay.Phase.COUNTDOWN;
    }

    @Override
    public float alpha() {
        return ticks.pacer().alpha(simulation().simulated());
    }

    @Override
    protected int firstTick() {
        return ticks.firstTick();
    }

    @Override
    protected double ticksUntilStart() {
        return simulation().simulated() - ticks.pacer().position();
    }

    @Override
    public double waitingTicks() {
        return ticks.waitingTicks();
    }

    @Override
    public Stats stats(Stats.Traffic traffic) {
        return simulation()
                .rollbacks()
                .addTo(
                        stats(context.peers().farthestRttMillis(), ticks.stalledTicks(), traffic),
                        simulation().simulated());
    }

    @Override
    protected boolean onMessage(Message message) throws MalformedException {
        if (message instanceof Rows rows) {
            run.rows().add(rows.packed());
        } else if (message instanceof SnapshotRequest request) {
            snapshotSource.handleRequest(request, simulation());
        } else if (message instanceof BotSeats assigned) {
            bots.assign(assigned);
        } else if (message instanceof Chunk chunk && chunk.transferKind() == TransferKind.COMMAND) {
            Bytes packed = commandChunks.add(chunk).orElse(null);
            if (packed != null) {
                run.addCommand(new Command(chunk.key(), packed));
            }
        } else if (message instanceof Chunk chunk) {
            stateChunks.add(chunk).ifPresent(state -> received = new Snapshot(chunk.key(), state));
        } else if (message instanceof LoadSnapshot load) {
            load(load);
        } else if (message instanceof DesyncNotice notice) {
            onDesync(notice.desync());
        } else {
            return false;
        }
        return true;
    }

    @Override
    protected int reportedTick() {
        return confirmed();
    }

    @Override
    protected Bytes packLogTail() {
        // A spectator's log may be longer than the room's.
        return run.codec().packTail(run.startTick(), input.log().reach());
    }

    @Override
    protected void onContinue(ContinueMatch message) {
        run = run.continued(message.run());
        ticks.pacer().resetSlip(message.slipTicks());
        snapshotSource.reset();
        bots.stop();
        received = null;
        stopReported = false;
    }

    private void onDesync(Desync desync) {
        context.events().post(listener -> listener.desync(desync));
        if (desync.blamed().isPresent() ? desync.blamed().getAsInt() == connection.memberId() : !seats().isEmpty()) {
            desyncs.open(desync, run.log());
            received = null;
        }
    }

    private void load(LoadSnapshot load) throws MalformedException {
        Snapshot start = load.sha().size() == 0 || received == null ? Snapshot.START : received;
        boolean intact = load.sha().size() == 0 || start.digest().equals(load.sha());
        if (!intact
                || start.tick() != load.tick()
                || start.tick() > setup.rules().tickLimit()) {
            throw new MalformedException("a snapshot that does not match its digest");
        }
        RollbackRun<G> next = newRun(load.run(), start);
        if (desyncs.pending().isPresent()) {
            ticks.captureNow(run, start.tick());
        }
        int trusted = desyncs.pending().map(Desync::agreedTick).orElse(start.tick());
        run.rewindToConfirmed();
        stateToReport().ifPresent(this::reportDesync);
        next.takeOverFrom(run);
        run = next;
        history.restored(start, trusted);
        snapshotSource.reset();
        received = null;
        stopReported = false;
    }

    /** This member's own state, if the report of a desync is due. */
    private Optional<Snapshot> stateToReport() {
        return desyncs.pending().map(desync -> comparableState().orElseGet(simulation()::snapshot));
    }

    /** This member's own state at the tick of the one that it has received. */
    private Optional<Snapshot> comparableState() {
        return snapshotSource.captured().filter(own -> received != null && snapshotSource.tick() == received.tick());
    }

    /** Says where the report is. */
    private Optional<String> reportDesync(Snapshot own) {
        return desyncs.write(own, comparableState().map(same -> received), seats(), recentHistory.content());
    }

    @Override
    protected void onPacket(ByteReader in) throws MalformedException {
        if (!incoming.read(in, run()) || run() == Begin.NO_RUN) {
            return;
        }
        if (incoming.captureTick != RoomInputHeader.ABSENT) {
            snapshotSource.capture(incoming.captureTick, simulation());
        }
        if (incoming.checksumAckTick != RoomInputHeader.ABSENT) {
            run.checksums().acknowledge(incoming.checksumAckTick);
        }
        slip(incoming.slipTicks);
        if (follow(incoming)) {
            // Direct paths may have let it run beyond the room's clock, which then waits for these very cells.
            input.pad(simulation().simulated());
        }
        if (run.commandsReceived() >= incoming.requiredCommands) {
            run.codec().read(in, incoming.firstTick, run.limit(), true);
        }
    }

    @Override
    public void receivePeerInput(int matchId, List<Integer> peerSeats, ByteReader in) throws MalformedException {
        exchange.receivePeerInput(matchId, peerSeats, in, run);
    }

    @Override
    protected void advance(long now, long sinceOriginNanos) throws MalformedException {
        Ending ended = ended();
        if (ended != null) {
            run.checksums().close();
        }
        run.log().forgetCommandsBehind(confirmed());
        exchange.updateQuiet(run, confirmed() >= stopTick() && hasStarted());
        ticks.stopAt(stopTick(), clockStop.isHolding());
        int end = ended == null ? TickScheduler.NO_END : ended.tick();
        ticks.frame(run, now, sinceOriginNanos, seats().isEmpty(), end);
        RunAhead<G> runAhead = run.runAhead();
        if (runAhead != null) {
            runAhead.follow(seats().isEmpty() ? 0 : context.options().runAhead(), Math.min(end, stopTick()));
        }
        InstantReplaySnapshots replaySnapshots = run.replaySnapshots();
        if (replaySnapshots != null) {
            replaySnapshots.update(simulation());
        }
    }

    @Override
    protected boolean sendPacket(long now) {
        if (simulation().failure().isPresent()) {
            return false;
        }
        if (now >= trimHistoryAt) {
            trimHistoryAt = now + TRIM_INTERVAL;
            recentHistory.trim(simulation());
        }
        bots.sendIfDue(now);
        snapshotSource.send(desyncs.pending().isPresent(), now);
        if (!stopReported && simulation().outcome().isPresent()) {
            stopReported = true;
            run.checksums().last(confirmed(), simulation().hash(), simulation().outcome());
        }
        boolean nearStart = ticks.clockPosition() >= -context.type().info().maxLead();
        if (nearStart) {
            exchange.sendIfDue(run, seats().isEmpty(), now);
        }
        return nearStart;
    }

    @Override
    protected void writeHeader(ByteWriter out, int firstTick) {
        exchange.writeHeader(out, firstTick, run);
    }

    @Override
    public Optional<Ending> pollEnding() {
        Ending ended = ended();
        if (simulation().failure().isPresent()) {
            throw new GameException(simulation().failure().get());
        } else if (ended == null) {
            return Optional.empty();
        } else if (confirmed() < ended.tick() && simulation().outcome().isEmpty()) {
            boolean canGoOn = confirmed() < run.available() && run() != Begin.NO_RUN;
            String message = "The match ended before you had caught up with it.";
            return canGoOn ? Optional.empty() : Optional.of(end(Ending.Reason.LEFT_BEHIND, message));
        }
        run.rewindToConfirmed();
        OptionalLong hash = ended.hash();
        if (hash.isEmpty() || (confirmed() == ended.tick() && simulation().hash() == hash.getAsLong())) {
            return Optional.of(end(ended.reason(), ended.message()));
        } else if (desyncs.pending().isEmpty()) {
            int tick = Math.min(ended.tick(), confirmed());
            int interval = setup.rules().hashInterval();
            onDesync(new Desync((tick - 1) / interval * interval, tick, OptionalInt.of(connection.memberId())));
        }
        return Optional.of(end(Ending.Reason.DESYNC, "This game ended otherwise than the other players' did."));
    }

    /** Also writes any report that is due. */
    @Override
    public Ending end(Ending.Reason reason, String message) {
        run.rewindToConfirmed();
        var ending =
                new Ending(reason, confirmed(), OptionalLong.of(simulation().hash()), message);
        Optional<Snapshot> own = stateToReport();
        history.end(ending);
        return ReportWriter.pointTo(own.flatMap(this::reportDesync), ending);
    }

    @Override
    public Ending fail(Throwable thrown) {
        run.shown().retractUnconfirmed();
        boolean inStep = simulation().failure().isPresent();
        String when = inStep ? "on tick " + (confirmed() - 1) : "after tick " + confirmed();
        OptionalLong hash = inStep ? hashAfterFailedStep() : OptionalLong.empty();
        Ending ending = ReportWriter.failureEnding(when, confirmed(), hash, thrown);
        history.end(ending);
        Bytes replay = recentHistory.content();
        return inStep && replay.size() > 0
                ? reportWriter.reportFailedStep(ending, replay)
                : reportWriter.reportFailure(ending, thrown, replay);
    }

    /** Empty if the step has left the game in a state that {@code fields} cannot visit. */
    private OptionalLong hashAfterFailedStep() {
        try {
            return OptionalLong.of(simulation().hash());
        } catch (GameException e) {
            return OptionalLong.empty();
        }
    }
}
