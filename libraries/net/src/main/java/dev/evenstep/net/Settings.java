package dev.evenstep.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Text;
import dev.evenstep.net.store.HomeFile;
import dev.evenstep.net.store.TextLines;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A user's lasting choices, kept in the home as a properties file. A change keeps the keys that it does not know. */
public final class Settings {
    /** The name of the setting that holds the default server. */
    public static final String SERVER = "server";

    private static final String NAME = "settings";
    private static final String VERSION = "1";
    private static final Pattern CONTROL_CHARACTER = Pattern.compile("[\\p{Cc}&&\\S]");

    // A saved value has a backslash before each #, so neither matches in a line that Evenstep wrote.
    private static final Pattern SPACED_COMMENT = Pattern.compile("\\h#(?!\\S).*");
    private static final Pattern ANY_COMMENT = Pattern.compile("\\h#.*");

    /** Such as {@code first-keys.hold = #}, which binds the # key. */
    private static final Pattern BOUND_TO_HASH_KEY = Pattern.compile("\\h*[^\\s=:]+\\.[^\\s=:]+[\\h=:]+#\\h*");

    /** Lines in which a # with text right after it may belong to the value: {@code Ann #1}, or {@code HOST #PIN}. */
    private static final Pattern MAY_CONTAIN_HASH =
            Pattern.compile("(?i)\\h*(name[\\h=:]|(server|invite)(?=[\\h=:])[^#]*\\h#)");

    private static final Pattern DETACHED_FRAGMENT = Pattern.compile("^[^#]*\\h(#\\S+)");

    private final Home home;

    /** The file is no settings file of any version. */
    public static final class Damaged extends IOException {
        private final String fault;

        private Damaged(Settings settings, String fault) {
            super(settings.unusable(fault));
            this.fault = fault;
        }

        /** What is wrong with it, in a sentence. */
        public String fault() {
            return fault;
        }
    }

    /** The settings that are kept in {@code home}. */
    public Settings(Home home) {
        this.home = home;
    }

    /** The server that a bare room code refers to. */
    public Optional<ServerAddress> server() throws IOException {
        Optional<String> value = Optional.ofNullable(read().get(SERVER));
        // To take a pin for a comment would be to accept any key from that server.
        Matcher detached = DETACHED_FRAGMENT.matcher(value.orElse(""));
        if (detached.find()) {
            String advice =
                    "If that is part of the address, remove the space; if it is a comment, put a space after the #.";
            throw new Damaged(
                    this, "Its server has a space before " + Text.clean(detached.group(1), 40) + ". " + advice);
        }
        try {
            return value.map(ServerAddress::parse);
        } catch (IllegalArgumentException e) {
            throw new Damaged(this, String.valueOf(e.getMessage()));
        }
    }

    /** Empty forgets it. */
    public void server(Optional<ServerAddress> server) throws IOException {
        change(Map.of(SERVER, server.map(ServerAddress::toString).orElse("")));
    }

    /** Every setting that has a value, by its key in lower case. */
    public Map<String, String> read() throws IOException {
        return parse(new HomeFile(home, NAME).read());
    }

    /** Saves these together: a crash leaves the old file or the new. An empty value forgets its key. */
    public void change(Map<String, String> changes) throws IOException {
        new HomeFile(home, NAME).update(present -> {
            var values = new Properties();
            values.putAll(parse(present));
            values.putAll(changes);
            values.values().removeIf(""::equals);
            var text = new StringWriter();
            values.store(text, null);
            Stream<String> entries = TextLines.of(text.toString()).filter(line -> !line.startsWith("#"));
            String lines = entries.sorted().collect(Collectors.joining("\n"));
            return ("# Evenstep's settings\n" + lines + "\n").getBytes(UTF_8);
        });
    }

    /** Renames the file, never over another, and returns where it now is. */
    public Path setAside() throws IOException {
        for (int number = 1; ; number++) {
            try {
                return Files.move(home.path().resolve(NAME), home.path().resolve(NAME + ".damaged-" + number));
            } catch (FileAlreadyExistsException e) {
                // That number is taken.
            }
        }
    }

    private Map<String, String> parse(Optional<byte[]> content) throws IOException {
        var file = new Properties();
        Stream<String> lines = TextLines.of(text(content.orElse(new byte[0])));
        String text = lines.map(Settings::withoutTrailingComment).collect(Collectors.joining("\n"));
        try {
            file.load(new StringReader(text));
        } catch (IllegalArgumentException e) {
            throw new Damaged(this, "It is not a properties file.");
        }
        var values = new TreeMap<String, String>();
        file.forEach((key, value) -> values.put(
                key.toString().toLowerCase(Locale.ROOT), value.toString().strip()));
        values.values().removeIf(String::isEmpty);
        String version = values.computeIfAbsent("version", key -> VERSION);
        if (!version.matches("\\d+")) {
            throw new Damaged(this, "Its version is not a number.");
        } else if (!version.equals(VERSION)) {
            throw new IOException(unusable("It was written by another version of Evenstep."));
        }
        return values;
    }

    /** {@link Properties} knows only comments that fill a line, but people also write them after a value. */
    private static String withoutTrailingComment(String line) {
        if (BOUND_TO_HASH_KEY.matcher(line).matches()) {
            return line;
        }
        Pattern comment = MAY_CONTAIN_HASH.matcher(line).lookingAt() ? SPACED_COMMENT : ANY_COMMENT;
        return comment.matcher(line).replaceFirst("");
    }

    private String text(byte[] content) throws Damaged {
        String text = new String(content, UTF_8);
        if (!Arrays.equals(text.getBytes(UTF_8), content)
                || CONTROL_CHARACTER.matcher(text).find()) {
            throw new Damaged(this, "It is not UTF-8 text.");
        }
        return text.replaceFirst("^\\ufeff", "");
    }

    private String unusable(String why) {
        return "Cannot use " + home.path().resolve(NAME) + ". " + why + " Correct it or delete it.";
    }
}
