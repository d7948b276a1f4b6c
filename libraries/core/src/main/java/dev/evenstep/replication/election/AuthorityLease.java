package dev.evenstep.replication.election;

import dev.evenstep.Bytes;
import dev.evenstep.input.CommandSender;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.RedundantInputSender;
import dev.evenstep.input.RedundantInputSender.HeaderWriter;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.MemoryAccount;
import dev.evenstep.match.MatchContext;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.MemberLeaseHeader;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.RoomLeaseHeader;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.transport.ResumableStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One member's turn at simulating an elected match, at the room. It sends a {@link RoomLeaseHeader} and the rows, and takes back a
 * {@link MemberLeaseHeader}, views and checkpoints. {@link ElectedSimulation} is the member's end.
 */
final class AuthorityLease {
    /** Its rows start when the member is first heard, so that loading a checkpoint leaves it no backlog. */
    static final int WHEN_FIRST_HEARD = -1;

    private final Member member;
    private final int number;
    private final int term;
    private final int tickLimit;
    private final InputLog log;
    private final RelayedPartSource parts;
    private final CommandSender commands;
    private final ChunkedTransfer chunks = new ChunkedTransfer();

    /** Runs while its game stands still although there are rows for it. */
    private final IdleTimer idle = new IdleTimer();

    /** Null until its rows start. */
    private @Nullable RedundantInputSender sender;

    private int startTick = Integer.MAX_VALUE;
    private int checkpointTick;
    private long acknowledgedMessages;
    private int turns;
    private long largestTransferBytes;

    AuthorityLease(Member member, MatchContext context, int term, int startTick) {
        this.member = member;
        number = context.runs().getAsInt();
        this.term = term;
        tickLimit = context.rules().tickLimit();
        log = context.log();
        parts = new RelayedPartSource(context.rules());
        commands = new CommandSender(log, log.commands().start());
        if (startTick != WHEN_FIRST_HEARD) {
            start(startTick);
        }
    }

    private RedundantInputSender start(int tick) {
        startTick = tick;
        checkpointTick = tick;
        idle.reset();
        HeaderWriter header = (out, first) ->
                new RoomLeaseHeader(tick, parts.acknowledge(), commands.required(), first).write(out, number);
        sender = new RedundantInputSender(log, tick, header);
        return sender;
    }

    Member member() {
        return member;
    }

    int number() {
        return number;
    }

    int term() {
        return term;
    }

    /** The member's game, as its latest view has it. */
    RelayedPartSource parts() {
        return parts;
    }

    /** The first tick that it simulates. */
    int startTick() {
        return startTick;
    }

    /** Until its game runs, taking in the state and the commands that it has been sent counts as progress, however slow. */
    long idleNanos(long now) {
        ResumableStream stream = member.stream();
        if (stream.acknowledged() != acknowledgedMessages
                && !stream.sharedTransfers().isEmpty()
                && parts.tick() < 0) {
            idle.reset();
        }
        acknowledgedMessages = stream.acknowledged();
        return idle.nanos(now);
    }

    /** Whether the rows that it needs are about to leave the log. */
    boolean isOutOfReach() {
        return sender != null && log.end() - sender.acknowledged() > log.reach() * 3 / 4;
    }

    /** The memory that it takes. Room for a checkpoint counts between checkpoints too, so that the next is never refused. */
    long heldBytes() {
        largestTransferBytes = Math.max(largestTransferBytes, MemoryAccount.footprint(chunks.expectedBytes()));
        return parts.heldBytes() + largestTransferBytes;
    }

    void checkpointed(int tick) {
        checkpointTick = Math.max(checkpointTick, tick);
    }

    /** How many ticks of play a failover would undo. */
    int unconfirmedTicks() {
        return parts.tick() - checkpointTick;
    }

    /** Reads a packet after its tag. Its view counts only if it is {@code watched}. */
    void receive(ByteReader in, boolean watched) throws MalformedException {
        // Its first tick applies the commands of those that it passes over, so it must have one to run.
        (sender == null ? start(Math.min(log.end(), tickLimit - 1)) : sender)
                .acknowledge(MemberLeaseHeader.read(in, log.end()).receivedTick());
        if (watched && in.remaining() > 0) {
            int before = parts.tick();
            parts.read(in, log.end());
            if (parts.tick() > before || parts.tick() == log.end()) {
                idle.reset();
            }
        }
    }

    /** Gives a view or a checkpoint once {@code chunk} completes it. Until then, each chunk counts as progress. */
    Optional<Bytes> receive(Chunk chunk) throws MalformedException {
        if (!chunk.isLast()) {
            idle.reset();
        }
        return chunks.add(chunk);
    }

    void send(long now) {
        commands.send(member.stream(), Integer.MAX_VALUE);
        // A guest also gets 30 views a second, and 75 packets in all at most.
        boolean isDue = member.isLocal() || ++turns % 3 != 0;
        if (sender != null && !isOutOfReach() && isDue) {
            sender.send(member.link(), now);
        }
    }
}
