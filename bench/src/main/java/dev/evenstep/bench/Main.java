package dev.evenstep.bench;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What {@code bench/run} starts: it runs the sections that are named, or all of them. */
public final class Main {
    private Main() {}

    /** The repository. */
    static Path root() {
        return Path.of(System.getProperty("evenstep.root", "."));
    }

    private static Map<String, Section> sections() {
        Map<String, Section> sections = new LinkedHashMap<>();
        return sections;
    }

    public static void main(String[] arguments) throws Exception {
        Map<String, Section> sections = sections();
        var page = new Page(root().resolve("docs/performance.md"));
        for (String name : arguments.length == 0 ? sections.keySet() : List.of(arguments)) {
            java.util.Objects.requireNonNull(sections.get(name), name).measure(page);
        }
    }
}
