package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.evenstep.GameInfo;
import dev.evenstep.session.Phrase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/**
 * A copy of {@code examples/starter}, which the build packs beside this class, under a developer's own names.
 *
 * @param name the game's, in its type and in Gradle
 * @param title what players see
 */
record StarterProject(String name, String title, String javaPackage) {
    private static final String OWN_PACKAGE = "dev.evenstep.examples.starter";
    private static final String SOURCES = "/java/dev/evenstep/examples/starter/";
    private static final String PHRASES = "assets/i18n/screens.properties";
    private static final Pattern OWN_NAMES = Pattern.compile(Pattern.quote(OWN_PACKAGE) + "|\\b[sS]tarter\\b");

    static final List<String> FILES = List.of(
            "README.md",
            "build.gradle",
            "gradle.properties",
            "settings.gradle",
            PHRASES,
            "core/build.gradle",
            "core/src/main" + SOURCES + "CoinRush.java",
            "core/src/main" + SOURCES + "CoinRushBot.java",
            "core/src/main" + SOURCES + "CoinRushRenderer.java",
            "core/src/main" + SOURCES + "KeyboardControls.java",
            "core/src/main" + SOURCES + "Main.java",
            "core/src/main" + SOURCES + "Runner.java",
            "core/src/test" + SOURCES + "CoinRushTest.java",
            "lwjgl3/build.gradle",
            "lwjgl3/src/main" + SOURCES + "lwjgl3/Lwjgl3Launcher.java");

    /** Derives the names from a folder's, which may be anything. */
    static StarterProject named(String folder, Optional<String> chosenPackage) {
        String title = words(folder, "[^\\p{L}\\p{M}\\p{N}]+", " ", "Game");
        String unaccented = Normalizer.normalize(title, Normalizer.Form.NFKD).replaceAll("\\p{M}", "");
        String slug = words(unaccented.toLowerCase(Locale.ROOT), "[^a-z0-9]+", "-", "game");
        String name = slug.substring(0, Math.min(slug.length(), GameInfo.MAX_NAME));
        String last = name.replace("-", "");
        String javaPackage = chosenPackage
                .map(String::strip)
                .orElse("com.example." + (SourceVersion.isName(last) ? last : "game" + last));
        if (!SourceVersion.isName(javaPackage)) {
            throw new IllegalArgumentException(
                    "'" + javaPackage + "' is no Java package. Give one such as com.example.game.");
        } else if (javaPackage.matches("(javax?|dev\\.evenstep)(\\..*)?")) {
            throw new IllegalArgumentException(
                    "The package " + javaPackage + " is Java's or Evenstep's. Give one of your own.");
        }
        return new StarterProject(
                name, title.substring(0, 1).toUpperCase(Locale.ROOT) + title.substring(1), javaPackage);
    }

    private static String words(String text, String gaps, String joiner, String otherwise) {
        String joined = text.replaceAll(gaps, " ").strip().replace(" ", joiner);
        return joined.isEmpty() ? otherwise : joined;
    }

    /** It never writes over anything: the folder must be new or empty, but for hidden files such as Git's. */
    void writeTo(Path folder) throws IOException {
        if (Files.exists(folder) && !isEmptyFolder(folder)) {
            throw new IllegalArgumentException(folder + " is there already, and is no empty folder. Name a new one.");
        }
        for (String file : FILES) {
            Path target = folder.resolve(file.replace(SOURCES, "/java/" + javaPackage.replace('.', '/') + "/"));
            Files.createDirectories(requireNonNull(target.getParent()));
            Files.writeString(
                    target,
                    rename(read(file)) + (file.equals(PHRASES) ? phrases() : ""),
                    StandardOpenOption.CREATE_NEW);
        }
        Path ignored = folder.resolve(".gitignore");
        if (!Files.exists(ignored)) {
            Files.writeString(ignored, ".gradle/\nbuild/\n");
        }
    }

    private static boolean isEmptyFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return false;
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.allMatch(entry -> String.valueOf(entry.getFileName()).startsWith("."));
        }
    }

    private static String read(String file) throws IOException {
        try (InputStream in = requireNonNull(StarterProject.class.getResourceAsStream("starter/" + file), file)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private String rename(String text) {
        Map<String, String> names = Map.of(OWN_PACKAGE, javaPackage, "starter", name, "Starter", title);
        return OWN_NAMES
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(requireNonNull(names.get(found.group()))));
    }

    private static String phrases() {
        return Stream.of(Phrase.values())
                .map(phrase -> "#" + phrase.key() + "=" + phrase.english() + "\n")
                .collect(Collectors.joining());
    }
}
