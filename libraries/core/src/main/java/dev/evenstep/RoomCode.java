package dev.evenstep;

import java.util.Locale;
import java.util.function.LongSupplier;

/** The five characters that name a room and admit to it. Letters that are easily confused are left out. */
public record RoomCode(String text) {
    private static final String ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
    private static final int LENGTH = 5;

    /** Takes any letter case; throws {@link IllegalArgumentException} for what cannot be a code. */
    public RoomCode {
        text = text.strip().toUpperCase(Locale.ROOT);
        if (text.length() != LENGTH || !text.chars().allMatch(c -> ALPHABET.indexOf(c) >= 0)) {
            throw new IllegalArgumentException("'" + Text.clean(text, 20)
                    + "' is not a room code. A code has 5 letters or digits, and no I, L, O, 0 or 1.");
        }
    }

    /** A new code; {@code random} must be secure, except in a simulation. */
    public static RoomCode random(LongSupplier random) {
        var text = new StringBuilder();
        while (text.length() < LENGTH) {
            text.append(ALPHABET.charAt(Math.floorMod(random.getAsLong(), ALPHABET.length())));
        }
        return new RoomCode(text.toString());
    }

    @Override
    public String toString() {
        return text;
    }
}
