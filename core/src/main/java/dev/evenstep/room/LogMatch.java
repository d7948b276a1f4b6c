package dev.evenstep.room;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Text;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.log.Snapshot;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Begin;
import dev.evenstep.wire.Message.Delay;
import dev.evenstep.wire.Message.Differs;
import dev.evenstep.wire.Message.Ended;
import dev.evenstep.wire.Message.Hash;
import dev.evenstep.wire.Message.Load;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Values;
import dev.evenstep.wire.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A match whose members follow the log: what each is sent, what is done about a desync, and when it ends. */
final class LogMatch implements Match, Referee.Verdicts, Snapshots.Outcomes {
    private static final long REVIEW = 100 * Nanos.MILLI;

    /** This many are bad luck; more are a different game. */
    private static final int REPAIRS_A_MINUTE = 3;

    private final Setup setup;
    private final IntSupplier runs;
    private final Keeper keeper;
    private final Journal journal;
    private final @Nullable Arbiter arbiter;
    private final long originMicros;
    private final List<Entrant> entrants = new ArrayList<>();
    private final Feed.Sources sources;
    private final Seating seating;
    private final Timing timing;
    private final Referee referee;
    private final Snapshots snapshots;

    private final long leadInAt;
    private long reviewAt;
    private @Nullable Desync split;
    private boolean over;
    private int fewestSeats;
    private @Nullable Arrival arrival;

    private LogMatch(
            GameInfo game, Setup setup, long originMicros, boolean arbitrated, IntSupplier runs, Keeper keeper) {
        this.keeper = keeper;
        this.setup = setup;
        this.runs = runs;
        Rules rules = setup.rules();
        this.originMicros = originMicros;
        arbiter = keeper.game()
                .filter(type ->
                        arbitrated && keeper.followsLogs() && type.info().equals(game))
                .map(type -> new Arbiter(type, setup, keeper))
                .orElse(null);
        journal = keeper.journal();

        var sequencer = new Sequencer(game, rules.seats(), arbiter == null ? journal : journal.and(arbiter));
        var clock = new MatchClock(originMicros * Nanos.MICRO, game.tickRate(), rules.window());
        sources = new Feed.Sources(
                game,
                rules,
                sequencer,
                clock,
                new Archive(game, sequencer.log()),
                new SpectatorDelay(game, rules, clock));
        seating = new Seating(sources);
        timing = new Timing(game, rules);
        referee = new Referee(entrants, game, rules, this);
        snapshots = new Snapshots(sources, entrants, arbiter, this);
        // Packets start before tick 0, so that its row is in hand on time.
        leadInAt = clock.nanosAt(-game.maxLead());
    }

    /** Tells the members to begin. {@code runs} gives numbers that the room has never used. */
    LogMatch(GameInfo game, Setup setup, List<Member> members, IntSupplier runs, Keeper keeper, long now) {
        this(game, setup, (now + setup.rules().countdown().toNanos()) / Nanos.MICRO, true, runs, keeper);
        journal.begin(setup);
        keeper.happened(Keeper.Happening.MATCH_BEGAN, 0, setup.rules().variant());
        members.forEach(member -> entrants.add(new Entrant(member)));
        fewestSeats = Math.max(game.variant(setup.rules().variant()).minSeats(), Math.min(2, heldSeats()));
        timing.update(entrants, entrant -> {}, now);
        int run = runs.getAsInt();
        for (Entrant entrant : entrants) {
            entrant.feed = new Feed(entrant, run, 0, sources);
            entrant.member.send(new Begin(run, setup.seed(), originMicros, entrant.delay));
        }
    }

    /** Carries on a match that another room has packed, after its setup. */
    static LogMatch unpack(
            Reader in, GameInfo game, Setup setup, Roster roster, IntSupplier runs, Keeper keeper, long now)
            throws Malformed {
        Snapshot state = in.bool() ? new Snapshot(in.varint(), in.bytes(Limits.SNAPSHOT_BYTES)) : null;
        var match = new LogMatch(game, setup, in.varlong(Nanos.MAX_MICROS), state != null, runs, keeper);
        if (match.arbiter != null) {
            match.arbiter.startFrom(requireNonNull(state));
        }
        match.fewestSeats = in.varint();
        match.sources.clock().slip(in.varint());
        match.sources.sequencer().unpack(in);
        match.sources.archive().unpack(in);
        match.entrants.addAll(in.list(Limits.MEMBERS, i -> Entrant.unpack(i, roster, match.sources, now)));
        match.referee.unpack(in);
        match.entrants.stream()
                .filter(entrant -> entrant.feed == null || entrant.inRepair)
                .forEach(match.snapshots::need);
        match.arrival = new Arrival(match.sources.clock(), roster.members(), now);
        return match;
    }

    @Override
    public boolean canMove() {
        return split == null && entrants.stream().noneMatch(entrant -> entrant.departed);
    }

