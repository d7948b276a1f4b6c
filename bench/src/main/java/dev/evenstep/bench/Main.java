package dev.evenstep.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code bench/run} starts: it runs the sections that are named, or all of them. */
public final class Main {
    private final Map<String, Section> sections = new LinkedHashMap<>();
    private final ServerLoad serving = new ServerLoad();
    private Path data = root().resolve("../shared/data");

    private Main() {
        sections.put("duels", new Duels());
        sections.put("seats", Variations::seats);
        sections.put("recorded", page -> Variations.recorded(page, data));
        sections.put("guest", Timings::guest);
        sections.put("allocation", Allocation::measure);
        sections.put("socket-allocation", page -> SocketAllocation.measure(page, serving.seconds));
        sections.put("large-states", Timings::largeStates);
        sections.put("automatic-state", AutomaticSave::measure);
        sections.put("asteroids", EntityTables::asteroids);
        sections.put("shooter", EntityTables::shooter);
        sections.put("browser", BrowserTimings::measure);
        sections.put("simulator", Timings::simulator);
        sections.put("relay", serving::relay);
        sections.put("long-match", LongMatch::measure);
        sections.put("royales", serving::royales);
        sections.put("royale-tick", Timings::royaleTick);
        sections.put("moves", RoomMoves::measure);
        sections.put("restarts", RoomRestarts::measure);
        sections.put("interfaces", InterfaceTimings::measure);
    }

    /** The repository. */
    static Path root() {
        return Path.of(System.getProperty("evenstep.root", "."));
    }

    public static void main(String[] arguments) throws Exception {
        var main = new Main();
        try {
            main.run(main.choose(arguments));
        } catch (IOException e) {
            exit(1, e instanceof NoSuchFileException ? "There is no file " + e.getMessage() + "." : e.getMessage());
        }
    }

    private List<String> choose(String[] arguments) {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < arguments.length; i++) {
            String word = arguments[i].strip().toLowerCase(Locale.ROOT);
            if (word.equals("--data") && i + 1 < arguments.length) {
                data = Path.of(arguments[++i]);
                if (!Files.isDirectory(data)) {
                    exit(2, data + " is not a folder.");
                }
            } else if (word.equals("--seconds") && i + 1 < arguments.length) {
                serving.seconds = number(word, arguments[++i], 4, 3600);
            } else if (word.equals("--players") && i + 1 < arguments.length) {
                serving.players = number(word, arguments[++i], 20, 2000);
            } else if (sections.containsKey(word)) {
                names.add(word);
            } else {
                exit(
                        word.equals("--help") ? 0 : 2,
                        "Usage: bench/run [--data FOLDER] [--seconds N] [--players N] ["
                                + String.join(" | ", sections.keySet()) + "]...");
            }
        }
        return names;
    }

    private static int number(String option, String text, int least, int most) {
        int number = text.strip().matches("\\d{1,9}") ? Integer.parseInt(text.strip()) : -1;
        if (number < least || number > most) {
            exit(2, option + " must be a whole number from " + least + " to " + most + ".");
        }
        return number;
    }

    private void run(List<String> names) throws Exception {
        var page = new Page(root().resolve("docs/performance.md"));
        page.put("hardware", Hardware.describe());
        for (Map.Entry<String, Section> section : sections.entrySet()) {
            if (names.isEmpty() || names.contains(section.getKey())) {
                System.out.println("Measuring " + section.getKey() + "...");
                section.getValue().measure(page);
            }
        }
    }

    private static void exit(int status, @Nullable String message) {
        (status == 0 ? System.out : System.err).println(message);
        System.exit(status);
    }
}
