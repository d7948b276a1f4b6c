package dev.evenstep.room;

import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.link.Silence;
import dev.evenstep.log.Cadence;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Begin;
import dev.evenstep.wire.Message.Ended;
import dev.evenstep.wire.Message.Hash;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One match as the room runs it: it applies the policy for late input, feeds the members, and decides the end. */
final class Match {
    private static final long FILL_PATIENCE = 2 * Nanos.SECOND;

    // A seat that has been quiet this long is filled as the clock reaches each tick, not at the last moment.
    private static final long QUIET = 250 * Nanos.MILLI;

    // Between filling a cell and a member stepping on it: the wait for a packet, one lost packet, and half a frame.
    private static final long DELIVERY_MARGIN = 42 * Nanos.MILLI;

    // The share of the window and the delay that the way down may use; a member that needs more is not healthy.
    private static final double HEALTHY_SHARE = 0.7;

    private final Begin begin;
    private final GameInfo game;
    private final Rules rules;
    private final Sequencer sequencer;
    private final MatchClock clock;
    private final Referee referee;
    private final Feed[] feeds;
    private final long leadInAt;
    private int awaySeats;
    private @Nullable Ended ended;

    Match(Begin begin, GameInfo game, Rules rules, List<Member> members, Journal journal) {
        this.begin = begin;
        this.game = game;
        this.rules = rules;
        sequencer = new Sequencer(game, rules.seats(), journal);
        clock = new MatchClock(begin.originMicros() * Nanos.MICRO, game.tickRate(), rules.window());
        referee = new Referee(members.size());
        leadInAt = clock.nanosAt(-game.maxLead());
        feeds = members.stream()
                .map(member -> new Feed(
                        member, begin.match(), rules, sequencer, clock, new Cadence(game.tickRate(), leadInAt)))
                .toArray(Feed[]::new);
    }

    /** What to tell the members, once the match is over. */
    @Nullable
    Ended ended() {
        return ended;
    }

    /** Whether the match's packets are flowing. They start before tick 0, so that its row is in hand on time. */
    boolean isSending(long now) {
        return now >= leadInAt;
    }

    void receive(Member member, Reader in, long now) throws Malformed {
        if (in.varint() == begin.match() && !referee.hasStopped(member)) {
            // An honest member is ahead by at most its delay and the error of its clock.
            int limit = (int) Math.max(0, clock.position(now)) + game.maxLead() + game.tickRate();
            feedOf(member).receive(in, limit);
        }
    }

    void report(Member member, Hash hash) throws Malformed {
        if (hash.match() != begin.match()) {
            return;
        } else if (hash.tick() > sequencer.log().end()) {
            throw new Malformed("a hash of a tick that is not confirmed");
        } else if (!referee.report(member, hash)) {
            end(Ending.Reason.DESYNC, "The players' games had come to differ by tick " + hash.tick() + ".");
        }
        if (referee.hasStopped(member)) {
            // The others play on without it. If their games do not stop too, their next hashes show a desync.
            awaySeats |= feedOf(member).seats;
        }
        referee.outcome().ifPresent(reason -> end(reason, describe(reason)));
    }

    /** A member has gone, for {@code reason}. */
    void lose(Member member, Ending.Reason reason) {
        if (!referee.hasStopped(member)) {
            end(reason, member.name + (reason == Ending.Reason.LEFT ? " left the match." : " lost the connection."));
        }
    }

    /** Does what is due, and returns when to call again. */
    long advance(long now) {
        Log log = sequencer.log();
        clock.reanchor(log.end(), now);
        long wake = Nanos.NEVER;
        for (Feed feed : feeds) {
            if ((feed.seats & awaySeats) == 0) {
                wake = Math.min(wake, sequence(feed, now));
            }
        }
        sequencer.away(awaySeats, log.furthest(log.allSeats() & ~awaySeats));
        int news = sequencer.confirm();
        for (Feed feed : feeds) {
            if ((feed.seats & awaySeats) == 0 && !feed.hasFallenBehind()) {
                wake = Math.min(wake, feed.send(news, now));
            } else {
                wake = Math.min(wake, feed.member.link.idle(now));
            }
        }
        return wake;
    }

    private long sequence(Feed feed, long now) {
        double position = clock.position(now);
        boolean holdingUp = position >= 0
                && sequencer.received(feed.seats) <= sequencer.log().end();
        if (!holdingUp) {
            feed.idle.reset();
        }
        long idle = feed.idle.nanos(now);
        if (idle > (rules.late() == Late.FILL ? FILL_PATIENCE : Silence.LIMIT) || feed.hasFallenBehind()) {
            lose(feed.member, Ending.Reason.PLAYER_LOST);
        }
        if (rules.late() == Late.WAIT) {
            sequencer.sequence(feed.seats, 0);
            return Nanos.NEVER;
        }
        double grace = Math.min(grace(feed), idle > QUIET ? 0 : rules.window());
        sequencer.sequence(feed.seats, (int) Math.floor(position - grace) + 1);
        return clock.nanosAt(sequencer.log().end(feed.seats) + grace) + Nanos.MICRO;
    }

    /** How many ticks after its time a cell may still come, without any healthy member running out of window. */
    private double grace(Feed of) {
        double slowest = 0;
        for (Feed feed : feeds) {
            if (feed != of && (feed.seats & awaySeats) == 0) {
                slowest = Math.max(slowest, feed.member.link.roundTrip().oneWayBoundNanos());
            }
        }
        double wayDown = Nanos.toTicks(slowest + DELIVERY_MARGIN, game.tickRate());
        return rules.window() - Math.min(wayDown, HEALTHY_SHARE * (rules.window() + begin.delay()));
    }

    private Feed feedOf(Member member) {
        for (Feed feed : feeds) {
            if (feed.member == member) {
                return feed;
            }
        }
        throw new IllegalStateException(member.name + " is not in the match.");
    }

    private static String describe(Ending.Reason outcome) {
        return switch (outcome) {
            case TICK_LIMIT -> "The match reached its tick limit.";
            case GAME_ERROR -> "The game failed.";
            default -> "The match is over.";
        };
    }

    private void end(Ending.Reason reason, String message) {
        if (ended == null) {
            ended = new Ended(begin.match(), reason, message);
        }
    }
}
