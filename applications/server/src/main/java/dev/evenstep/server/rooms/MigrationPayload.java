package dev.evenstep.server.rooms;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.MessageCodec;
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
    private static final int VERSION = 3;

    /** A bookmark is of no use without all that came before it. */
    static MigrationPayload of(ServedRoom room, RoomSnapshot snapshot, Bytes bookmark, Bytes replay) {
        RoomIdentity id = room.id();
        boolean entered = room.environment().occupancy().wasEntered();
        Map<Integer, MemberOrigin> guests = room.environment().occupancy().members();
        Bytes usable = replay.size() == 0 ? Bytes.EMPTY : bookmark;
        return new MigrationPayload(snapshot, id.secret(), id.moves(), id.creator(), entered, guests, usable, replay);
    }

    public byte[] toBytes() {
        ByteWriter out = new ByteWriter().varint(VERSION).bytes(roomSnapshot.toBytes());
        write(out.text(secret).varint(moves), creator).bool(entered).varint(guests.size());
        guests.forEach((id, guest) ->
                write(write(out.varint(id).bytes(guest.token()), guest.charged()), guest.latest()));
        return out.bytes(bookmark).bytes(replay).toArray();
    }

    /** Throws {@link IllegalArgumentException} for what it cannot read, as {@link #unpackInto} does. */
    static MigrationPayload of(byte[] bytes) {
        try {
            return ByteReader.whole(bytes, MigrationPayload::read);
        } catch (MalformedException e) {
            throw new IllegalArgumentException("It cannot read " + e.getMessage() + ".", e);
        }
    }

    private static MigrationPayload read(ByteReader in) throws MalformedException {
        if (in.varint() != VERSION) {
            throw new MalformedException("a room of another version");
        }
        RoomSnapshot room = RoomSnapshot.of(in.bytes());
        String secret = in.text(Limits.CREDENTIAL_CHARACTERS);
        return new MigrationPayload(
                room, secret, in.varint(), address(in), in.bool(), guests(in), in.bytes(), in.bytes());
    }

    void unpackInto(Room room) {
        try {
            room.unpack(roomSnapshot, ProcessClock.now());
        } catch (MalformedException e) {
            throw new IllegalArgumentException("It cannot read " + e.getMessage() + ".", e);
        }
    }

    private static Map<Integer, MemberOrigin> guests(ByteReader in) throws MalformedException {
        var guests = new HashMap<Integer, MemberOrigin>();
        for (int left = in.varint(Limits.MEMBERS); left > 0; left--) {
            guests.put(in.varint(), new MemberOrigin(in.bytes(MessageCodec.KEY_BYTES), address(in), address(in)));
        }
        return guests;
    }

    private static ByteWriter write(ByteWriter out, InetAddress address) {
        return out.text(NetUtil.toAddressString(address));
    }

    private static InetAddress address(ByteReader in) throws MalformedException {
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(in.text(Limits.IDENTITY_CHARACTERS));
        return Optional.ofNullable(address).orElseThrow(() -> new MalformedException("an address"));
    }
}
