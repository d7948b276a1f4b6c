package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.Netplay;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.log.Snapshot;
import dev.evenstep.play.Follower;
import dev.evenstep.play.Rollbacks;
import dev.evenstep.state.GameException;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Begin;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Delay;
import dev.evenstep.wire.Message.Differs;
import dev.evenstep.wire.Message.Ended;
import dev.evenstep.wire.Message.Load;
import dev.evenstep.wire.Message.Rows;
import dev.evenstep.wire.Message.Want;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A match as a member that follows its log takes part in it: its runs, its reports and its end. */
final class LogPlay<G extends Game> implements Play<G> {
    private final Setup setup;

    private final Context<G> context;
    private final GameInfo game;
    private final Tether tether;
    private final long originNanos;

    private final OwnInput<G> input;
    private final Donor donor;
    private final Stride<G> stride;
    private final Exchange<G> exchange;
    private final BlackBox blackBox;
    private final Reports<G> reports;
    private final Journal journal;
    private final Chunks stateChunks = new Chunks();
    private Run<G> run;

    /** The seats that the lobby gives it. */
    private List<Integer> seats;

    private @Nullable Snapshot received;
    private @Nullable Ended ended;
    private boolean started;
    private boolean stopReported;

    LogPlay(Context<G> context, Begin begin, Setup setup, List<Integer> seats) throws Malformed {
        this.context = context;
        this.setup = setup;
        this.seats = seats;
        game = context.type().info();
        tether = context.tether();
        originNanos = begin.originMicros() * Nanos.MICRO;

        blackBox = new BlackBox(game, setup);
        reports = new Reports<>(context, setup);
        journal = context.journal().and(blackBox.recorder);
        exchange = new Exchange<>(context, begin, setup, seats, journal);
        input = exchange.input;
        donor = exchange.donor;
        stride = exchange.stride;
        run = newRun(begin.run(), Snapshot.START);
        journal.begin(setup);
    }

    private Run<G> newRun(int number, Snapshot start) {
        Log log = new Log(game, setup.seats(), stride.trail.most()).restart(start.tick());
        var hashes = new Hashes(tether.stream, number);
        return new Run<>(
                number,
                log,
                new Follower<>(context.type(), setup, start, log, input.log(), journal.and(hashes), context.events()),
                hashes);
    }

    Follower<G> follower() {
        return run.follower;
    }

    @Override
    public Setup setup() {
        return setup;
    }

    @Override
    public G game() {
        return run.follower.game();
    }

    @Override
    public int tick() {
        return run.follower.simulated();
    }

    @Override
    public int confirmed() {
        return run.follower.confirmed();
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
        if (run.number == 0 || stride.isBehind() || away) {
            return Netplay.Phase.CATCHING_UP;
        }
        return stride.hasBegun() ? Netplay.Phase.PLAYING : Netplay.Phase.COUNTDOWN;
    }

    @Override
    public float alpha() {
        return stride.pacer.alpha(run.follower.simulated());
    }

    @Override
    public Duration countdown() {
        Duration longest = setup.rules().countdown().plus(context.spectatorDelay(setup.rules()));
        double left = Math.min(
                run.follower.simulated() - stride.pacer.position(),
                Nanos.toTicks((double) longest.toNanos(), game.tickRate()));
        return Nanos.duration(phase() == Netplay.Phase.COUNTDOWN ? Math.max(0, left) : 0, game.tickRate());
    }

    @Override
    public Duration waiting() {
        return Nanos.duration(stride.waitingTicks(), game.tickRate());
    }

    @Override
    public Stats stats(double rttMillis, Stats.Traffic traffic) {
        Rollbacks rollbacks = run.follower.rollbacks();
        return new Stats(
                tether.path(),
                rttMillis,
                tether.link().loss(),
                input.delay(),
                stride.stalledTicks(),
                rollbacks.resimulatedTicks(),
                rollbacks.deepest(),
                rollbacks.deepestRecent(run.follower.simulated()),
                rollbacks.count(),
                exchange.lateInputs(),
                traffic);
    }

    @Override
    public void receive(Message message) throws Malformed {
        if (message instanceof Rows rows) {
            run.queue(rows.packed());
        } else if (message instanceof Delay delay) {
            input.delay(delay.ticks().orElse(0));
        } else if (message instanceof Want want) {
            donor.want(want, run.follower);
        } else if (message instanceof Chunk chunk) {
            stateChunks.add(chunk).ifPresent(state -> received = new Snapshot(chunk.key(), state));
        } else if (message instanceof Load load) {
            load(load);
        } else if (message instanceof Differs differs) {
            differs(differs.desync());
        } else if (message instanceof Ended end) {
            ended = end;
            run.hashes.close();
        } else {
            throw new Malformed("a message out of place");
        }
    }

    private void differs(Desync desync) {
        context.events().desync(desync);
        if (desync.blamed().isPresent() ? desync.blamed().getAsInt() == tether.member() : !seats.isEmpty()) {
            reports.open(desync, run.log);
            received = null;
        }
    }

