package dev.evenstep.room;

import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.link.Silence;
import dev.evenstep.log.Backlog;
import dev.evenstep.log.Cadence;
import dev.evenstep.log.Log;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;

/**
 * One member's datagrams in a match: its input on the way up, and the log on the way down.
 *
 * <pre>
 * up   = | match | confirmed | seats | from, near confirmed | a span for each of those seats |
 * down = | match | slip | from | received, near from | late inputs, under FILL | a span for every seat |
 * </pre>
 */
final class Feed {
    final Member member;
    final int seats;

    /** Runs while the member shows no progress. */
    final Silence idle = new Silence();

    private final int match;
    private final Rules rules;
    private final Sequencer sequencer;
    private final MatchClock clock;
    private final Log log;
    private final Backlog backlog;
    private final Cadence cadence;
    private boolean urgent;

    Feed(Member member, int match, Rules rules, Sequencer sequencer, MatchClock clock, Cadence cadence) {
        this.member = member;
        this.match = match;
        this.rules = rules;
        this.sequencer = sequencer;
        this.clock = clock;
        this.cadence = cadence;
        seats = Log.mask(member.seats);
        log = sequencer.log();
        backlog = new Backlog(log, this::writeHeader);
    }

    /** Whether the log is about to forget rows that this member still needs. */
    boolean hasFallenBehind() {
        return log.end() - backlog.acknowledged() > log.reach();
    }

    /** Reads a packet after its match number. Input for {@code limit} or later is refused. */
    void receive(Reader in, int limit) throws Malformed {
        int confirmed = in.varint(log.end());
        int offering = in.varint();
        int from = in.near(confirmed, limit);
        if ((offering & ~seats) != 0) {
            throw new Malformed("input for another member's seat");
        }
        int progress = sequencer.received(seats) + backlog.acknowledged();
        backlog.acknowledge(confirmed);
        boolean inTime = sequencer.offer(in, offering, from, limit);
        if (sequencer.received(seats) + backlog.acknowledged() != progress) {
            idle.reset();
        }
        if (!inTime) {
            throw new Malformed("input for a tick that is too far ahead");
        }
        in.end();
    }

    /** Sends a packet if one is due, given the seats that have {@code news}. Returns when to look again. */
    long send(int news, long now) {
        // A member counts its own cells at once, so only the others' move it on, unless it must wait for whole rows.
        boolean wholeRows = seats == log.allSeats() || (rules.window() == 0 && rules.late() == Late.FILL);
        int frontier = wholeRows ? log.end() : log.end(log.allSeats() & ~seats);
        urgent |= rules.window() == 0 ? cadence.isFull(frontier) : (news & ~seats) != 0;
        if (now >= cadence.dueNanos(frontier, urgent)) {
            backlog.send(member.link, log.allSeats(), now);
            cadence.sent(frontier, now);
            urgent = false;
        }
        return cadence.dueNanos(frontier, urgent);
    }

    private void writeHeader(Writer out, int from) {
        out.varint(match).varint(clock.slip()).varint(from).near(from, sequencer.received(seats));
        if (rules.late() == Late.FILL) {
            out.varint(sequencer.late(seats));
        }
    }
}
