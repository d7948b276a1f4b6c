package dev.evenstep.server;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.room.RoomSnapshot;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A room on its way to another node: its snapshot, and what a server itself keeps about it.
 *
 * @param secret what its invites have after their {@code #}
 * @param moves how often it has moved before
 * @param guests by their members' ids
 * @param bookmark where the recording of its match stands; empty if there is none
 * @param replay that recording so far
 */
record MigrationPayload(
        RoomSnapshot roomSnapshot,
        String secret,
        int moves,
        InetAddress creator,
        boolean entered,
        Map<Integer, RoomQuotaUsage.MemberOrigin> guests,
        Bytes bookmark,
        Bytes replay) {
    private static final int VERSION = 2;
    private static final int ADDRESS_BYTES = 16;

    /** A bookmark is of no use without all that came before it. */
    MigrationPayload withReplay(Bytes recorded) {
        return new MigrationPayload(
                roomSnapshot,
                secret,
                moves,
                creator,
                entered,
                guests,
                recorded.size() == 0 ? recorded : bookmark,
                recorded);
    }

    byte[] toBytes() {
        ByteWriter out = new ByteWriter()
                .varint(VERSION)
                .bytes(roomSnapshot.toBytes())
                .text(secret)
                .varint(moves);
        return out.bytes(bytes(creator))
                .bool(entered)
                .list(
                        List.copyOf(guests.entrySet()),
                        (to, guest) -> to.varint(guest.getKey())
                                .bytes(guest.getValue().token())
                                .bytes(bytes(guest.getValue().charged()))
                                .bytes(bytes(guest.getValue().latest())))
                .bytes(bookmark)
                .bytes(replay)
                .toArray();
    }

    static MigrationPayload of(byte[] bytes) throws MalformedException {
        return ByteReader.whole(bytes, in -> {
            if (in.varint() != VERSION) {
                throw new MalformedException("a room of another version");
            }
            return new MigrationPayload(
                    RoomSnapshot.of(in.bytes(Integer.MAX_VALUE)),
                    in.text(Limits.CREDENTIAL_CHARACTERS),
                    in.varint(),
                    address(in),
                    in.bool(),
                    in.list(Limits.MEMBERS, MigrationPayload::guest).stream()
                            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (one, other) -> one)),
                    in.bytes(Integer.MAX_VALUE),
                    in.bytes(Integer.MAX_VALUE));
        });
    }

    private static Map.Entry<Integer, RoomQuotaUsage.MemberOrigin> guest(ByteReader in) throws MalformedException {
        return Map.entry(
                in.varint(),
                new RoomQuotaUsage.MemberOrigin(in.bytes(MessageCodec.KEY_BYTES), address(in), address(in)));
    }

    private static Bytes bytes(InetAddress address) {
        return Bytes.of(address.getAddress());
    }

    private static InetAddress address(ByteReader in) throws MalformedException {
        try {
            return InetAddress.getByAddress(in.bytes(ADDRESS_BYTES).toArray());
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("an address of a wrong length", e);
        }
    }
}
