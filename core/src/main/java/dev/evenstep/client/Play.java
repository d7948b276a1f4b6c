package dev.evenstep.client;

import dev.evenstep.Controls;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import dev.evenstep.Text;
import dev.evenstep.link.Link;
import dev.evenstep.log.Backlog;
import dev.evenstep.log.Cadence;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.log.Spans;
import dev.evenstep.play.Follower;
import dev.evenstep.play.Pacer;
import dev.evenstep.play.Rollbacks;
import dev.evenstep.play.RoomClock;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Begin;
import dev.evenstep.wire.Message.Hash;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** One match as a member plays it: each frame it steps what is due, and sends its input. The room's Feed is its peer. */
final class Play<G extends Game> {
    /** What every match of one member shares. */
    record Context<G extends Game>(
            GameType<G> type, Controls<? super G> controls, Line line, Link link, RoomClock clock, Events events) {}

    final Setup setup;
    final List<Integer> seats;
    final Follower<G> follower;

    private final Context<G> context;
    private final Begin begin;
    private final GameInfo game;
    private final int ownSeats;
    private final Log log;
    private final Spans spans;
    private final OwnInput<G> input;
    private final Backlog backlog;
    private final Cadence cadence;
    private final Pacer pacer;
    private final Journal journal;
    private boolean started;
    private boolean stopped;
    private double stalledTicks;
    private double idleTicks;
    private boolean stalled;
    private int lateInputs;

    Play(Context<G> context, Begin begin, Setup setup, List<Integer> seats, int delay, Journal journal) {
        this.context = context;
        this.begin = begin;
        this.setup = setup;
        this.seats = seats;
        game = context.type().info();
        ownSeats = Log.mask(seats);
        log = new Log(game, setup.seats());
        spans = new Spans(log);
        input = new OwnInput<>(game, setup, seats, context.controls(), delay);
        backlog = new Backlog(input.log(), this::writeHeader);
        cadence = new Cadence(game.tickRate(), 0);
        pacer = new Pacer(game.tickRate());
        this.journal = journal.and(new Journal() {
            @Override
            public void hash(int tick, long hash) {
                context.line().send(new Hash(begin.match(), tick, hash, Optional.empty()));
            }
        });
        follower = new Follower<>(context.type(), setup, log, input.log(), ownSeats, this.journal, context.events());
        journal.begin(setup);
    }

    int number() {
        return begin.match();
    }

    boolean hasStarted() {
        return started;
    }

    float alpha() {
        return pacer.alpha(follower.simulated());
    }

    Duration countdown() {
        double left = Math.min(
                -pacer.position(),
                Nanos.toTicks((double) setup.rules().countdown().toNanos(), game.tickRate()));
        return duration(started ? 0 : Math.max(0, left));
    }

    Duration waiting() {
        return duration(stalled ? idleTicks : 0);
    }

    private Duration duration(double ticks) {
        return Duration.ofNanos((long) (ticks * Nanos.SECOND / game.tickRate()));
    }

    Stats stats(double rttMillis, Stats.Traffic traffic) {
        Rollbacks rollbacks = follower.rollbacks();
        return new Stats(
                rttMillis,
                input.delay(),
                Math.round(stalledTicks),
                rollbacks.resimulatedTicks(),
                rollbacks.deepest(),
                rollbacks.deepestRecent(follower.simulated()),
                rollbacks.count(),
                lateInputs,
                traffic);
    }

    void receive(Reader in) throws Malformed {
        if (in.varint() != begin.match()) {
            return;
        }
        pacer.slip(in.varint());
        int from = in.varint(Rules.NO_LIMIT);
        backlog.acknowledge(in.near(from, input.tick()));
        if (setup.rules().late() == Late.FILL) {
            lateInputs = Math.max(lateInputs, in.varint());
        }
        spans.read(in, log.allSeats(), from, follower.confirmed() + log.reach(), true);
    }

    /** Runs one frame; returns false if the match is not sending yet, and the link must look after itself. */
    boolean update(long now) {
        if (!context.clock().isSet()) {
            return false;
        }
        double passed = pacer.advance(now, context.clock().roomNanos(now) - begin.originMicros() * Nanos.MICRO);
        follower.reconcile();
        int before = follower.simulated();
        boolean blocked = stepWhatIsDue();
        idleTicks = follower.simulated() == before && started ? idleTicks + passed : 0;
        // Standing still for a clock that the room is holding back is a stall too.
        stalled = idleTicks > 0 && !follower.isAtEnd() && (blocked || idleTicks > 1.5);
        stalledTicks += stalled ? passed : 0;
        reportOutcome();
        if (pacer.position() < -game.maxLead() && !started) {
            return false;
        }
        if (now
                >= (stalled
                        ? cadence.stalledDueNanos()
                        : cadence.dueNanos(input.tick(), cadence.isFull(input.tick())))) {
            backlog.send(context.link(), ownSeats, now);
            cadence.sent(input.tick(), now);
        }
        return true;
    }

    /** Returns whether a tick was due that could not be run. */
    private boolean stepWhatIsDue() {
        for (int steps = 0;
                steps < pacer.budget() && !follower.isAtEnd() && pacer.isDue(follower.simulated(), steps == 0);
                steps++) {
            if (!started) {
                started = true;
                context.events().started(follower.simulated());
            }
            if (input.tick() - backlog.acknowledged() >= log.reach()) {
                return true;
            }
            input.pull(follower.game(), follower.simulated());
            if (!follower.canStep()) {
                return true;
            }
            follower.step();
        }
        return false;
    }

    private void reportOutcome() {
        if (!stopped && follower.outcome().isPresent()) {
            stopped = true;
            context.line().send(new Hash(begin.match(), follower.confirmed(), follower.hash(), follower.outcome()));
        }
    }

    /** Takes the game to the last confirmed row in hand, and closes the journal. */
    Ending end(Ending.Reason reason, String message) {
        follower.reconcile();
        follower.rewindToConfirmed();
        stalled = false;
        Ending ending = follower.failure()
                .map(e -> new Ending(
                        Ending.Reason.GAME_ERROR,
                        follower.confirmed(),
                        follower.hash(),
                        "The game failed on tick " + (follower.confirmed() - 1) + ": " + Text.clean(e.toString(), 200)))
                .orElseGet(() -> new Ending(reason, follower.confirmed(), follower.hash(), message));
        journal.end(ending);
        return ending;
    }

    private void writeHeader(Writer out, int from) {
        int confirmed = log.end();
        out.varint(begin.match()).varint(confirmed).varint(ownSeats).near(confirmed, from);
    }
}
