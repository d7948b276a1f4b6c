package dev.evenstep.logging;

import dev.evenstep.Text;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** One log record, and its form as a line. Each sender numbers its records from 1. */
record LogRecord(long sequence, Instant time, String level, String message) {
    static final int MAX_CHARACTERS = 2000;

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    /** Holds no control character, whatever the message does. */
    String line(String sender) {
        return String.format(
                Locale.ROOT,
                "%s %-5s %s #%d %s",
                TIME.format(time),
                level,
                sender,
                sequence,
                Text.clean(message, MAX_CHARACTERS));
    }

    /** Tells this process from others of its kind, as in {@code server[4711]}. */
    static String sender(String name) {
        return name + "[" + ProcessHandle.current().pid() + "]";
    }
}