    @Override
    public void pack(Writer out) {
        Optional<Snapshot> state = confirmed() == 0
                ? Optional.of(Snapshot.START)
                : Optional.ofNullable(arbiter).flatMap(Arbiter::snapshot);
        Values.write(out, setup);
        out.bool(state.isPresent());
        state.ifPresent(snapshot -> out.varint(snapshot.tick()).bytes(snapshot.state()));
        out.varint(originMicros).varint(fewestSeats).varint(sources.clock().slip());
        sources.sequencer().pack(out);
        sources.archive().pack(out);
        out.list(entrants, (to, entrant) -> entrant.pack(to));
        referee.pack(out);
    }

    @Override
    public int confirmed() {
        return sources.sequencer().log().end();
    }

    @Override
    public Setup setup() {
        return setup;
    }

    @Override
    public long heldBytes(MemoryMeter meter) {
        return Match.uncountedBytes(setup, meter)
                + sources.archive().bytes()
                + snapshots.bytes()
                + referee.undecidedBytes()
                + (arbiter == null ? 0 : arbiter.bytes());
    }

    @Override
    public long heldBytes(Member member) {
        return 0;
    }

    @Override
    public void shed() {
        if (!snapshots.shed()) {
            sources.archive().stopGrowing();
        }
    }

    @Override
    public void growAgain() {
        sources.archive().growAgain();
    }

    @Override
    public boolean isOver() {
        return over;
    }

    @Override
    public void enter(Member member, long now) {
        Entrant entrant = member.entrant;
        if (entrant == null) {
            entrant = new Entrant(member);
            entrant.stint = 1;
            entrants.add(entrant);
        } else if (entrant.isPresent()) {
            seating.seat(entrant, now);
        }
        reseat();
        entrant.feed = null;
        entrant.inRepair = false;
        member.send(new Begin(0, setup.seed(), originMicros, entrant.delay));
        snapshots.need(entrant);
    }

    @Override
    public void reseat() {
        for (Entrant entrant : entrants) {
            if (entrant.seats != Log.mask(entrant.member.seats)) {
                entrant.seats = Log.mask(entrant.member.seats);
                entrant.goAway();
            }
        }
    }

    @Override
    public void leave(Member member, Ending.Reason reason) {
        Entrant entrant = member.entrant;
        if (entrant == null) {
            return;
        } else if (entrant.hasStopped() && !entrant.inRepair && entrant.seats != 0 && reason == Ending.Reason.LEFT) {
            // A player that leaves at the end of its game keeps its vote on how that went.
            entrant.departed = true;
            return;
        }
        entrants.remove(entrant);
        member.entrant = null;
        snapshots.forget(entrant);
        if (entrant.seats != 0 && heldSeats() < fewestSeats) {

            end(
                    reason == Ending.Reason.LEFT_BEHIND ? Ending.Reason.PLAYER_LOST : reason,
                    Match.departure(member, reason),
                    null);
        }
    }

    private int heldSeats() {
        return entrants.stream()
                .mapToInt(entrant -> Integer.bitCount(entrant.seats))
                .sum();
    }

    @Override
    public void receive(Member member, Reader in, long now) throws Malformed {
        Entrant entrant = member.entrant;
        Feed feed = entrant == null ? null : entrant.feed;
        if (entrant == null || feed == null || in.varint() != feed.run) {
            return;
        }
        if (feed.receive(in, seating.inputLimit(now))
                && !entrant.hasStopped()
                && feed.lag() <= sources.sequencer().log().reach() / 2) {
            seating.seat(entrant, now);
        }
        if (feed.hash.tick > entrant.reported.tick && !entrant.hasStopped()) {
            referee.vote(entrant, feed.hash.tick, feed.hash.hash, null, now);
        }
        feed.acknowledgesHash |= feed.hash.tick > 0;
    }

    @Override
    public void receive(Member member, Message message, long now) throws Malformed {
        Entrant entrant = member.entrant;
        if (entrant == null) {
            return;
        } else if (!(message instanceof Hash hash)) {
            snapshots.receive(entrant, message);
        } else if (entrant.feed == null || hash.run() != entrant.feed.run) {
            return;
        } else if (hash.tick() == entrant.reported.tick
                && hash.tick() > 0
                && hash.last().isEmpty()) {
            // It came in a datagram too.
            return;
        } else if (hash.tick() > sources.sequencer().log().end()) {
            throw new Malformed("a hash of a tick that is not confirmed");
        } else if (hash.last().equals(Optional.of(Ending.Reason.GAME_ERROR))) {
            leave(member, Ending.Reason.GAME_ERROR);
        } else {
            if (hash.last().isPresent()) {
                // The others play on without it. If their games do not stop too, their next hashes show that.
                entrant.goAway();
            }
            entrant.feed.acknowledgesHash = true;
            referee.vote(entrant, hash.tick(), hash.hash(), hash.last().orElse(null), now);
        }
    }

