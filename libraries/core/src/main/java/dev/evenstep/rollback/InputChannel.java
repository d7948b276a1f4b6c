package dev.evenstep.rollback;

import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.input.CommandSender;
import dev.evenstep.input.InputArchive;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.MemberInputBuffer;
import dev.evenstep.input.RedundantInputSender;
import dev.evenstep.input.SendScheduler;
import dev.evenstep.match.MatchContext;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.MemberInputHeader;
import dev.evenstep.protocol.RoomInputHeader;
import dev.evenstep.rollback.desync.ChecksumVoting;
import dev.evenstep.transport.DatagramLink;
import java.util.List;

/**
 * The room's end of one member's packets of lockstep and rollback, for one run. It reads a {@link MemberInputHeader} and that
 * member's input, and sends a {@link RoomInputHeader} and the log. {@link InputExchange} is the member's end.
 */
public final class InputChannel {
    private final InputSyncParticipant participant;
    private final MemberInputBuffer input;
    private final MatchContext context;
    private final Rules rules;
    private final InputLog log;
    private final InputArchive archive;
    private final int run;
    private final int startTick;
    private final RedundantInputSender sender;
    private final CommandSender commands;
    private final SendScheduler scheduler;
    private final MemberInputHeader incoming = new MemberInputHeader();
    private final RoomInputHeader outgoing;

    /** The columns that the member waits for, and the seats of its own that they leave out. */
    private InputLog awaited;

    private List<Integer> ownSeats = List.of();
    private int unpredictedCellsSeen;
    private int sentByStream;
    private boolean urgent;
    private boolean quiet;
    private boolean owesChecksumAck;

    InputChannel(InputSyncParticipant participant, MatchContext context, InputArchive archive, int run, int startTick) {
        this.participant = participant;
        this.context = context;
        this.archive = archive;
        this.run = run;
        this.startTick = startTick;
        input = participant.input();
        rules = context.rules();
        log = context.log();
        awaited = log;
        sender = new RedundantInputSender(log, startTick, this::writeHeader);
        commands = new CommandSender(log, log.commands().firstFrom(startTick));
        scheduler = new SendScheduler(context.tickRate(), rules.late());
        outgoing = new RoomInputHeader(rules.late());
    }

    int run() {
        return run;
    }

    /** The tick of the state that the run began from. */
    public int startTick() {
        return startTick;
    }

    public boolean hasRowsBefore(int tick) {
        return sender.acknowledged() >= tick;
    }

    /** Whether the member lacks at most two seconds or so of confirmed rows. */
    public boolean isCaughtUp() {
        return hasRowsBefore(log.end() - log.reach() / 2);
    }

    /** Whether it needs rows that the room no longer has. */
    boolean isOutOfReach() {
        return firstUnsent() < archive.start();
    }

    /** The first row that the member has neither acknowledged nor been sent reliably. */
    private int firstUnsent() {
        return Math.max(sender.acknowledged(), sentByStream);
    }

    /** Reads a packet, unless it is of another run. */
    void receive(ByteReader in, ChecksumVoting voting, long now) throws MalformedException {
        if (!incoming.read(in, run, log.end())) {
            return;
        }
        if (incoming.confirmedTick > sender.acknowledged()) {
            input.resetIdleTimer(incoming.epoch);
        }
        sender.acknowledge(incoming.confirmedTick);
        boolean mayReturn = input.receive(incoming.epoch, incoming.firstTick, in, now);
        if (mayReturn && incoming.wantsSeats && isCaughtUp() && !participant.hasStopped()) {
            participant.takeSeats(now);
        }
        if (incoming.hasChecksum && incoming.checksumTick > 0) {
            acknowledgeChecksum();
            if (incoming.checksumTick > participant.latestVote().tick() && !participant.hasStopped()) {
                voting.vote(participant, incoming.checksumTick, incoming.checksum, null, now);
            }
        }
    }

    /** See {@link MemberInputHeader#quiet}. */
    boolean isQuiet() {
        return incoming.quiet;
    }

