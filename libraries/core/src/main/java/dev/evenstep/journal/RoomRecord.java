package dev.evenstep.journal;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.ValueCodec;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * The small part of a room that is stored again whenever it changes: what it is, and who is in it.
 *
 * @param epoch how often the room has been recovered. A member never returns to a lower one
 * @param voters the ids of the players who outlast the room's process and can dial a backup. A majority of them must come to that before it takes over
 * @param hasBackup whether members may have been told of a backup, which may then have taken over
 * @param driverData see {@link JournalStore#driverData}
 * @param details the rest of the lobby, and the lifecycle of any match
 */
public record RoomRecord(
        RoomCode code,
        String inviteSecret,
        GameInfo game,
        Rules rules,
        int epoch,
        List<MemberRecord> members,
        List<Integer> voters,
        boolean hasBackup,
        Bytes driverData,
        Bytes details) {

    private static final int MAX_EPOCH = 1 << 30;

    public static final Codec<RoomRecord> CODEC = Codec.record(f -> new RoomRecord(
            f.next(RoomRecord::code, ValueCodec.CODE),
            f.next(RoomRecord::inviteSecret, Codec.text(64)),
            f.next(RoomRecord::game, ValueCodec.GAME),
            f.next(RoomRecord::rules, ValueCodec.RULES),
            f.next(RoomRecord::epoch, Codec.varint(MAX_EPOCH)),
            f.next(RoomRecord::members, MemberRecord.CODEC.list(Limits.MEMBERS)),
            f.next(RoomRecord::voters, Codec.VARINT.list(Limits.MEMBERS)),
            f.next(RoomRecord::hasBackup, Codec.BOOL),
            f.next(RoomRecord::driverData, Codec.BYTES),
            f.next(RoomRecord::details, Codec.BYTES)));

    public Optional<MemberRecord> memberWith(Bytes token) {
        Bytes digest = token.sha256();
        return members.stream()
                .filter(member -> member.tokenDigest().equals(digest))
                .findFirst();
    }

    /** Whether the members that {@code hasCome} names by their ids are a majority of the voters, or there are no voters. */
    public boolean isQuorum(IntPredicate hasCome) {
        return voters.isEmpty() || 2 * voters.stream().filter(hasCome::test).count() > voters.size();
    }
}
