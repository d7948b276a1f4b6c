package dev.evenstep.room;

import dev.evenstep.GameInfo;
import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.RedundantInputSender;
import dev.evenstep.input.SendScheduler;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.transport.DatagramLink;

/**
 * One run of one member: the datagrams that bring its input up and take the log down, from one starting state.
 *
 * <pre>
 * up   = | run | epoch and flag | confirmed | hash? | seats | from, near confirmed | a span for each of those seats |
 * down = | run | epoch and flags | seats? | capture? | slip | from | received, near from | late? | hashed? | spans |
 * </pre>
 */
final class InputChannel {
    /** What the channels of one match share. */
    record MatchContext(
            GameInfo game,
            Rules rules,
            InputSequencer sequencer,
            MatchClock clock,
            InputArchive archive,
            SpectatorDelay spectatorDelay) {}

    final int run;

    /** The tick of the state that the run began from. */
    final int start;

    private final MatchParticipant participant;
    private final Rules rules;
    private final InputSequencer sequencer;
    private final MatchClock clock;
    private final InputArchive archive;
    private final SpectatorDelay spectatorDelay;
    private final InputLog log;
    private final RedundantInputSender backlog;
    private final SendScheduler sendScheduler;
    private int sentByStream;
    private boolean urgent;
    private int echoedEpoch = -1;
    /** The hash that the latest packet brought; its tick is 0 if it had none. */
    final ChecksumVote hash = new ChecksumVote();

    /** The next packet tells the member which of its hashes came last. */
    boolean acknowledgesHash;

    InputChannel(MatchParticipant participant, int run, int start, MatchContext sources) {
        this.participant = participant;
        this.run = run;
        this.start = start;
        rules = sources.rules();
        sequencer = sources.sequencer();
        clock = sources.clock();
        archive = sources.archive();
        spectatorDelay = sources.spectatorDelay();
        log = sequencer.log();
        backlog = new RedundantInputSender(log, this::writeHeader);
        backlog.restart(start);
        sendScheduler = new SendScheduler(sources.game().tickRate(), rules.late());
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
    boolean receive(ByteReader in, int limit) throws MalformedException {
        int status = in.varint();
        int epoch = status / 2;
        int confirmed = in.varint(log.end());
        hash.set(status % 2 == 0 ? 0 : in.near(confirmed, confirmed), status % 2 == 0 ? 0 : in.i64(), null);
        int offering = in.varint();
        int from = in.near(confirmed, Math.max(limit, confirmed));
        echoedEpoch = Math.max(echoedEpoch, epoch);
        long progress = (long) sequencer.received(participant.seats) + backlog.acknowledged();
        backlog.acknowledge(confirmed);
        if (epoch != participant.epoch || !participant.isPresent()) {
            return epoch == participant.epoch && offering == participant.seats && offering != 0;
        } else if ((offering & ~participant.seats) != 0) {
            throw new MalformedException("input for another member's seat");
        } else if (from < sequencer.received(participant.seats) - 2 * log.reach()) {
            throw new MalformedException("input for a tick that is long past");
        }
        boolean inTime = sequencer.offer(in, offering, from, limit);
        if ((long) sequencer.received(participant.seats) + backlog.acknowledged() != progress) {
            participant.idle.reset();
        }
        if (!inTime) {
            throw new MalformedException("input for a tick that is too far ahead");
        }
        in.end();
        return false;
    }

    /** Sends a packet if one is due, given the seats that have {@code news}. Returns when to look again. */
    long send(int news, long now) {
        // A member counts its own cells at once, so only the others' move it on, unless it must wait for whole rows.
        int own = participant.isPresent() ? participant.seats : 0;
        boolean wholeRows = own == log.allSeats() || (rules.window() == 0 && rules.late() == Late.FILL);
        int frontier = wholeRows ? log.end() : log.end(log.allSeats() & ~own);
        DatagramLink link = participant.member.link;
        if (own != 0 && rules.window() > 0 && (news & ~own) != 0) {
            sendScheduler.news(link);
            urgent = true;
        }
        urgent |= own != 0 && rules.window() == 0 && sendScheduler.isFull(frontier);
        if (now >= sendScheduler.dueNanos(frontier, urgent)) {
            do {
                sendPacket(link, now);
            } while (sendScheduler.takeTwin(now));
            sendScheduler.sent(frontier, slackNanos(frontier, now), link, now);
            urgent = false;
        }
        return sendScheduler.dueNanos(frontier, urgent);
    }

    private void sendPacket(DatagramLink link, long now) {
        if (spectatorDelay.appliesTo(participant.member)) {
            // The rings may no longer have rows that are old enough, so they come from the archive, a block at a time.
            int released = spectatorDelay.releasedTick(now);
            if (released - firstUnsent() >= InputCodec.MAX_PACKED) {
                sentByStream = archive.send(participant.member.stream, firstUnsent(), released);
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
        boolean rests = !participant.member.local && rules.window() > 0 && participant.isPresent();
        return rests ? clock.nanosAt(frontier + rules.window()) - now - SendScheduler.INTERVAL : 0;
    }

    void pack(ByteWriter out) {
        out.varint(run).varint(start).varint(backlog.acknowledged()).varint(sentByStream);
    }

    static InputChannel unpack(ByteReader in, MatchParticipant participant, MatchContext sources)
            throws MalformedException {
        var feed = new InputChannel(participant, in.varint(), in.varint(), sources);
        feed.backlog.acknowledge(in.varint());
        feed.sentByStream = in.varint();
        return feed;
    }

    /** Sends, reliably, every archived row that the member may lack. */
    void sendByStream() {
        sentByStream = archive.send(participant.member.stream, firstUnsent(), Integer.MAX_VALUE);
    }

    private void writeHeader(ByteWriter out, int from) {
        boolean unheard = echoedEpoch != participant.epoch;
        out.varint(run)
                .varint(8L * participant.epoch
                        + (unheard ? 4 : 0)
                        + (participant.capture < 0 ? 0 : 2)
                        + (acknowledgesHash ? 1 : 0));
        if (unheard) {
            out.varint(participant.seats);
        }
        if (participant.capture >= 0) {
            out.varint(participant.capture);
        }
        out.varint(clock.slip())
                .varint(from)
                .near(from, participant.isPresent() ? sequencer.received(participant.seats) : from);
        if (rules.late() == Late.FILL) {
            out.varint(sequencer.late(participant.seats));
        }
        if (acknowledgesHash) {
            out.near(from, participant.reported.tick);
            acknowledgesHash = false;
        }
    }
}
