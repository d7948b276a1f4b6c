package dev.evenstep.lobby;

import dev.evenstep.Bytes;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.DatagramHeader;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.transport.DatagramLink;
import dev.evenstep.transport.PacketCipher;
import dev.evenstep.transport.ResumableStream;
import dev.evenstep.transport.RttEstimator.Samples;
import java.util.function.LongSupplier;

/** Makes the room's end of each member's datagram link, with an id that no other link has, and fresh keys. */
public record LinkAllocator(RoomLobby lobby, LongSupplier random, PacketCipher.Factory ciphers) {

    /** Claims an id, and makes keys, for a new link to that member. */
    Welcome newLink(int memberId) {
        int id;
        do {
            id = randomId();
        } while (!claim(id));
        return new Welcome(memberId, id, newKey(), newKey());
    }

    /** Returns false if the id cannot be had. */
    private boolean claim(int linkId) {
        return lobby.roster().withLink(linkId) == null && lobby.environment().claimLink(linkId);
    }

    DatagramLink open(Welcome keys, boolean tunnelOnly, ResumableStream stream) {
        return tunnelOnly
                ? DatagramLink.tunnelOnly(true, keys.link(), stream, Samples.IGNORED)
                : DatagramLink.toMember(
                        keys, ciphers, stream, random, lobby.environment().datagramBuffers());
    }

    public int randomId() {
        return (int) (random.getAsLong() >>> (Long.SIZE - DatagramHeader.LINK_ID_BITS));
    }

    public Bytes newKey() {
        ByteWriter key = new ByteWriter().i64(random.getAsLong());
        return key.i64(random.getAsLong()).toBytes();
    }
}
