package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.Replay;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A report in the format of docs/desyncs.md, also after an editor or a mail program has saved it again. */
final class DesyncReport {
    private static final String TITLE = "evenstep desync report, version ";
    private static final String MORE = "... and more";
    private static final String INITIAL_STATE = "initial state";
    private static final long MAX_BYTES = 64 << 20;
    private static final Pattern SECTION = Pattern.compile("\\[([a-z ]+)]", Pattern.CASE_INSENSITIVE);

    // A string is taken whole, so that nothing in it can pass for a separator.
    private static final String VALUE = "(\".*\"|[^\"]*)";
    private static final Pattern DIFFERENCE =
            Pattern.compile("(.+?) ?: here " + VALUE + ", there " + VALUE, Pattern.CASE_INSENSITIVE);
    private static final Pattern OWN = Pattern.compile("(.+?) = (.*)");

    /** A field's value in the game of a report's writer, and in the other. */
    record Difference(String field, String here, String there) {
        Difference reversed() {
            return new Difference(field, there, here);
        }
    }

    final Path file;

    private final Map<String, String> header = new HashMap<>();
    private final Map<String, List<String>> sections = new HashMap<>();

    DesyncReport(Path file) throws IOException {
        this.file = file;
        List<String> lines = Files.size(SimCommand.file(file)) > MAX_BYTES
                ? List.of()
                : decode(Files.readAllBytes(file))
                        .lines()
                        .map(line -> Text.clean(line, line.length()))
                        .filter(line -> !line.isEmpty())
                        .toList();
        String title = lines.isEmpty() ? "" : lines.get(0).toLowerCase(Locale.ROOT);
        if (!title.matches(TITLE + "\\d+")) {
            throw new CommandFailure(
                    file + " is no desync report. Give a desync-*.txt from the reports folder of a home.");
        } else if (!title.equals(TITLE + 1)) {
            throw new CommandFailure(file + " is a report from another version of Evenstep. Read it with that one.");
        }
        List<String> section = null;
        for (String line : lines.subList(1, lines.size())) {
            String[] pair = line.split(" ?: ?", 2);
            if (SECTION.matcher(line).matches()) {
                section = sections.computeIfAbsent(line.toLowerCase(Locale.ROOT), any -> new ArrayList<>());
            } else if (section != null) {
                section.add(line);
            } else if (pair.length == 2) {
                header.put(pair[0].toLowerCase(Locale.ROOT), pair[1]);
            }
        }
        if (!sections.containsKey("[log]")) {
            throw damaged("it is cut short");
        }
    }

    /** Whether the file begins as a report does. */
    static boolean isReport(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return decode(in.readNBytes(4 * TITLE.length()))
                    .toLowerCase(Locale.ROOT)
                    .contains(TITLE);
        }
    }

    private static String decode(byte[] bytes) {
        // Only UTF-16 begins with one of these, as its byte order mark.
        return new String(bytes, bytes.length > 0 && (bytes[0] & 0xfe) == 0xfe ? StandardCharsets.UTF_16 : UTF_8);
    }

    CommandFailure damaged(String why) {
        return new CommandFailure(file + " is damaged: " + why + ". Use the file as it was written.");
    }

    String text(String key) {
        return Optional.ofNullable(header.get(key)).orElseThrow(() -> damaged("it has no line '" + key + "'"));
    }

    int tick(String key) {
        if (!text(key).matches("\\d{1,10}") || Long.parseLong(text(key)) > Rules.NO_LIMIT) {
            throw damaged("its '" + key + "' is no tick");
        }
        return Integer.parseInt(text(key));
    }

    /** Whether its writer had another member's state to compare with. */
    boolean hasDifferences() {
        return sections.containsKey("[differing fields]");
    }

    boolean hasOwnFields() {
        return sections.containsKey("[own fields]");
    }

    /** Whether there were more fields than it lists. */
    boolean isPartial() {
        return sections.values().stream().flatMap(List::stream).anyMatch(MORE::equalsIgnoreCase);
    }

    List<Difference> differences() {
        return matches("[differing fields]", DIFFERENCE)
                .map(line -> new Difference(line.group(1), line.group(2), line.group(3)))
                .toList();
    }

    /** Compares the fields that two members list as their own. */
    List<Difference> differences(DesyncReport other) {
        Map<String, String> here = ownFields();
        Map<String, String> there = other.ownFields();
        return Stream.concat(here.keySet().stream(), there.keySet().stream())
                .distinct()
                .filter(field ->
                        (here.containsKey(field) || !isPartial()) && (there.containsKey(field) || !other.isPartial()))
                .map(field ->
                        new Difference(field, here.getOrDefault(field, "absent"), there.getOrDefault(field, "absent")))
                .filter(field -> !field.here().equals(field.there()))
                .toList();
    }

    /** The hashes of a private state are keyed by its initial state. Under different keys, every one would differ. */
    void requireSameKey(DesyncReport other) {
        if (header.containsKey(INITIAL_STATE) != other.header.containsKey(INITIAL_STATE)) {
            throw new CommandFailure("These reports cannot be compared, since one lists values and the other hashes."
                    + " Give two from the same version of Evenstep.");
        } else if (header.containsKey(INITIAL_STATE)
                && !text(INITIAL_STATE).equalsIgnoreCase(other.text(INITIAL_STATE))) {
            throw new CommandFailure(
                    "The two games differed before the first tick, so their private fields cannot be compared."
                            + " Run 'check' on the game, and compare what each machine builds it from.");
        }
    }

    private Map<String, String> ownFields() {
        return matches("[own fields]", OWN)
                .collect(Collectors.toMap(
                        line -> line.group(1), line -> line.group(2), (first, again) -> first, LinkedHashMap::new));
    }

    private Stream<Matcher> matches(String section, Pattern form) {
        return sections.getOrDefault(section, List.of()).stream()
                .filter(line -> !line.equalsIgnoreCase(MORE))
                .map(line -> Optional.of(form.matcher(line))
                        .filter(Matcher::matches)
                        .orElseThrow(() -> damaged("'" + Text.clean(line, 60) + "' is no field")));
    }

    /** The replay that leads to the desync: the one that it holds, or else the one beside it. */
    byte[] replay() throws IOException {
        byte[] bytes = replayBytes();
        try {
            Replay replay = Replay.read(new ByteArrayInputStream(bytes));
            if (replay.damage().isPresent() || replay.ticks() < tick("first differing tick")) {
                throw damaged("its replay stops before the desync");
            } else if (!text("rules").endsWith(" " + replay.setup().seed())) {
                throw damaged("its replay is of another match");
            }
        } catch (BadReplayException e) {
            throw damaged("its replay " + e.getMessage());
        }
        return bytes;
    }

    private byte[] replayBytes() throws IOException {
        if (sections.containsKey("[no replay]")) {
            throw new CommandFailure(
                    file + " has no replay, because its match was too long for a game with a private state."
                            + " Record the next match with --record.");
        }
        List<String> held = sections.get("[replay]");
        if (held != null) {
            try {
                return Base64.getMimeDecoder().decode(String.join("", held));
            } catch (IllegalArgumentException e) {
                throw damaged("its replay cannot be decoded");
            }
        }
        Path beside = file.resolveSibling(String.valueOf(file.getFileName()).replaceFirst("(\\.[^.]*)?$", ".replay"));
        if (!Files.isRegularFile(beside)) {
            throw new CommandFailure(
                    file + " holds no replay, and there is no " + beside + ". Put that file beside it.");
        }
        return Files.readAllBytes(beside);
    }
}
