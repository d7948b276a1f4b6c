package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.RoomCode;
import dev.evenstep.journal.JournalEntry;
import dev.evenstep.journal.JournalSection;
import dev.evenstep.journal.JournalWriter;
import dev.evenstep.journal.RoomRecord;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.lobby.JoinHandler;
import dev.evenstep.lobby.LinkAllocator;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.RoomLobby;
import dev.evenstep.match.Match;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.time.Nanos;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Writes all of a room to its journal, and recovers a new room from one. */
final class RoomJournal {
    /** A crashed room's clock may have run on for a little after its last entry, and the recovered one's must not be behind the members' rows. */
    private static final long CLOCK_MARGIN = 3 * Nanos.SECOND;

    /** Rows that nothing waits for are written at a multiple of this. A server so writes many rooms' together, at a fraction of the cost. */
    private static final long BATCH_INTERVAL = 125 * Nanos.MILLI;

    private final RoomCode code;
    private final RoomLobby lobby;
    private final JoinHandler joins;
    private final MatchRunner matches;
    private final BackupFence fence;
    private final JournalWriter journal;

    private Bytes writtenRecord = Bytes.EMPTY;
    private long batchAt = Nanos.NEVER;

    /** In a room that a guest has taken over, that guest's id. */
    private OptionalInt successor = OptionalInt.empty();

    /** Those of the record that it was recovered from. */
    private List<Integer> earlierVoters = List.of();

    RoomJournal(RoomCode code, RoomLobby lobby, JoinHandler joins, MatchRunner matches, BackupFence fence) {
        this.code = code;
        this.lobby = lobby;
        this.joins = joins;
        this.matches = matches;
        this.fence = fence;
        journal = lobby.journal();
        journal.setContents(this::write);
    }

    /** Stores an entry if one is due, and returns when to call this again. Both times are on the driver's clock, which all of its rooms share. */
    long flushIfDue(long driverNanos) {
        Match<?> match = matches.current();
        if (match == null || match.journal().isUrgent() || journal.needsFlush() || driverNanos >= batchAt) {
            batchAt = Nanos.NEVER;
            journal.flush();
        } else if (batchAt == Nanos.NEVER && match.journal().isBehind()) {
            batchAt = (driverNanos / BATCH_INTERVAL + 1) * BATCH_INTERVAL;
        }
        journal.pollConfirmations();
        return batchAt;
    }

    private void write(boolean whole) {
        lobby.setupBytes().writeTo(journal, whole);
        // First, since a game that fails to give its state changes the record.
        matches.writeJournal(whole);
        if (journal.takeRecordChanged() || whole) {
            Bytes record = RoomRecord.CODEC.encode(toRecord());
            if (whole || !record.equals(writtenRecord)) {
                fence.onRecord(voters());
                journal.add(JournalSection.Kind.RECORD, record);
            }
            writtenRecord = record;
        }
    }

    private RoomRecord toRecord() {

        return new RoomRecord(
                code,
                lobby.environment().inviteSecret(),
                lobby.game(),
                lobby.rules(),
                lobby.epoch(),
                lobby.memberRecords(),
                voters().stream().map(Member::id).toList(),
                fence.hasBackup(),
                journal.store().driverData(),
                Serializer.write(new ByteWriter(), this::serializeDetails).toBytes());
    }

    /** A former host counts again once it has come back as a guest. */
    private boolean isVoter(Member member) {
        boolean isHost = member.isLocal() || successor.equals(OptionalInt.of(member.id()));
        boolean isAlive = member.connection().hasReturned() || earlierVoters.contains(member.id());
        return member.isPlayer() && !isHost && isAlive && !member.link().isTunnelOnly();
    }

    /** See {@link RoomRecord#voters}. */
    List<Member> voters() {
        return lobby.members().stream().filter(this::isVoter).toList();
    }

    private void serializeDetails(Serializer io) throws MalformedException {
        joins.serialize(io);
        lobby.serialize(io);
        matches.serialize(io, journal.time());
    }

    JournalEntry handOver() {
        Match<?> match = matches.current();
        if (match != null && match.isGatheringReports()) {
            // It still lacks what the crash cost, so the next room must ask for that too.
            return journal.handOver(Optional.empty());
        }
        return journal.handOver(Optional.of(io -> {
            var streams = new LinkedHashMap<Integer, Bytes>();
            lobby.members()
                    .forEach(member ->
                            member.connection().keepStream().ifPresent(stream -> streams.put(member.id(), stream)));
            io.entries(streams, Codec.BYTES);
        }));
    }

    /** What the clock of a room that is recovered from {@code stored} reads at first. */
    static long startTime(StoredRoom stored) {
        return stored.nanos() + (stored.wasHandedOver() ? 0 : CLOCK_MARGIN);
    }

    /** {@code host} is the id of the member in whose process the room now is, if there is one. */
    void recover(StoredRoom stored, OptionalInt host, LinkAllocator links) throws MalformedException {
        successor = host;
        earlierVoters = stored.record().voters();
        var streams = new HashMap<Integer, Bytes>();
        if (stored.wasHandedOver()) {
            stored.latest(JournalSection.Kind.STREAMS).read(io -> io.entries(streams, Codec.BYTES));
        }
        Serializer.read(stored.record().details(), io -> {
            joins.serialize(io);
            lobby.serialize(io);
            lobby.recover(stored, streams, links);
            matches.recover(io, stored, startTime(stored));
        });
    }
}
