package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Text;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Begin;
import dev.evenstep.wire.Message.Cargo;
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

/** One match as the room runs it: who takes part, what each is sent, what is done about a desync, and when it ends. */
final class Match implements Referee.Verdicts, Snapshots.Outcomes {
    private static final long REVIEW = 100 * Nanos.MILLI;

    /** A member that has been silent this long gets only pings, until it is heard again. */
    private static final long DORMANT = 2 * Nanos.SECOND;

    /** This many are bad luck; more are a different game. */
    private static final int REPAIRS_A_MINUTE = 3;

    private final Setup setup;
    private final IntSupplier runs;
    private final Keeper keeper;
    private final @Nullable Arbiter arbiter;
    private final long originMicros;
    private final List<Part> parts = new ArrayList<>();
    private final Feed.Sources sources;
    private final Seating seating;
    private final Timing timing;
    private final Referee referee;
    private final Snapshots snapshots;

    private final int fewestSeats;
    private final long leadInAt;
    private long reviewAt;
    private @Nullable Desync split;
    private boolean over;

    /** Tells the members to begin. {@code runs} gives numbers that the room has never used. */
    Match(GameInfo game, Setup setup, List<Member> members, IntSupplier runs, Keeper keeper, long now) {
        this.keeper = keeper;
        this.setup = setup;
        this.runs = runs;
        Rules rules = setup.rules();
        originMicros = (now + rules.countdown().toNanos()) / Nanos.MICRO;
        arbiter = keeper.game()
                .filter(type -> type.info().equals(game))
                .map(type -> new Arbiter(type, setup, keeper))
                .orElse(null);
        Journal journal = arbiter == null ? keeper.journal() : keeper.journal().and(arbiter);
        journal.begin(setup);
        keeper.happened(Keeper.Happening.MATCH_BEGAN, 0, rules.variant());
        var sequencer = new Sequencer(game, rules.seats(), journal);
        var clock = new MatchClock(originMicros * Nanos.MICRO, game.tickRate(), rules.window());
        sources = new Feed.Sources(game, rules, sequencer, clock, new Archive(game, sequencer.log()));
        seating = new Seating(sources);
        timing = new Timing(game, rules);
        referee = new Referee(parts, game, rules, this);
        snapshots = new Snapshots(game, parts, sequencer.log(), sources.archive(), arbiter, this);
        // Packets start before tick 0, so that its row is in hand on time.
        leadInAt = clock.nanosAt(-game.maxLead());
        members.forEach(member -> parts.add(new Part(member)));
        fewestSeats = Math.max(game.variant(rules.variant()).minSeats(), Math.min(2, heldSeats()));
        timing.update(parts, now);
        int run = runs.getAsInt();
        for (Part part : parts) {
            part.feed = new Feed(part, run, 0, sources);
            part.member.send(new Begin(run, setup.seed(), originMicros, part.delay));
        }
    }

    int confirmed() {
        return sources.sequencer().log().end();
    }

    boolean isOver() {
        return over;
    }

    /** Brings in a newcomer, or a member's new process. */
    void enter(Member member, long now) {
        Part part = member.part;
        if (part == null) {
            part = new Part(member);
            part.stint = 1;
            parts.add(part);
        } else if (part.isPresent()) {
            seating.seat(part, now);
        }
        reseat();
        part.feed = null;
        part.inRepair = false;
        var whole = new Writer();
        Values.write(whole, setup);
        Chunks.send(member.stream, Cargo.MATCH, 0, Bytes.of(whole.toArray()));
        member.send(new Begin(0, setup.seed(), originMicros, part.delay));
        snapshots.need(part);
    }

    /** Follows the lobby's seats. A member whose seats have changed is away until it asks for its new ones. */
    void reseat() {
        for (Part part : parts) {
            if (part.seats != Log.mask(part.member.seats)) {
                part.seats = Log.mask(part.member.seats);
                part.goAway();
            }
        }
    }

    /** A member is gone for good. The match goes on if enough seats are still held. */
    void leave(Member member, Ending.Reason reason) {
        Part part = member.part;
        if (part == null) {
            return;
        } else if (part.hasStopped() && !part.inRepair && part.seats != 0 && reason == Ending.Reason.LEFT) {
            // A player that leaves at the end of its game keeps its vote on how that went.
            part.departed = true;
            return;
        }
        parts.remove(part);
        member.part = null;
        snapshots.forget(part);
        if (part.seats != 0 && heldSeats() < fewestSeats) {
            String what = switch (reason) {
                case LEFT -> " left the match.";
                case DESYNC -> "'s game kept going out of sync.";
                case GAME_ERROR -> "'s game failed.";
                case LEFT_BEHIND -> " could not catch up.";
                default -> " lost the connection.";
            };
            end(reason == Ending.Reason.LEFT_BEHIND ? Ending.Reason.PLAYER_LOST : reason, member.name + what, null);
        }
    }

    private int heldSeats() {
        return parts.stream().mapToInt(part -> Integer.bitCount(part.seats)).sum();
    }

    void receive(Member member, Reader in, long now) throws Malformed {
        Part part = member.part;
        Feed feed = part == null ? null : part.feed;
        if (part != null && feed != null && in.varint() == feed.run && feed.receive(in, seating.inputLimit(now))) {
            if (!part.hasStopped() && feed.lag() <= sources.sequencer().log().reach() / 2) {
                seating.seat(part, now);
            }
        }
    }

