package dev.evenstep.net;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A user's lasting choices, kept in the home as a properties file. A change keeps the keys that it does not know. */
public final class Settings {
    /** The name of the setting that holds the default server. */
    public static final String SERVER = "server";

    private static final String NAME = "settings";
    private static final String VERSION = "1";
    private static final Pattern CONTROL_CHARACTER = Pattern.compile("[\\p{Cc}&&\\S]");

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
        try {
            return Optional.ofNullable(read().get(SERVER)).map(ServerAddress::parse);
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
        var file = new Properties();
        try {
            file.load(new StringReader(text(content.orElse(new byte[0]))));
        } catch (IllegalArgumentException e) {
            throw new Damaged(this, "It is not a properties file.");
        }
        var values = new TreeMap<String, String>();
        file.stringPropertyNames()
                .forEach(key -> values.put(
                        key.toLowerCase(Locale.ROOT), file.getProperty(key).strip()));
        values.values().removeIf(String::isEmpty);
        String version = values.computeIfAbsent("version", key -> VERSION);
        if (!version.matches("\\d+")) {
            throw new Damaged(this, "Its version is not a number.");
        } else if (!version.equals(VERSION)) {
            throw new IOException(unusable("It was written by another version of Evenstep."));
        }
        return values;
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
