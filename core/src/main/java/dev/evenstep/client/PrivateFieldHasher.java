package dev.evenstep.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * HMAC-SHA256, cut to 8 bytes, for the fields of a private state in a report. A plain hash would give a small value away
 * to anyone who tried them all. The key is made from the game's initial state, which the members have in common and a
 * report does not hold.
 */
final class PrivateFieldHasher {
    private static final String ALGORITHM = "HmacSHA256";

    private final Mac mac;

    PrivateFieldHasher(Bytes initialState) {
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(MessageDigest.getInstance("SHA-256").digest(initialState.toArray()), ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has " + ALGORITHM + ".", e);
        }
    }

    /** The hash as a report shows it. */
    String of(String text) {
        return "hash " + HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)), 0, Long.BYTES);
    }
}