    /** The next packet tells the member which of its checksums came last. */
    void acknowledgeChecksum() {
        owesChecksumAck = true;
    }

    /** Sends any new commands of the ticks before {@code commandsEnd}, and a packet if one is due. Returns when to look again. {@code allQuiet} is whether every player {@link #isQuiet}. */
    long sendIfDue(boolean allQuiet, int commandsEnd, long now) {
        if (!context.isDelayed(participant.member())) {
            commands.send(participant.member().stream(), commandsEnd);
        }
        // One that is catching up, or has yet to hear of its seats, has much to be told.
        boolean quietNow = allQuiet && (isQuiet() || !participant.isPlayer());
        DatagramLink link = participant.member().link();
        int frontier = awaitedColumns().end();
        int unpredicted = context.sequencer().unpredictedCellsOfOthers(input);
        if (input.isPresent() && rules.window() > 0 && unpredicted != unpredictedCellsSeen) {
            scheduler.onUnpredictedInput(link);
            urgent = true;
        }
        unpredictedCellsSeen = unpredicted;
        boolean lockstep = input.isPresent() && rules.window() == 0;
        urgent |= quietNow
                ? scheduler.hasQuietBurst(frontier)
                : quiet || (lockstep && scheduler.hasFullInterval(frontier));
        quiet = quietNow;
        if (now >= scheduler.dueNanos(frontier, urgent)) {
            do {
                int datagrams = sendPacket(link, now);
                scheduler.count(participant.member().isLocal() ? 0 : datagrams, now);
            } while (scheduler.takeDuplicate(now));
            double gap = quiet ? SendScheduler.QUIET_GAP : scheduler.affordableGap(slackNanos(frontier, now), link);
            scheduler.sent(frontier, gap, link, now);
            urgent = false;
        }
        return scheduler.dueNanos(frontier, urgent);
    }

    /** A member counts its own cells at once, so only the others' move it on, unless it must wait for whole rows. */
    private InputLog awaitedColumns() {
        boolean awaitsOwnSeats = rules.window() == 0 && rules.late() == Late.FILL;
        if (!input.isPresent() || input.seats().size() == log.seats() || awaitsOwnSeats) {
            return log;
        } else if (!ownSeats.equals(input.seats())) {
            ownSeats = input.seats();
            awaited = log.without(ownSeats);
        }
        return awaited;
    }

    /** Returns how many datagrams it took. */
    private int sendPacket(DatagramLink link, long now) {
        if (context.isDelayed(participant.member())) {
            // The rings may no longer have rows that are old enough, so they come from the archive, a block at a time.
            int released = context.releasedTick(now);
            if (released - firstUnsent() >= InputCodec.MAX_PACKED) {
                sendByStream(released);
            }
        } else if (hasRowsBefore(log.end() - log.reach())) {
            return sender.send(link, now);
        } else {
            sendByStream(Integer.MAX_VALUE);
        }
        sender.sendHeaderOnly(link, now);
        return 1;
    }

    /** How long the member can go on with the cells before {@code frontier}. */
    private double slackNanos(int frontier, long now) {
        // In a host's own process packets cost nothing, and in lockstep each is needed.
        boolean hasSlack = !participant.member().isLocal() && rules.window() > 0 && input.isPresent();
        return hasSlack ? context.clock().nanosAt(frontier + rules.window()) - now - SendScheduler.INTERVAL : 0;
    }

    /** Sends, reliably, every archived row before {@code limit} that the member may lack. */
    void sendByStream(int limit) {
        commands.send(participant.member().stream(), limit);
        sentByStream = archive.send(participant.member().stream(), firstUnsent(), limit);
    }

    private void writeHeader(ByteWriter out, int firstTick) {
        input.acknowledge(outgoing, firstTick);
        outgoing.captureTick = participant.captureTick();
        outgoing.firstTick = firstTick;
        outgoing.requiredCommands = commands.required();
        outgoing.checksumAckTick = owesChecksumAck ? participant.latestVote().tick() : RoomInputHeader.ABSENT;
        outgoing.write(out, run);
        owesChecksumAck = false;
    }
}