    void receive(Member member, Message message, long now) throws Malformed {
        Part part = member.part;
        if (part == null) {
            return;
        } else if (!(message instanceof Hash hash)) {
            snapshots.receive(part, message);
        } else if (part.feed == null || hash.run() != part.feed.run) {
            return;
        } else if (hash.tick() > sources.sequencer().log().end()) {
            throw new Malformed("a hash of a tick that is not confirmed");
        } else if (hash.last().equals(Optional.of(Ending.Reason.GAME_ERROR))) {
            leave(member, Ending.Reason.GAME_ERROR);
        } else {
            if (hash.last().isPresent()) {
                // The others play on without it. If their games do not stop too, their next hashes show that.
                part.goAway();
            }
            referee.vote(part, hash, now);
        }
    }

    /** Does what is due, and returns when to call again. */
    long advance(long now) {
        if (now >= reviewAt) {
            reviewAt = now + REVIEW;
            review(now);
        }
        boolean sending = now >= leadInAt;
        long wake = sending ? seating.advance(parts, now) : leadInAt;
        int news = sources.sequencer().confirm();
        sources.archive().update();
        for (Hash truth; arbiter != null && (truth = arbiter.nextHash()) != null; ) {
            referee.decree(truth, now);
        }
        wake = Math.min(wake, snapshots.advance(now));
        for (int i = 0; i < parts.size() && !over; i++) {
            Part part = parts.get(i);
            boolean awake = sending && part.member.silence.nanos() < DORMANT;
            wake = Math.min(wake, awake && part.feed != null ? part.feed.send(news, now) : part.member.link.idle(now));
        }
        if (split != null && snapshots.isIdle()) {
            end(Ending.Reason.DESYNC, "The players' games had come to differ by tick " + split.tick() + ".", null);
        }
        return wake;
    }

    private void review(long now) {
        timing.update(parts, now).forEach(part -> part.member.send(new Delay(OptionalInt.of(part.delay))));
        referee.review(now);
        for (Part part : parts) {
            if (part.feed != null && part.feed.isOutOfReach()) {
                part.feed = null;
                snapshots.need(part);
            }
        }
    }

    @Override
    public void odd(Part part, int tick) {
        if (split != null) {
            return;
        }
        var news = new Differs(new Desync(part.agreed, tick, OptionalInt.of(part.member.id)));
        (part.seats == 0 ? List.of(part) : parts).forEach(told -> told.member.send(news));
        part.inRepair = true;
        keeper.happened(Keeper.Happening.DESYNC, part.member.id, "by tick " + tick);
        if (part.departed) {
            leave(part.member, Ending.Reason.LEFT);
        } else if (part.repairs.take(1, REPAIRS_A_MINUTE, REPAIRS_A_MINUTE / 60.0, reviewAt)) {
            snapshots.need(part);
        } else {
            bench(
                    part,
                    Ending.Reason.DESYNC,
                    "This game keeps coming to differ from the others. Check that it is the same build.");
        }
    }

    @Override
    public void split(List<Part> side, List<Part> rest, int tick) {
        if (split == null) {
            int agreed = Stream.concat(side.stream(), rest.stream())
                    .mapToInt(part -> part.agreed)
                    .min()
                    .orElseThrow();
            var news = new Differs(new Desync(agreed, tick, OptionalInt.empty()));
            split = news.desync();
            keeper.happened(Keeper.Happening.DESYNC, 0, "by tick " + tick);
            parts.forEach(part -> part.member.send(news));
            snapshots.compare(side, rest);
        }
    }

    @Override
    public void stopped(Hash last) {
        if (split == null) {
            boolean limit = last.last().equals(Optional.of(Ending.Reason.TICK_LIMIT));
            end(
                    limit ? Ending.Reason.TICK_LIMIT : Ending.Reason.FINISHED,
                    limit ? "The match reached its tick limit." : "The match is over.",
                    last);
        }
    }

    @Override
    public void load(Part part, int tick, Bytes digest) {
        part.feed = new Feed(part, runs.getAsInt(), tick, sources);
        part.reported = null;
        referee.forget(part);
        part.agreed = tick;
        part.inRepair = false;
        part.capture = -1;
        part.member.send(new Load(part.feed.run, tick, digest));
    }

    @Override
    public void hopeless(Part part) {
        bench(part, Ending.Reason.LEFT_BEHIND, "Nobody could send the state of this match. You can play in the next.");
    }

    /** Ends the match for one member, which stays in the room. */
    private void bench(Part part, Ending.Reason reason, String message) {
        part.member.send(new Ended(reason, message, 0, OptionalLong.empty()));
        leave(part.member, reason);
    }

    /** Gives everyone the rows that it lacks, so that all end on one tick. */
    private void end(Ending.Reason reason, String message, @Nullable Hash last) {
        if (!over) {
            over = true;
            keeper.happened(Keeper.Happening.MATCH_ENDED, 0, Text.slug(reason));
            int confirmed = sources.archive().flush();
            var ended = new Ended(
                    reason,
                    message,
                    last == null ? confirmed : last.tick(),
                    last == null ? OptionalLong.empty() : OptionalLong.of(last.hash()));
            for (Part part : parts) {
                if (part.feed != null) {
                    part.feed.sendByStream();
                }
                part.member.send(ended);
            }
        }
    }
}
