package dev.evenstep.replication.election;

import dev.evenstep.InputFormat;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputLog;
import dev.evenstep.match.MatchJournal;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.ActionsDropped;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.replication.ReplicatedParticipant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** The actions in an elected match's log that no checkpoint has yet. A failover passes over some, and their players are told of those. */
final class UnconfirmedActions {
    /** Seconds of every seat acting on every tick. A checkpoint that is so late has long been given up. */
    private static final int MAX_KEPT = 1 << 16;

    private static final int ENTRY_BYTES = 64 + InputFormat.MAX_BYTES;

    private record Entry(int member, ActionsDropped actions) {
        static final Codec<Entry> CODEC = Codec.record(f ->
                new Entry(f.next(Entry::member, Codec.VARINT), f.next(Entry::actions, MessageCodec.ACTIONS_DROPPED)));
    }

    /** Actions that were passed over, and the write of the journal that stores that. */
    private record Dropped(Entry entry, long write) {}

    private final List<ReplicatedParticipant> participants;
    private final MatchJournal journal;
    private final InputLog log;
    private final InputCell cell;
    private final Queue<Entry> entries = new ArrayDeque<>();

    /** A player is told only once a recovered room could no longer apply them. */
    private final Queue<Dropped> untold = new ArrayDeque<>();

    UnconfirmedActions(List<ReplicatedParticipant> participants, InputLog log, MatchJournal journal) {
        this.journal = journal;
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
                    entries.add(new Entry(participant.member().id(), new ActionsDropped(seat, tick, cell.toBytes())));
                }
            }
        }
        while (entries.size() > MAX_KEPT) {
            drop(entries.remove());
        }
    }

    /** An authority that started on {@code startTick} has given a checkpoint of the ticks before {@code end}. */
    void settle(int startTick, int end) {
        while (!entries.isEmpty() && entries.element().actions.tick() < end) {
            Entry entry = entries.remove();
            if (entry.actions.tick() < startTick) {
                drop(entry);
            }
        }
    }

    private void drop(Entry entry) {
        untold.add(new Dropped(entry, journal.requestWrite()));
    }

    /** Tells players of the drops that are stored, or at the match's end of all, since that is stored as it is told. */
    void tellPlayers(boolean isOver) {
        untold.removeIf(each -> (isOver || journal.isStored(each.write)) && tell(each.entry));
    }

    /** Returns false if its player has yet to return to a recovered room. One that is out of the match is not told. */
    private boolean tell(Entry entry) {
        for (ReplicatedParticipant participant : participants) {
            if (participant.member().id() == entry.member) {
                if (participant.isRecovering()) {
                    return false;
                }
                participant.member().send(entry.actions);
            }
        }
        return true;
    }

    long heldBytes() {
        return (long) (entries.size() + untold.size()) * ENTRY_BYTES;
    }

    void serialize(Serializer io) throws MalformedException {
        io.elements(entries, Entry.CODEC);
        List<Entry> stored = io.value(untold.stream().map(Dropped::entry).toList(), Entry.CODEC.list(2 * MAX_KEPT));
        if (io.isReading()) {
            stored.forEach(this::drop);
        }
    }
}
