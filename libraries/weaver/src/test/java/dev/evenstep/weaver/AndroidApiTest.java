package dev.evenstep.weaver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.net.Evenstep;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.codehaus.mojo.animal_sniffer.SignatureChecker;
import org.codehaus.mojo.animal_sniffer.logging.Logger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import samples.Dyn4jStack;
import samples.Menagerie;

/** D8 rewrites classes as an Android build does, and warns of nothing. Animal Sniffer then looks for calls that Android does not have. */
@Tag("system")
@Tag("clockless")
@Timeout(300)
class AndroidApiTest {
    private static final int API_LEVEL = 26;

    /** What that level has, with core library desugaring. */
    private static final Path SIGNATURES = Path.of(System.getProperty("evenstep.cache"))
            .resolve("com/toasttab/android/gummy-bears-api-26/0.15.0/gummy-bears-api-26-0.15.0-coreLib2.signature");

    /** Libraries that the app brings, and the classes that D8 adds. */
    private static final Set<String> BROUGHT = Set.of(
            "dev.evenstep.*",
            "io.netty.*",
            "org.bouncycastle.*",
            "javax.jmdns.*",
            "org.dyn4j.*",
            "samples.*",
            "com.badlogic.*",
            "org.jbox2d.*",
            "com.android.tools.r8.*");

    @TempDir
    Path folder;

    private List<String> missingOnAndroid(List<Path> roots) throws Exception {
        List<String> inputs = new ArrayList<>();
        for (Path root : roots) {
            try (Stream<Path> files = Files.walk(root)) {
                files.map(Path::toString)
                        .filter(name -> name.matches(".*(?<!module-info)\\.(class|jar)"))
                        .forEach(inputs::add);
            }
        }
        Path desugared = folder.resolve("desugared.jar");
        java(
                folder,
                "com.android.tools.r8.D8",
                "--classfile",
                "--min-api",
                String.valueOf(API_LEVEL),
                "--lib",
                System.getProperty("java.home"),
                "--output",
                desugared.toString(),
                "@" + Files.write(folder.resolve("inputs"), inputs));

        var errors = new Errors(new ArrayList<>());
        try (InputStream signatures = Files.newInputStream(SIGNATURES)) {
            var checker = new SignatureChecker(signatures, BROUGHT, errors);
            checker.setSourcePath(List.of());
            checker.process(desugared.toFile());
        }
        return errors.lines().stream().distinct().toList();
    }

    @Test
    void coreAndNetCallOnlyWhatAndroidHas() throws Exception {
        assertThat(missingOnAndroid(
                        List.of(WovenSamples.locationOf(Game.class), WovenSamples.locationOf(Evenstep.class))))
                .isEmpty();
    }

    @Test
    void wovenGamesCallOnlyWhatAndroidHasAndPlayAsOnTheDesktop() throws Exception {
        Weaver weaver = new Weaver(WovenSamples.UNWOVEN, List.of()).forAndroid();
        Set<String> wovenClasses = weaver.weave().keySet();
        weaver.weaveToJar(folder.resolve("woven.jar"));

        assertThat(missingOnAndroid(List.of(folder.resolve("woven.jar"), WovenSamples.locationOf(Game.class))))
                .filteredOn(line -> wovenClasses.stream().anyMatch(line::contains))
                // This sample's own code tries the methods that Random has only since Java 17.
                .filteredOn(line -> !line.matches(".*samples/Arithmetic\\.class.* java\\.util\\.Random\\.next.*"))
                .isEmpty();

        new Weaver(WovenSamples.UNWOVEN, List.of()).weaveToFolder(folder.resolve("desktop"));
        assertThat(java(folder.resolve("desugared.jar"), PrintHashes.class.getName()))
                .hasLineCount(2)
                .isEqualTo(java(folder.resolve("desktop"), PrintHashes.class.getName()));
    }

    static final class PrintHashes {
        private PrintHashes() {}

        public static void main(String[] arguments) {
            for (GameType<?> type : List.of(Menagerie.TYPE, Dyn4jStack.TYPE)) {
                System.out.println(type.info().fingerprint() + " "
                        + new SampleRun(type, 1).play(500).hash());
            }
        }
    }

    /** Runs a JVM that has {@code first} before this one's class path, and returns what it printed. */
    private static String java(Path first, String... arguments) throws Exception {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                first + File.pathSeparator + System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    @Test
    void aCallThatAndroidLacksIsFound() throws Exception {
        Path classes = Files.createDirectory(folder.resolve("classes"));
        Path source = Files.writeString(
                folder.resolve("Late.java"), "class Late { static void run() { java.util.HexFormat.of(); } }");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", classes.toString(), source.toString()))
                .isZero();

        assertThat(missingOnAndroid(List.of(classes))).isNotEmpty().allMatch(line -> line.contains("HexFormat"));
    }

    private record Errors(List<String> lines) implements Logger {
        @Override
        public void error(String message) {
            lines.add(message);
        }

        @Override
        public void error(String message, Throwable cause) {
            lines.add(message);
        }

        @Override
        public void warn(String message) {}

        @Override
        public void warn(String message, Throwable cause) {}

        @Override
        public void info(String message) {}

        @Override
        public void info(String message, Throwable cause) {}

        @Override
        public void debug(String message) {}

        @Override
        public void debug(String message, Throwable cause) {}
    }
}
