package dev.evenstep.room;

import dev.evenstep.Rules;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.RedundantInputSender;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.ReplicationTag;
import dev.evenstep.replication.RelayedPartSource;
import dev.evenstep.time.IdleTimer;

/**
 * One member's turn at simulating an elected match: the rows that go to it, and the views and checkpoints that come back.
 *
 * <pre>
 * up   = | ReplicationTag | rows that it has | view? |
 * down = | ReplicationTag | start | ack | from | a span for each seat |
 * </pre>
 */
final class AuthorityLease {
    final Member member;
    final int number;
    final int term;
    final RelayedPartSource relay;
    final ChunkedTransfer chunks = new ChunkedTransfer();

    /** Runs while its game stands still although there are rows for it. */
    final IdleTimer idle = new IdleTimer();

    private final InputLog log;
    private final RedundantInputSender inputSender;
    private int start;
    private int checkpointTick;
    private long largestTransferBytes;

    /** With a {@code start} of -1 its rows start when it is first heard, so that loading a checkpoint leaves it no backlog. */
    AuthorityLease(Member member, int number, int term, Rules rules, InputLog log, int start) {
        this.member = member;
        this.number = number;
        this.term = term;
        this.log = log;
        this.start = start;
        relay = new RelayedPartSource(rules);
        inputSender = new RedundantInputSender(log, this::writeHeader);
        inputSender.restart(start);
    }

    /** Whether the rows that it needs are about to leave the log. */
    boolean isOutOfReach() {
        return start >= 0 && log.end() - inputSender.acknowledged() > log.reach() * 3 / 4;
    }

    /** The memory that it takes. Room for a checkpoint counts between checkpoints too, so that the next is never refused. */
    long heldBytes() {
        largestTransferBytes = Math.max(largestTransferBytes, MemoryMeter.footprint(chunks.expectedBytes()));
        return relay.heldBytes() + largestTransferBytes;
    }

    void checkpointed(int tick) {
        checkpointTick = tick;
    }

    /** How many ticks of play a failover would undo. */
    int unconfirmedTicks() {
        return relay.tick() - Math.max(start, checkpointTick);
    }

    /** Reads a packet after its number. Its view counts only if it is {@code watched}. */
    void receive(ByteReader in, boolean watched) throws MalformedException {
        if (start < 0) {
            start = log.end();
            inputSender.restart(start);
            idle.reset();
        }
        inputSender.acknowledge(in.varint(log.end()));
        if (watched && in.remaining() > 0) {
            int before = relay.tick();
            relay.read(in, log.end());
            if (relay.tick() > before || relay.tick() == log.end()) {
                idle.reset();
            }
        }
    }

    void send(long now) {
        if (start >= 0 && !isOutOfReach()) {
            inputSender.send(member.link, log.allSeats(), now);
        }
    }

    private void writeHeader(ByteWriter out, int from) {
        relay.acknowledge(out.varint(ReplicationTag.ofLease(number)).varint(start));
        out.varint(from);
    }
}
