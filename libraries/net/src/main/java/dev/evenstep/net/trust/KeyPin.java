package dev.evenstep.net.trust;

import dev.evenstep.Bytes;
import dev.evenstep.Text;
import java.security.PublicKey;
import java.util.Locale;
import org.bouncycastle.util.encoders.Base32;

/** Names a host's key: the first 16 bytes of the SHA-256 of its SubjectPublicKeyInfo, in unpadded base32. */
public final class KeyPin {
    private static final int BYTES = 16;
    private static final int LENGTH = 26;

    private KeyPin() {}

    public static String of(PublicKey key) {
        return Base32.toBase32String(Bytes.of(key.getEncoded()).sha256().toArray(), 0, BYTES)
                .substring(0, LENGTH);
    }

    /** Gives the canonical, upper-case form, or throws {@link IllegalArgumentException}. */
    public static String parse(String text) {
        if (!text.matches("[A-Za-z2-7]*") || text.length() > LENGTH) {
            throw new IllegalArgumentException("'" + Text.clean(text, 40) + "' is not a pin. A pin has " + LENGTH
                    + " letters or digits from 2 to 7.");
        } else if (text.length() < LENGTH) {
            throw new IllegalArgumentException("The pin is cut off: it has " + text.length() + " of its " + LENGTH
                    + " characters. Copy all of it.");
        }
        return text.toUpperCase(Locale.ROOT);
    }
}
