package dev.evenstep.testkit;

import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.MessageCodec;
import java.time.Duration;

/** Notes when one member last sent anything that only an authority sends: a view, a checkpoint, or a request for rows. */
final class Uplink {
    private Duration latest = Duration.ZERO;

    Uplink(Simulation<?> match, Player<?> player) {
        var forger = new Forger(player, Direction.UP);
        player.transport.up.tap(datagram -> {
            latest = isUnderAMandate(forger.open(datagram)) ? match.time() : latest;
            return datagram;
        });
        player.transport.onSent = message -> latest = isChunk(message) ? match.time() : latest;
    }

    Duration latest() {
        return latest;
    }

    static boolean isChunk(byte[] message) {
        try {
            return MessageCodec.decode(message) instanceof Chunk;
        } catch (MalformedException e) {
            throw new AssertionError(e);
        }
    }

    /** Skips the link's pong and response, to see whether the payload begins with an odd number. */
    private static boolean isUnderAMandate(byte[] plaintext) {
        var in = new ByteReader(plaintext);
        try {
            int flags = in.u8();
            if ((flags & 2) != 0) {
                in.u16();
                in.varlong(Long.MAX_VALUE);
                in.varlong(Long.MAX_VALUE);
            }
            if ((flags & 8) != 0) {
                in.i64();
            }
            return in.remaining() > 0 && in.varint() % 2 == 1;
        } catch (MalformedException e) {
            throw new AssertionError(e);
        }
    }
}
