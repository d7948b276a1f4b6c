package dev.evenstep.journal;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.protocol.ValueCodec;
import java.util.List;
import java.util.OptionalInt;

/**
 * What a {@link RoomRecord} keeps of one member.
 *
 * @param tokenDigest the SHA-256 of its seat token
 * @param processId by which its process names itself when it resumes
 * @param tunnelOnly it has no UDP, like a browser
 */
public record MemberRecord(
        int id,
        String name,
        String identity,
        Bytes tokenDigest,
        List<Bytes> banIds,
        List<String> seatNames,
        List<Integer> seats,
        OptionalInt chosenDelay,
        boolean ready,
        boolean cameWhileListed,
        int processId,
        boolean tunnelOnly) {
    private static final Codec<Bytes> DIGEST = Codec.bytes(32);

    static final Codec<MemberRecord> CODEC = Codec.record(f -> new MemberRecord(
            f.next(MemberRecord::id, Codec.VARINT),
            f.next(MemberRecord::name, ValueCodec.NAME),
            f.next(MemberRecord::identity, Codec.text(Limits.IDENTITY_CHARACTERS)),
            f.next(MemberRecord::tokenDigest, DIGEST),
            f.next(MemberRecord::banIds, DIGEST.list(Credentials.MAX_INSTALLATION_IDS + 2)),
            f.next(MemberRecord::seatNames, ValueCodec.NAMES),
            f.next(MemberRecord::seats, ValueCodec.SEATS),
            f.next(MemberRecord::chosenDelay, MessageCodec.DELAY),
            f.next(MemberRecord::ready, Codec.BOOL),
            f.next(MemberRecord::cameWhileListed, Codec.BOOL),
            f.next(MemberRecord::processId, Codec.VARINT),
            f.next(MemberRecord::tunnelOnly, Codec.BOOL)));
}
