package dev.evenstep;

import java.util.Locale;

/** Makes other people's text safe to show in a terminal or a log. */
public final class Text {
    private Text() {}

    /** Drops control and formatting characters, folds white space, and keeps the first {@code max} characters. */
    public static String clean(String text, int max) {
        var kept = new StringBuilder();
        text.codePoints()
                .map(c -> Character.isWhitespace(c) || Character.isSpaceChar(c) ? ' ' : c)
                .filter(Text::isVisible)
                .forEach(kept::appendCodePoint);
        String folded = kept.toString().replaceAll(" +", " ").strip();
        int characters = Math.min(max, folded.codePointCount(0, folded.length()));
        return folded.substring(0, folded.offsetByCodePoints(0, characters)).strip();
    }

    /** A constant's name as it is written for users and on the wire: {@code ROOM_FULL} is {@code room-full}. */
    public static String slug(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static boolean isVisible(int c) {
        int type = Character.getType(c);
        return type != Character.CONTROL && type != Character.FORMAT && type != Character.SURROGATE;
    }
}
