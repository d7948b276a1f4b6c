package dev.evenstep.server.config;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.evenstep.Text;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the settings that a TOML file gives. Its complaints never repeat a value, which may be a secret. */
final class ConfigFile {
    private static final int VERSION = 1;
    private static final int MAX_COMPLAINTS = 5;

    private final Map<Setting, Object> given = new EnumMap<>(Setting.class);
    private final List<String> complaints = new ArrayList<>();

    private ConfigFile() {}

    /** Throws an {@link IllegalArgumentException} that names the keys at fault, or {@link BadSettings} for a file that is no TOML at all. */
    static Map<Setting, Object> read(Path file) throws IOException {
        JsonNode root = parse(file);
        // Without this, a file that is caught half written would lift the create key and the tickets.
        if (!root.path("version").isInt() || root.path("version").intValue() != VERSION) {
            throw new IllegalArgumentException(
                    "version must be " + VERSION + ". Begin the file with 'version = " + VERSION + "'.");
        }
        var reading = new ConfigFile();
        reading.collect("", root);
        if (!reading.complaints.isEmpty()) {
            throw new IllegalArgumentException(
                    reading.complaints.stream().limit(MAX_COMPLAINTS).collect(Collectors.joining(" Also, ")));
        }
        return reading.given;
    }

    private static JsonNode parse(Path file) throws IOException {
        try {
            return new TomlMapper().readTree(Files.readString(file).replaceFirst("^\uFEFF", ""));
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String line = at == null ? "" : " near line " + at.getLineNr();
            String cause = Text.clean(e.getOriginalMessage(), 200).replaceFirst("[.?]?$", ".");
            throw new BadSettings(file + " is not TOML" + line + ": " + cause + " Text and addresses go in quotes.", e);
        } catch (CharacterCodingException e) {
            throw new BadSettings(file + " is not UTF-8 text. Save it as that.", e);
        } catch (IOException e) {
            throw new IOException("Cannot read " + file + ". Check the path and its permissions.", e);
        }
    }

    private void collect(String prefix, JsonNode table) {
        for (Map.Entry<String, JsonNode> entry : table.properties()) {
            String key = prefix + entry.getKey();
            Optional<Setting> setting = Setting.named(key);
            if (setting.isPresent()) {
                try {
                    given.put(setting.get(), setting.get().read(entry.getValue()));
                } catch (IllegalArgumentException e) {
                    complaints.add(e.getMessage());
                }
            } else if (entry.getValue().isObject() && keys().anyMatch(known -> known.startsWith(key + "."))) {
                collect(key + ".", entry.getValue());
            } else if (!key.equals("version")) {
                complaints.add(
                        "there is no setting " + Text.clean(key, 80) + ". " + advice(entry.getKey(), entry.getValue()));
            }
        }
    }

    private static String advice(String name, JsonNode value) {
        if (value.isObject()) {
            Stream<String> tables = keys().map(key -> key.substring(0, key.indexOf('.')));
            return tables.distinct().collect(Collectors.joining(", ", "The tables are ", "."));
        }
        List<String> alike = keys().filter(
                        key -> lettersOf(key.substring(key.indexOf('.'))).equals(lettersOf(name)))
                .toList();
        return alike.isEmpty() ? "See docs/server.md." : "Is it " + String.join(" or ", alike) + "?";
    }

    private static String lettersOf(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
    }

    private static Stream<String> keys() {
        return Stream.of(Setting.values()).map(Setting::key);
    }
}