    @Override
    public long advance(long now) {
        if (now >= reviewAt) {
            reviewAt = now + REVIEW;
            review(now);
        }
        boolean sending = now >= leadInAt;
        arrival = arrival != null && arrival.holds(now) ? arrival : null;
        long wake = !sending ? leadInAt : arrival == null ? seating.advance(entrants, now) : Nanos.NEVER;
        int news = sources.sequencer().confirm();
        sources.archive().update();
        for (Vote truth; arbiter != null && (truth = arbiter.nextHash()) != null; ) {
            referee.decree(truth, now);
        }
        wake = Math.min(wake, snapshots.advance(now));
        for (int i = 0; i < entrants.size() && !over; i++) {
            Entrant entrant = entrants.get(i);
            boolean awake = sending && !entrant.member.isDormant();
            wake = Math.min(
                    wake, awake && entrant.feed != null ? entrant.feed.send(news, now) : entrant.member.link.idle(now));
        }
        if (split != null && snapshots.isIdle()) {
            end(Ending.Reason.DESYNC, "The players' games had come to differ by tick " + split.tick() + ".", null);
        }
        return wake;
    }

    private void review(long now) {
        timing.update(entrants, entrant -> entrant.member.send(new Delay(OptionalInt.of(entrant.delay))), now);
        referee.review(now);
        for (int i = 0; i < entrants.size(); i++) {
            Entrant entrant = entrants.get(i);
            if (entrant.feed != null && entrant.feed.isOutOfReach()) {
                entrant.feed = null;
                snapshots.need(entrant);
            }
        }
    }

    @Override
    public void odd(Entrant entrant, int tick) {
        if (split != null) {
            return;
        }
        var news = new Differs(new Desync(entrant.agreed, tick, OptionalInt.of(entrant.member.id)));
        (entrant.seats == 0 ? List.of(entrant) : entrants).forEach(told -> told.member.send(news));
        entrant.inRepair = true;
        keeper.happened(Keeper.Happening.DESYNC, entrant.member.id, "by tick " + tick);
        if (entrant.departed) {
            leave(entrant.member, Ending.Reason.LEFT);
        } else if (entrant.repairs.take(1, REPAIRS_A_MINUTE, REPAIRS_A_MINUTE / 60.0, reviewAt)) {
            snapshots.need(entrant);
        } else {
            bench(
                    entrant,
                    Ending.Reason.DESYNC,
                    "This game keeps coming to differ from the others. Check that it is the same build.");
        }
    }

    @Override
    public void split(List<Entrant> side, List<Entrant> rest, int tick) {
        if (split == null) {
            int agreed = Stream.concat(side.stream(), rest.stream())
                    .mapToInt(entrant -> entrant.agreed)
                    .min()
                    .orElseThrow();
            var news = new Differs(new Desync(agreed, tick, OptionalInt.empty()));
            split = news.desync();
            keeper.happened(Keeper.Happening.DESYNC, 0, "by tick " + tick);
            entrants.forEach(entrant -> entrant.member.send(news));
            snapshots.compare(side, rest);
        }
    }

    @Override
    public void stopped(Vote last) {
        if (split == null) {
            Ending.Reason reason =
                    last.last == Ending.Reason.TICK_LIMIT ? Ending.Reason.TICK_LIMIT : Ending.Reason.FINISHED;
            end(reason, Match.conclusion(reason), last);
        }
    }

    @Override
    public void load(Entrant entrant, int tick, Bytes digest) {
        entrant.feed = new Feed(entrant, runs.getAsInt(), tick, sources);
        entrant.reported.set(0, 0, null);
        referee.forget(entrant);
        entrant.agreed = tick;
        entrant.inRepair = false;
        entrant.capture = -1;
        entrant.member.send(new Load(entrant.feed.run, tick, digest));
    }

    @Override
    public void hopeless(Entrant entrant) {
        bench(
                entrant,
                Ending.Reason.LEFT_BEHIND,
                "Nobody could send the state of this match. You can play in the next.");
    }

    /** Ends the match for one member, which stays in the room. */
    private void bench(Entrant entrant, Ending.Reason reason, String message) {
        entrant.member.send(new Ended(reason, message, 0, OptionalLong.empty()));
        leave(entrant.member, reason);
    }

    @Override
    public void abandon(String message) {
        entrants.clear();
        end(Ending.Reason.LEFT, message, null);
    }

    /** Gives everyone the rows that it lacks, so that all end on one tick. */
    private void end(Ending.Reason reason, String message, @Nullable Vote last) {
        if (!over) {
            over = true;
            keeper.happened(Keeper.Happening.MATCH_ENDED, 0, Text.slug(reason));
            int confirmed = sources.archive().flush();
            var ended = new Ended(
                    reason,
                    message,
                    last == null ? confirmed : last.tick,
                    last == null ? OptionalLong.empty() : OptionalLong.of(last.hash));
            journal.end(new Ending(reason, ended.tick(), ended.hash(), message));
            for (Entrant entrant : entrants) {
                if (entrant.feed != null) {
                    entrant.feed.sendByStream();
                }
                entrant.member.send(ended);
            }
        }
    }
}
