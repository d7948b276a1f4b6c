package dev.evenstep.room;

import dev.evenstep.GameInfo;
import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.link.Link;
import dev.evenstep.log.Backlog;
import dev.evenstep.log.Cadence;
import dev.evenstep.log.Log;
import dev.evenstep.log.Spans;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;

/**
 * One run of one member: the datagrams that bring its input up and take the log down, from one starting state.
 *
 * <pre>
 * up   = | run | stint and flag | confirmed | hash? | seats | from, near confirmed | a span for each of those seats |
 * down = | run | stint and flags | seats? | capture? | slip | from | received, near from | late? | hashed? | spans |
 * </pre>
 */
final class Feed {
    /** What the feeds of one match share. */
    record Sources(
            GameInfo game,
            Rules rules,
            Sequencer sequencer,
            MatchClock clock,
            Archive archive,
            SpectatorDelay spectatorDelay) {}

    final int run;

    /** The tick of the state that the run began from. */
    final int start;

    private final Entrant entrant;
    private final Rules rules;
    private final Sequencer sequencer;
    private final MatchClock clock;
    private final Archive archive;
    private final SpectatorDelay spectatorDelay;
    private final Log log;
    private final Backlog backlog;
    private final Cadence cadence;
    private int sentByStream;
    private boolean urgent;
    private int heardStint = -1;
    /** The hash that the latest packet brought; its tick is 0 if it had none. */
    final Vote hash = new Vote();

    /** The next packet tells the member which of its hashes came last. */
    boolean acknowledgesHash;

    Feed(Entrant entrant, int run, int start, Sources sources) {
        this.entrant = entrant;
        this.run = run;
        this.start = start;
        rules = sources.rules();
        sequencer = sources.sequencer();
        clock = sources.clock();
        archive = sources.archive();
        spectatorDelay = sources.spectatorDelay();
        log = sequencer.log();
        backlog = new Backlog(log, this::writeHeader);
        backlog.restart(start);
        cadence = new Cadence(sources.game().tickRate(), rules.late());
    }

    boolean hasRowsBefore(int tick) {
        return backlog.acknowledged() >= tick;
    }

    /** How many confirmed rows the member lacks. */
    int lag() {
        return log.end() - backlog.acknowledged();
    }

    /** Whether it needs rows that the room no longer has. */
    boolean isOutOfReach() {
        return firstUnsent() < archive.start();
    }

    /** The first row that the member has neither acknowledged nor been sent reliably. */
    private int firstUnsent() {
        return Math.max(backlog.acknowledged(), sentByStream);
    }

    /**
     * Reads a packet after its run. Input for {@code limit} or later is refused. Returns whether the member, being away,
     * asks for its seats back.
     */
    boolean receive(Reader in, int limit) throws Malformed {
        int status = in.varint();
        int stint = status / 2;
        int confirmed = in.varint(log.end());
        hash.set(status % 2 == 0 ? 0 : in.near(confirmed, confirmed), status % 2 == 0 ? 0 : in.i64(), null);
        int offering = in.varint();
        int from = in.near(confirmed, Math.max(limit, confirmed));
        heardStint = Math.max(heardStint, stint);
        long progress = (long) sequencer.received(entrant.seats) + backlog.acknowledged();
        backlog.acknowledge(confirmed);
        if (stint != entrant.stint || !entrant.isPresent()) {
            return stint == entrant.stint && offering == entrant.seats && offering != 0;
        } else if ((offering & ~entrant.seats) != 0) {
            throw new Malformed("input for another member's seat");
        } else if (from < sequencer.received(entrant.seats) - 2 * log.reach()) {
            throw new Malformed("input for a tick that is long past");
        }
        boolean inTime = sequencer.offer(in, offering, from, limit);
        if ((long) sequencer.received(entrant.seats) + backlog.acknowledged() != progress) {
            entrant.idle.reset();
        }
        if (!inTime) {
            throw new Malformed("input for a tick that is too far ahead");
        }
        in.end();
        return false;
    }

    /** Sends a packet if one is due, given the seats that have {@code news}. Returns when to look again. */
    long send(int news, long now) {
        // A member counts its own cells at once, so only the others' move it on, unless it must wait for whole rows.
        int own = entrant.isPresent() ? entrant.seats : 0;
        boolean wholeRows = own == log.allSeats() || (rules.window() == 0 && rules.late() == Late.FILL);
        int frontier = wholeRows ? log.end() : log.end(log.allSeats() & ~own);
        Link link = entrant.member.link;
        if (own != 0 && rules.window() > 0 && (news & ~own) != 0) {
            cadence.news(link);
            urgent = true;
        }
        urgent |= own != 0 && rules.window() == 0 && cadence.isFull(frontier);
        if (now >= cadence.dueNanos(frontier, urgent)) {
            do {
                sendPacket(link, now);
            } while (cadence.takeTwin(now));
            cadence.sent(frontier, slackNanos(frontier, now), link, now);
            urgent = false;
        }
        return cadence.dueNanos(frontier, urgent);
    }

    private void sendPacket(Link link, long now) {
        if (spectatorDelay.appliesTo(entrant.member)) {
            // The rings may no longer have rows that are old enough, so they come from the archive, a block at a time.
            int released = spectatorDelay.releasedTick(now);
            if (released - firstUnsent() >= Spans.MOST_PACKED) {
                sentByStream = archive.send(entrant.member.stream, firstUnsent(), released);
            }
            backlog.sendNothing(link, log.allSeats(), now);
        } else if (lag() <= log.reach()) {
            backlog.send(link, log.allSeats(), now);
        } else {
            sendByStream();
            backlog.sendNothing(link, log.allSeats(), now);
        }
    }

    /** How long the member can go on with the cells before {@code frontier}. */
    private double slackNanos(int frontier, long now) {
        // In a host's own process packets cost nothing, and in lockstep each is needed.
        boolean rests = !entrant.member.local && rules.window() > 0 && entrant.isPresent();
        return rests ? clock.nanosAt(frontier + rules.window()) - now - Cadence.INTERVAL : 0;
    }

    void pack(Writer out) {
        out.varint(run).varint(start).varint(backlog.acknowledged()).varint(sentByStream);
    }

    static Feed unpack(Reader in, Entrant entrant, Sources sources) throws Malformed {
        var feed = new Feed(entrant, in.varint(), in.varint(), sources);
        feed.backlog.acknowledge(in.varint());
        feed.sentByStream = in.varint();
        return feed;
    }

    /** Sends, reliably, every archived row that the member may lack. */
    void sendByStream() {
        sentByStream = archive.send(entrant.member.stream, firstUnsent(), Integer.MAX_VALUE);
    }

    private void writeHeader(Writer out, int from) {
        boolean unheard = heardStint != entrant.stint;
        out.varint(run)
                .varint(8L * entrant.stint
                        + (unheard ? 4 : 0)
                        + (entrant.capture < 0 ? 0 : 2)
                        + (acknowledgesHash ? 1 : 0));
        if (unheard) {
            out.varint(entrant.seats);
        }
        if (entrant.capture >= 0) {
            out.varint(entrant.capture);
        }
        out.varint(clock.slip())
                .varint(from)
                .near(from, entrant.isPresent() ? sequencer.received(entrant.seats) : from);
        if (rules.late() == Late.FILL) {
            out.varint(sequencer.late(entrant.seats));
        }
        if (acknowledgesHash) {
            out.near(from, entrant.reported.tick);
            acknowledgesHash = false;
        }
    }
}