    private void load(Load load) throws Malformed {
        Snapshot start = load.sha().size() == 0 ? Snapshot.START : received;
        if (start == null
                || start.tick() != load.tick()
                || start.tick() > setup.rules().tickLimit()
                || (load.sha().size() > 0 && !start.digest().equals(load.sha()))) {
            throw new Malformed("a snapshot that does not match its digest");
        }
        Run<G> next = newRun(load.run(), start);
        if (reports.pending().isPresent()) {
            stride.captureNow(run, start.tick());
        }
        int trusted = reports.pending().map(Desync::agreedTick).orElse(start.tick());
        run.follower.rewindToConfirmed();
        stateToReport().ifPresent(this::report);
        next.follower.succeed(run.follower);
        run = next;
        journal.restored(start, trusted);
        donor.reset();
        received = null;
        stopReported = false;
    }

    /** This member's own state, if the report of a desync is due. */
    private Optional<Snapshot> stateToReport() {
        return reports.pending().map(desync -> comparable().orElseGet(run.follower::snapshot));
    }

    /** This member's own state at the tick of the one that it has received. */
    private Optional<Snapshot> comparable() {
        return donor.captured().filter(own -> received != null && donor.tick() == received.tick());
    }

    /** Writes the report of a desync, and says where. */
    private Optional<String> report(Snapshot own) {
        return reports.write(own, comparable().map(same -> received), seats, blackBox.content());
    }

    @Override
    public void receive(Reader in) throws Malformed {
        exchange.receive(in, run, seats);
    }

    void hint(int match, int heldSeats, Reader in) throws Malformed {
        exchange.hint(match, heldSeats, in, run);
    }

    @Override
    public boolean update(long now) throws Malformed {
        if (run.number == 0 || (!tether.clock.isSet() && ended == null)) {
            return false;
        }
        // If the match ended before the first pong came, all of it is simply past.
        long sinceOrigin =
                tether.clock.isSet() ? tether.clock.roomNanos(now) - originNanos : Nanos.MAX_MICROS * Nanos.MICRO;
        stride.frame(run, now, sinceOrigin, seats.isEmpty(), ended == null ? Integer.MAX_VALUE : ended.tick());
        if (!started && phase() == Netplay.Phase.PLAYING) {
            started = true;
            context.events().started(stride.firstTick());
        }
        if (ended != null || run.follower.failure().isPresent()) {
            return false;
        }
        blackBox.trim(run.follower);
        donor.send(reports.pending().isPresent(), now);
        if (!stopReported && run.follower.outcome().isPresent()) {
            stopReported = true;
            run.hashes.last(run.follower.confirmed(), run.follower.hash(), run.follower.outcome());
        }
        return exchange.send(run, seats, now);
    }

    @Override
    public Optional<Ending> ending() {
        Follower<G> follower = run.follower;
        if (follower.failure().isPresent()) {
            throw new GameException(follower.failure().get());
        } else if (ended == null) {
            return Optional.empty();
        }
        boolean reached =
                follower.confirmed() >= ended.tick() || follower.outcome().isPresent();
        if (!reached && follower.confirmed() < run.available() && run.number != 0) {
            return Optional.empty();
        }
        follower.rewindToConfirmed();
        if (reached
                && ended.hash().isPresent()
                && (follower.confirmed() != ended.tick()
                        || follower.hash() != ended.hash().getAsLong())) {
            if (reports.pending().isEmpty()) {
                int tick = Math.min(ended.tick(), follower.confirmed());
                differs(new Desync(
                        (tick - 1)
                                / setup.rules().hashInterval()
                                * setup.rules().hashInterval(),
                        tick,
                        OptionalInt.of(tether.member())));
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
        Follower<G> follower = run.follower;
        follower.rewindToConfirmed();
        var ending = new Ending(reason, follower.confirmed(), OptionalLong.of(follower.hash()), message);
        Optional<Snapshot> own = stateToReport();
        journal.end(ending);
        return Reports.pointTo(own.flatMap(this::report), ending);
    }

    @Override
    public Ending fail(Throwable thrown) {
        Follower<G> follower = run.follower;
        follower.retractUnconfirmed();
        boolean inStep = follower.failure().isPresent();
        Ending ending = Reports.failureEnding(
                inStep ? "on tick " + (follower.confirmed() - 1) : "after tick " + follower.confirmed(),
                follower.confirmed(),
                inStep ? hashAfterFailedStep() : OptionalLong.empty(),
                thrown);
        journal.end(ending);
        Bytes replay = blackBox.content();
        return inStep && replay.size() > 0
                ? reports.failedStep(ending, replay)
                : reports.failure(ending, thrown, replay);
    }

    /** Empty if the step has left the game in a state that {@code fields} cannot visit. */
    private OptionalLong hashAfterFailedStep() {
        try {
            return OptionalLong.of(run.follower.hash());
        } catch (GameException e) {
            return OptionalLong.empty();
        }
    }

    @Override
    public void stopInput() {
        input.stop();
    }
}
