package dev.evenstep.replication.election;

import dev.evenstep.InputFormat;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputLog;
import dev.evenstep.lobby.Member;
import dev.evenstep.protocol.Message.ActionsDropped;
import dev.evenstep.replication.ReplicatedParticipant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** The actions in an elected match's log that no checkpoint has yet. A failover passes over some, and their players are told of those. */
final class UnconfirmedActions {
    /** Seconds of every seat acting on every tick. A checkpoint that is so late has long been given up. */
    private static final int MAX_KEPT = 1 << 16;

    private static final int ENTRY_BYTES = 64 + InputFormat.MAX_BYTES;

    private record Entry(Member member, ActionsDropped actions) {}

    private final List<ReplicatedParticipant> participants;
    private final InputLog log;
    private final InputCell cell;
    private final Queue<Entry> entries = new ArrayDeque<>();

    UnconfirmedActions(List<ReplicatedParticipant> participants, InputLog log) {
        this.participants = participants;
        this.log = log;
        cell = log.newCell();
    }

    /** The log has been given the row of {@code tick}. */
    void add(int tick) {
        for (ReplicatedParticipant participant : participants) {
            for (int seat : participant.input().seats()) {
                // One that has gone away in this very row still has its cell there.
                boolean isItsCell = participant.input().isPresent()
                        || participant.member().seats().contains(seat);
                if (isItsCell && log.column(seat).get(tick, cell).hasMore()) {
                    entries.add(new Entry(participant.member(), new ActionsDropped(seat, tick, cell.toBytes())));
                }
            }
        }
        while (entries.size() > MAX_KEPT) {
            report(entries.remove());
        }
    }

    /** An authority that started on {@code startTick} has given a checkpoint of the ticks before {@code end}. */
    void settle(int startTick, int end) {
        while (!entries.isEmpty() && entries.element().actions.tick() < end) {
            Entry entry = entries.remove();
            if (entry.actions.tick() < startTick) {
                report(entry);
            }
        }
    }

    private void report(Entry entry) {
        // One that is out of the match is not told.
        if (participants.stream().anyMatch(participant -> participant.member() == entry.member)) {
            entry.member.send(entry.actions);
        }
    }

    long heldBytes() {
        return (long) entries.size() * ENTRY_BYTES;
    }
}
