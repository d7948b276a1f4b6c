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
import dev.evenstep.protocol.MemberInputHeader;
import dev.evenstep.protocol.PresenceEpoch;
import dev.evenstep.protocol.RoomInputHeader;
import dev.evenstep.transport.DatagramLink;

/**
 * The room's end of one member's input packets, for one run. It reads a {@link MemberInputHeader} and that member's input, and
 * sends a {@link RoomInputHeader} and the log.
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
    private final RedundantInputSender inputSender;
    private final SendScheduler sendScheduler;
    private int sentByStream;
    private boolean urgent;
    private int echoedEpoch = PresenceEpoch.UNKNOWN;
    private final MemberInputHeader incoming = new MemberInputHeader();
    private final RoomInputHeader outgoing;

    private boolean owesChecksumAck;

    /** What a packet may bring besides input. */
    interface Listener {
        /** The member is away, and asks for its seats back. */
        void onReturnRequest(MatchParticipant participant, InputChannel channel, long now);

        void onChecksum(MatchParticipant participant, int tick, long checksum, long now) throws MalformedException;
    }

    InputChannel(MatchParticipant participant, int run, int start, MatchContext matchContext) {
        this.participant = participant;
        this.run = run;
        this.start = start;
        rules = matchContext.rules();
        sequencer = matchContext.sequencer();
        clock = matchContext.clock();
        archive = matchContext.archive();
        spectatorDelay = matchContext.spectatorDelay();
        log = sequencer.log();
        inputSender = new RedundantInputSender(log, this::writeHeader);
        inputSender.restart(start);
        outgoing = new RoomInputHeader(rules.late());
        sendScheduler = new SendScheduler(matchContext.game().tickRate(), rules.late());
    }

    boolean hasRowsBefore(int tick) {
        return inputSender.acknowledged() >= tick;
    }

    /** How many confirmed rows the member lacks. */
    int lag() {
        return log.end() - inputSender.acknowledged();
    }

    /** Whether it needs rows that the room no longer has. */
    boolean isOutOfReach() {
        return firstUnsent() < archive.start();
    }

    /** The first row that the member has neither acknowledged nor been sent reliably. */
    private int firstUnsent() {
        return Math.max(inputSender.acknowledged(), sentByStream);
    }

    /** Reads a packet, unless it is of another run. Input for {@code limit} or later is refused. */
    void receive(ByteReader in, int limit, Listener listener, long now) throws MalformedException {
        if (!incoming.read(in, run, log.end(), limit)) {
            return;
        }
        echoedEpoch = Math.max(echoedEpoch, incoming.epoch);
        long before = progress();
        inputSender.acknowledge(incoming.confirmedTick);
        if (incoming.epoch == participant.epoch) {
            if (participant.isPresent()) {
                readInput(in, limit, before);
            } else if (incoming.seats == participant.seats && incoming.seats != 0) {
                listener.onReturnRequest(participant, this, now);
            }
        }
        if (incoming.hasChecksum && incoming.checksumTick > 0) {
            listener.onChecksum(participant, incoming.checksumTick, incoming.checksum, now);
            acknowledgeChecksum();
        }
    }

    /** The next packet tells the member which of its checksums came last. */
    void acknowledgeChecksum() {
        owesChecksumAck = true;
    }

    private void readInput(ByteReader in, int limit, long progressBefore) throws MalformedException {
        if ((incoming.seats & ~participant.seats) != 0) {
            throw new MalformedException("input for another member's seat");
        } else if (incoming.firstTick < sequencer.received(participant.seats) - 2 * log.reach()) {
            throw new MalformedException("input for a tick that is long past");
        }
        boolean inTime = sequencer.offer(in, incoming.seats, incoming.firstTick, limit);
        if (progress() != progressBefore) {
            participant.idle.reset();
        }
        if (!inTime) {
            throw new MalformedException("input for a tick that is too far ahead");
        }
        in.end();
    }

    /** Grows whenever the member gives new input or acknowledges new rows. */
    private long progress() {
        return (long) sequencer.received(participant.seats) + inputSender.acknowledged();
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
            inputSender.sendNothing(link, log.allSeats(), now);
        } else if (lag() <= log.reach()) {
            inputSender.send(link, log.allSeats(), now);
        } else {
            sendByStream();
            inputSender.sendNothing(link, log.allSeats(), now);
        }
    }

    /** How long the member can go on with the cells before {@code frontier}. */
    private double slackNanos(int frontier, long now) {
        // In a host's own process packets cost nothing, and in lockstep each is needed.
        boolean rests = !participant.member.local && rules.window() > 0 && participant.isPresent();
        return rests ? clock.nanosAt(frontier + rules.window()) - now - SendScheduler.INTERVAL : 0;
    }

    void pack(ByteWriter out) {
        out.varint(run).varint(start).varint(inputSender.acknowledged()).varint(sentByStream);
    }

    static InputChannel unpack(ByteReader in, MatchParticipant participant, MatchContext matchContext)
            throws MalformedException {
        var channel = new InputChannel(participant, in.varint(), in.varint(), matchContext);
        channel.inputSender.acknowledge(in.varint());
        channel.sentByStream = in.varint();
        return channel;
    }

    /** Sends, reliably, every archived row that the member may lack. */
    void sendByStream() {
        sentByStream = archive.send(participant.member.stream, firstUnsent(), Integer.MAX_VALUE);
    }

    private void writeHeader(ByteWriter out, int from) {
        outgoing.epoch = participant.epoch;
        outgoing.seats = echoedEpoch == participant.epoch ? RoomInputHeader.ABSENT : participant.seats;
        outgoing.captureTick = participant.capture < 0 ? RoomInputHeader.ABSENT : participant.capture;
        outgoing.slipTicks = clock.slip();
        outgoing.firstTick = from;
        outgoing.receivedTick = participant.isPresent() ? sequencer.received(participant.seats) : from;
        outgoing.lateInputs = rules.late() == Late.FILL ? sequencer.late(participant.seats) : 0;
        outgoing.checksumAckTick = owesChecksumAck ? participant.reported.tick : RoomInputHeader.ABSENT;
        outgoing.write(out, run);
        owesChecksumAck = false;
    }
}
