package dev.evenstep.testkit.determinism;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.GameType;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.testkit.GameClassLoader;
import dev.evenstep.testkit.determinism.DeterminismFault.Kind;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Plays matches again in a new JVM, which has other identity hashes, another locale and another time zone. */
final class SecondJvm {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    private SecondJvm() {}

    /** Takes the holder and field of the game's type, the file of matches, which it replaces with its answer, and any jars of the game's own. */
    public static void main(String[] arguments) throws IOException, ClassNotFoundException, MalformedException {
        // A JVM deals identity hashes from the same sequence in each run, so this one starts at a random place in it.
        for (int i = new SecureRandom().nextInt(1 << 16); i > 0; i--) {
            var unused = System.identityHashCode(new Object());
        }
        var loader =
                new GameClassLoader(Stream.of(arguments).skip(3).map(Path::of).toList());
        GameType<?> type = new GameTypeReference(loader.loadClass(arguments[0]), arguments[1].substring(1)).type();
        Path file = Path.of(arguments[2]);
        Files.write(file, MatchRepeater.answer(type, Files.readAllBytes(file), false));
        // The game may have started threads.
        Runtime.getRuntime().halt(0);
    }

    /** The first difference, if there is one, or else why the second JVM could not tell. */
    static Optional<DeterminismFault> repeat(
            GameType<?> type, GameTypeReference place, List<RecordedMatch> matches, Path javaHome)
            throws IOException, InterruptedException {
        Path file = Files.createTempFile("evenstep", ".matches");
        Path output = Files.createTempFile("evenstep", ".log");
        try {
            Files.write(file, MatchRepeater.question(matches));
            if (!run(place, javaHome, file, output)) {
                List<String> said = new String(Files.readAllBytes(output), UTF_8)
                        .lines()
                        .limit(8)
                        .toList();
                return Optional.of(
                        new DeterminismFault(Kind.SECOND_JVM, "", "The second JVM could not play the game.", said));
            }
            return MatchRepeater.read(type, matches, Files.readAllBytes(file))
                    .map(difference -> new DeterminismFault(
                            Kind.SECOND_JVM,
                            "",
                            "A second JVM differs " + difference.when()
                                    + ". It has other identity hashes, locale and time zone.",
                            difference.details()));
        } catch (MalformedException e) {
            throw new IOException("The second JVM stopped before it had an answer.", e);
        } finally {
            Files.deleteIfExists(file);
            Files.deleteIfExists(output);
        }
    }

    private static boolean run(GameTypeReference place, Path javaHome, Path file, Path output)
            throws IOException, InterruptedException {
        var words =
                new ArrayList<>(List.of(javaHome.resolve("bin").resolve("java").toString()));
        words.addAll(inherited(ManagementFactory.getRuntimeMXBean().getInputArguments()));
        words.addAll(List.of(
                // HotSpot then draws identity hashes from another generator altogether.
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:hashCode=0",
                "-XX:TieredStopAtLevel=1",
                "-Duser.language=tr",
                "-Duser.timezone=Pacific/Chatham",
                SecondJvm.class.getName(),
                place.holder().getName(),
                "." + place.field(),
                file.toString()));
        if (place.holder().getClassLoader() instanceof GameClassLoader own) {
            own.classPath().forEach(entry -> words.add(entry.toString()));
        }
        var command = new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(output.toFile());
        // Their options were among this JVM's own, and may name an agent.
        command.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        // A command line may be too short for it.
        command.environment().put("CLASSPATH", classPath(place.holder()));
        Process process = command.start();
        try {
            process.getOutputStream().close();
            return process.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS) && process.exitValue() == 0;
        } finally {
            process.destroyForcibly();
        }
    }

    /** Those of a JVM's options that a game may need. The properties of JMX would start its agent. */
    static List<String> inherited(List<String> options) {
        return options.stream()
                .filter(Pattern.compile("^(--enable-preview$|-Xmx|-D(?!com\\.sun\\.management|jdk\\.module\\."
                                + "|java\\.class\\.path|user\\.(language|country|region|script|variant|timezone)))")
                        .asPredicate())
                .toList();
    }

    /** This JVM's class and module paths, then what a loader of jars or a patched module adds to them. */
    private static String classPath(Class<?> holder) throws IOException {
        var urls = new ArrayList<URL>();
        for (ClassLoader loader = holder.getClassLoader(); loader != null; loader = loader.getParent()) {
            if (loader instanceof URLClassLoader jars) {
                urls.addAll(List.of(jars.getURLs()));
            }
        }
        Optional.ofNullable(holder.getProtectionDomain().getCodeSource())
                .map(CodeSource::getLocation)
                .ifPresent(urls::add);
        var entries = new ArrayList<>(
                List.of(System.getProperty("java.class.path", ""), System.getProperty("jdk.module.path", "")));
        for (URL url : urls) {
            try {
                entries.add(Path.of(url.toURI()).toString());
            } catch (URISyntaxException e) {
                throw new IOException(url + " is no path.", e);
            }
        }
        entries.removeIf(String::isEmpty);
        return String.join(File.pathSeparator, entries);
    }
}
