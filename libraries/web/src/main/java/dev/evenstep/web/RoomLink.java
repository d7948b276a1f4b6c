package dev.evenstep.web;

import dev.evenstep.RoomCode;
import dev.evenstep.Text;
import java.util.Locale;

/**
 * What a link says of a room, after its {@code #}: {@code CODE-SECRET}.
 *
 * @param secret shows that the code is no guess; empty for a code that was typed
 */
public record RoomLink(RoomCode code, String secret) {
    private static final int SECRET_LENGTH = 16;

    /** Throws {@link IllegalArgumentException} for a secret that is not valid. */
    public RoomLink {
        secret = secret.toUpperCase(Locale.ROOT);
        boolean isBase32 = secret.chars().allMatch(c -> (c >= 'A' && c <= 'Z') || (c >= '2' && c <= '7'));
        if (!secret.isEmpty() && (secret.length() != SECRET_LENGTH || !isBase32)) {
            throw new IllegalArgumentException(
                    "The link's end is cut off or mistyped. Copy all of it, or type the room's code alone.");
        }
    }

    /**
     * Reads a code, a link, the part of one from its {@code #} on, or an {@code evenstep://} invite, in any letter case and with any spaces.
     *
     * @throws IllegalArgumentException with one line that names the cause
     */
    public static RoomLink parse(String text) {
        String bare = Text.clean(text, 1000).replace(" ", "").replace("%20", "");
        // A link is often pasted with the end of its sentence.
        while (!bare.isEmpty() && ".,;:!?)\"'".indexOf(bare.charAt(bare.length() - 1)) >= 0) {
            bare = bare.substring(0, bare.length() - 1);
        }
        int hash = bare.indexOf('#');
        String fragment = bare.substring(hash + 1);
        int dash = fragment.indexOf('-');
        String secret = dash < 0 ? "" : fragment.substring(dash + 1);
        if (bare.toLowerCase(Locale.ROOT).startsWith("evenstep:")) {
            String place = hash < 0 ? bare : bare.substring(0, hash);
            return new RoomLink(new RoomCode(place.substring(place.lastIndexOf('/') + 1)), hash < 0 ? "" : secret);
        }
        return new RoomLink(new RoomCode(dash < 0 ? fragment : fragment.substring(0, dash)), secret);
    }

    /** What follows the {@code #}, which {@link #parse} reads back. */
    @Override
    public String toString() {
        return secret.isEmpty() ? code.text() : code + "-" + secret;
    }
}
