package dev.evenstep.net.trust;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Locale;
import org.bouncycastle.util.encoders.Base32;

/** The long secret in a room's invites: 80 random bits in base32. That is beyond guessing over a network, and leaves an invite short enough for a row of 80 columns. */
public final class RoomSecret {
    private static final int LENGTH = 16;
    private static final int BYTES = 10;

    private RoomSecret() {}

    public static String random(SecureRandom random) {
        var bytes = new byte[BYTES];
        random.nextBytes(bytes);
        return Base32.toBase32String(bytes);
    }

    /** Gives the canonical, upper-case form, or throws {@link IllegalArgumentException}. */
    public static String parse(String text) {
        if (!text.matches("[A-Za-z2-7]{" + LENGTH + "}")) {
            throw new IllegalArgumentException("The invite's end is cut off or mistyped: after its dash come " + LENGTH
                    + " letters or digits. Copy all of it.");
        }
        return text.toUpperCase(Locale.ROOT);
    }

    /** It takes the same time wherever they differ. */
    public static boolean matches(String given, String secret) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8));
    }
}
