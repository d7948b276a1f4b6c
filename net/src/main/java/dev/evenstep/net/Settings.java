package dev.evenstep.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A user's lasting choices, kept in the home as a properties file. A change keeps the keys that it does not know. */
public final class Settings {
    /** The name of the setting that holds the default server. */
    public static final String SERVER = "server";

    private static final String NAME = "settings";
    private static final String VERSION = "1";
    /** Control characters, and the mark of bytes that are not UTF-8. */
    private static final Pattern NOT_TEXT = Pattern.compile("[\\p{Cc}\\ufffd&&\\S]");

    private final Home home;

    /** The file is no settings file of any version. */
    public static final class Damaged extends IOException {
        private Damaged(String message) {
            super(message);
        }
    }

    /** The settings that are kept in {@code home}. */
    public Settings(Home home) {
        this.home = home;
    }

    /** The server that a bare room code refers to. */
    public Optional<ServerAddress> server() throws IOException {
        try {
            return Optional.ofNullable(read().get(SERVER)).map(ServerAddress::parse);
        } catch (IllegalArgumentException e) {
            throw new Damaged(unusable(String.valueOf(e.getMessage())));
        }
    }

    /** Empty forgets it. */
    public void server(Optional<ServerAddress> server) throws IOException {
        change(Map.of(SERVER, server.map(ServerAddress::toString).orElse("")));
    }

    /** Every setting that has a value, by its key in lower case. */
    public Map<String, String> read() throws IOException {
        return parse(home.read(NAME));
    }

    /** Saves these together: a crash leaves the old file or the new. An empty value forgets its key. */
    public void change(Map<String, String> changes) throws IOException {
        home.update(NAME, present -> {
            var values = new Properties();
            values.putAll(parse(present));
            values.putAll(changes);
            values.values().removeIf(""::equals);
            var text = new StringWriter();
            values.store(text, null);
            String lines = text.toString()
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .sorted()
                    .collect(Collectors.joining("\n"));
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
        String text = new String(content.orElse(new byte[0]), UTF_8).replaceFirst("^\\ufeff", "");
        if (NOT_TEXT.matcher(text).find()) {
            throw new Damaged(unusable("It is not UTF-8 text."));
        }
        var file = new Properties();
        try {
            file.load(new StringReader(text));
        } catch (IllegalArgumentException e) {
            throw new Damaged(unusable("It is not a properties file."));
        }
        var values = new TreeMap<String, String>();
        file.stringPropertyNames()
                .forEach(key -> values.put(
                        key.toLowerCase(Locale.ROOT), file.getProperty(key).strip()));
        values.values().removeIf(String::isEmpty);
        String version = values.computeIfAbsent("version", key -> VERSION);
        if (!version.matches("\\d+")) {
            throw new Damaged(unusable("Its version is not a number."));
        } else if (!version.equals(VERSION)) {
            throw new IOException(unusable("It was written by another version of Evenstep."));
        }
        return values;
    }

    private String unusable(String why) {
        return "Cannot use " + home.path().resolve(NAME) + ". " + why + " Correct it or delete it.";
    }
}
