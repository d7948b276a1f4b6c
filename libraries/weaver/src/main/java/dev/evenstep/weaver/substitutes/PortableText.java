package dev.evenstep.weaver.substitutes;

import java.util.Locale;

/** The methods of {@link String} that would use the machine's language, with none. */
@SuppressWarnings("AnnotateFormatMethod")
public final class PortableText {
    private PortableText() {}

    public static String format(String format, Object[] arguments) {
        return String.format(Locale.ROOT, format, arguments);
    }

    public static String formatted(String format, Object[] arguments) {
        return format(format, arguments);
    }

    public static String toLowerCase(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    public static String toUpperCase(String text) {
        return text.toUpperCase(Locale.ROOT);
    }
}
