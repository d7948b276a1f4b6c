package dev.evenstep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Makes other people's text safe to show in a terminal or a log. */
public final class Text {
    private static final int ZERO_WIDTH_JOINER = 0x200d;

    private Text() {}

    /**
     * Drops control and formatting characters, but for the joiners that some scripts and emoji are spelled with, and folds white space.
     * It keeps the first {@code max} whole {@link #characters}, or as many as fit four times that many bytes of UTF-8.
     */
    public static String clean(String text, int max) {
        var kept = new StringBuilder();
        text.codePoints()
                .map(c -> Character.isWhitespace(c) || Character.isSpaceChar(c) ? ' ' : c)
                .forEach(c -> {
                    int before = kept.length() == 0 ? ' ' : kept.codePointBefore(kept.length());
                    if (c == ' ' ? before != ' ' : isVisible(c) || (kept.length() > 0 && isSpelling(before, c))) {
                        kept.appendCodePoint(c);
                    }
                });
        String folded = kept.toString().strip();
        return folded.length() <= max ? folded : cut(folded, max).strip();
    }

    private static String cut(String text, int max) {
        var kept = new StringBuilder();
        List<String> characters = characters(text);
        long bytesLeft = 4L * max;
        for (String character : characters.subList(0, Math.min(max, characters.size()))) {
            bytesLeft -= character.getBytes(UTF_8).length;
            kept.append(bytesLeft < 0 ? "" : character);
        }
        return kept.toString();
    }

    /**
     * Splits text into what a reader takes for one character each: a letter with its marks, a joined emoji, or a flag. These are close to
     * Unicode's grapheme clusters, for which TeaVM has no library.
     */
    public static List<String> characters(String text) {
        var characters = new ArrayList<String>();
        int start = 0;
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            at += Character.charCount(c);
            boolean isHalfAFlag = isFlagLetter(c) && at - start == Character.charCount(c);
            if (at == text.length()
                    || !(joins(c, text.codePointAt(at)) || (isHalfAFlag && isFlagLetter(text.codePointAt(at))))) {
                characters.add(text.substring(start, at));
                start = at;
            }
        }
        return characters;
    }

    /** A constant's name as it is written for users and on the wire: {@code ROOM_FULL} is {@code room-full}. */
    public static String slug(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static boolean isVisible(int c) {
        int type = Character.getType(c);
        return type != Character.CONTROL && type != Character.FORMAT && type != Character.SURROGATE;
    }

    /** Whether an invisible character changes how the text around it looks. After ASCII none does, so there it could only disguise a name. */
    private static boolean isSpelling(int before, int c) {
        boolean isJoiner = c == ZERO_WIDTH_JOINER
                || c == 0x200c
                || c == 0x180e; // Also the non-joiner, and Mongolian's vowel separator.
        boolean followsAFlag = before == 0x1f3f4 || isEmojiTag(before);
        return isJoiner ? before > 0x7f && isVisible(before) : isEmojiTag(c) && followsAFlag;
    }

    private static boolean joins(int before, int c) {
        int type = Character.getType(c);
        boolean isMark = type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || type == Character.ENCLOSING_MARK;
        boolean isSkinTone = c >= 0x1f3fb && c <= 0x1f3ff;
        boolean isHangulVowelOrFinal = c >= 0x1160 && c <= 0x11ff;
        boolean isJoinedEmoji = before == ZERO_WIDTH_JOINER && !Character.isLetterOrDigit(c) && c != ' ';
        return isMark || type == Character.FORMAT || isSkinTone || isHangulVowelOrFinal || isJoinedEmoji;
    }

    private static boolean isEmojiTag(int c) {
        return c >= 0xe0020 && c <= 0xe007f;
    }

    private static boolean isFlagLetter(int c) {
        return c >= 0x1f1e6 && c <= 0x1f1ff;
    }
}
