package dev.evenstep.rollback.desync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.internal.Hex;
import dev.evenstep.internal.Sha256;
import java.util.Arrays;

/**
 * HMAC-SHA256 (RFC 2104), cut to 8 bytes, for the fields of a private state in a report. A plain hash would give a small value away
 * to anyone who tried them all. The key is the hash of the game's initial state, which the members have in common and a report does
 * not hold.
 */
final class PrivateFieldHasher {
    private final Sha256 sha256 = new Sha256();
    private final byte[] innerKey = new byte[Sha256.BLOCK_BYTES];
    private final byte[] outerKey = new byte[Sha256.BLOCK_BYTES];

    PrivateFieldHasher(Bytes initialState) {
        byte[] key = Arrays.copyOf(initialState.sha256().toArray(), Sha256.BLOCK_BYTES);
        for (int i = 0; i < key.length; i++) {
            innerKey[i] = (byte) (key[i] ^ 0x36);
            outerKey[i] = (byte) (key[i] ^ 0x5c);
        }
    }

    /** The hash as a report shows it. */
    String of(String text) {
        byte[] inner =
                sha256.update(innerKey).update(text.getBytes(UTF_8)).finish().array();
        return "hash " + Hex.of(sha256.update(outerKey).update(inner).finish().getLong(0));
    }
}
