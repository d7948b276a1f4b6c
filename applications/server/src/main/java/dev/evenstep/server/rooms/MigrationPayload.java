package dev.evenstep.server.rooms;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.room.Room;
import dev.evenstep.room.RoomSnapshot;
import dev.evenstep.server.rooms.RoomOccupancy.MemberOrigin;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A room on its way to another node: its snapshot, and what a server itself keeps about it.
 *
 * @param secret what its invites have after their {@code #}
 * @param moves how often it has moved before
 * @param guests by their members' ids
 * @param bookmark where the recording of its match stands; empty if there is none
 * @param replay that recording so far
 */
public record MigrationPayload(
        RoomSnapshot roomSnapshot,
        String secret,
        int moves,
        InetAddress creator,
        boolean entered,
        Map<Integer, MemberOrigin> guests,
        Bytes bookmark,
        Bytes replay) {
    private static final Codec<InetAddress> ADDRESS =
            Codec.text(Limits.IDENTITY_CHARACTERS).map(MigrationPayload::address, NetUtil::toAddressString);
    private static final Codec<MemberOrigin> ORIGIN = Codec.record(f -> new MemberOrigin(
            f.next(MemberOrigin::token, Codec.BYTES),
            f.next(MemberOrigin::charged, ADDRESS),
            f.next(MemberOrigin::latest, ADDRESS)));
    private static final Codec<MigrationPayload> CODEC = Codec.record(MigrationPayload::fields);

    /** A bookmark is of no use without all that came before it. */
    static MigrationPayload of(ServedRoom room, RoomSnapshot snapshot, Bytes bookmark, Bytes replay) {
        RoomIdentity id = room.id();
        boolean entered = room.environment().occupancy().wasEntered();
        Map<Integer, MemberOrigin> guests = room.environment().occupancy().members();
        Bytes usable = replay.size() == 0 ? Bytes.EMPTY : bookmark;
        return new MigrationPayload(snapshot, id.secret(), id.moves(), id.creator(), entered, guests, usable, replay);
    }

    public byte[] toBytes() {
        return CODEC.encode(this).toArray();
    }

    /** Throws {@link IllegalArgumentException} for what it cannot read, as {@link #unpackInto} does. */
    static MigrationPayload of(byte[] bytes) {
        try {
            return ByteReader.whole(bytes, CODEC.reader());
        } catch (MalformedException e) {
            throw new IllegalArgumentException("It cannot read " + e.getMessage() + ".", e);
        }
    }

    private static MigrationPayload fields(Codec.Fields<MigrationPayload> f) throws MalformedException {
        if (f.io().number(RoomSnapshot.VERSION) != RoomSnapshot.VERSION) {
            throw new MalformedException("a room of another version");
        }
        var guests = new HashMap<>(
                f.written() == null
                        ? Map.<Integer, MemberOrigin>of()
                        : f.written().guests());
        f.io().entries(guests, ORIGIN);
        return new MigrationPayload(
                f.next(MigrationPayload::roomSnapshot, RoomSnapshot.CODEC),
                f.next(MigrationPayload::secret, Codec.text(Limits.CREDENTIAL_CHARACTERS)),
                f.next(MigrationPayload::moves, Codec.VARINT),
                f.next(MigrationPayload::creator, ADDRESS),
                f.next(MigrationPayload::entered, Codec.BOOL),
                guests,
                f.next(MigrationPayload::bookmark, Codec.BYTES),
                f.next(MigrationPayload::replay, Codec.BYTES));
    }

    void unpackInto(Room room) {
        try {
            room.unpack(roomSnapshot, ProcessClock.now());
        } catch (MalformedException e) {
            throw new IllegalArgumentException("It cannot read " + e.getMessage() + ".", e);
        }
    }

    private static InetAddress address(String text) {
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(text);
        return Optional.ofNullable(address).orElseThrow(() -> new IllegalArgumentException("an address"));
    }
}
