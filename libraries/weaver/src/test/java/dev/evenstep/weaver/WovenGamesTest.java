package dev.evenstep.weaver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.testkit.Determinism;
import dev.evenstep.testkit.Swarm;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Games on real libraries, and one in Kotlin, through the whole check, the swarm and real processes. */
@Tag("system")
@Timeout(3600)
class WovenGamesTest {
    static final List<String> GAMES = List.of(
            "Dyn4jStack", "Box2dStack", "AshleyShooter", "Dungeon", "Menagerie", "Pictures", "Skirmish", "HotSeat");

    private static final int SEEDS = Integer.getInteger("evenstep.seeds", 12);
    private static final String THIS_JDK = System.getProperty("java.home");
    private static final String OTHER_JDK = System.getenv("EVENSTEP_OTHER_JDK");
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @TempDir
    static Path folder;

    private static WovenSamples samples;

    @BeforeAll
    static void compileKotlinAndWeave() throws Exception {
        Path library = WovenSamples.locationOf(Class.forName("kotlin.Unit"));
        Path classes = folder.resolve("kotlin");
        Process compiler = java(
                THIS_JDK,
                CLASS_PATH,
                List.of(
                        "-XX:TieredStopAtLevel=1",
                        "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
                        "-no-stdlib",
                        "-no-reflect",
                        "-nowarn",
                        "-jvm-target",
                        "17",
                        "-cp",
                        CLASS_PATH,
                        "-d",
                        classes.toString(),
                        WovenSamples.UNWOVEN.get(0).resolve("Dungeon.kt").toString()));
        String output = new String(compiler.getInputStream().readAllBytes(), UTF_8);
        assertThat(compiler.waitFor()).as(output).isZero();
        samples = WovenSamples.weave(folder.resolve("woven"), classes, library);
    }

    private static Process java(String jdk, String classPath, List<String> arguments) throws IOException {
        Stream<String> start = Stream.of(Path.of(jdk, "bin", "java").toString(), "-XX:+UseSerialGC", "-cp", classPath);
        return new ProcessBuilder(Stream.concat(start, arguments.stream()).toList())
                .redirectErrorStream(true)
                .start();
    }

    @ParameterizedTest
    @FieldSource("GAMES")
    void itPassesTheCheckWithItsSecondJvmOnAnotherJdk(String game) {
        Determinism.of(samples.type(game))
                .ticks(300)
                .javaHome(Path.of(OTHER_JDK))
                .check();
    }

    @ParameterizedTest
    @FieldSource("GAMES")
    void itOutlivesTheSwarmsFaults(String game) {
        List<Swarm.Outcome> outcomes = LongStream.rangeClosed(1, SEEDS)
                .parallel()
                .mapToObj(seed -> {
                    try {
                        return Swarm.run(samples.type(game), seed);
                    } catch (AssertionError e) {
                        throw new AssertionError("Seed " + seed, e);
                    }
                })
                .toList();

        assertThat(outcomes).anyMatch(outcome -> outcome.rollbacks() > 0);
    }

    private static Process players(String jdk, String home, List<String> games) throws IOException {
        String classPath = Stream.concat(
                        samples.loader().classPath().stream().map(Path::toString), Stream.of(CLASS_PATH))
                .collect(Collectors.joining(File.pathSeparator));
        return java(
                jdk,
                classPath,
                Stream.concat(Stream.of("samples.Players", folder.resolve(home).toString()), games.stream())
                        .toList());
    }

    @Test
    void aPlayerThatIsKilledComesBackOnAnotherJdkFromASnapshot() throws Exception {
        var processes = new ArrayList<>(List.of(players(
                THIS_JDK, "host", GAMES.stream().map(game -> "samples." + game).toList())));
        try (BufferedReader host = processes.get(0).inputReader(UTF_8)) {
            List<String> invites = host.lines()
                    .filter(line -> line.startsWith("samples."))
                    .limit(GAMES.size())
                    .toList();
            processes.add(players(THIS_JDK, "guest", invites));
            assertThat(processes.get(1).inputReader(UTF_8).lines().anyMatch("middle"::equals))
                    .isTrue();
            processes.get(1).destroyForcibly().waitFor();
            processes.add(players(OTHER_JDK, "guest", invites));
            List<String> said = processes.get(2).inputReader(UTF_8).lines().toList();

            assertThat(said)
                    .noneMatch(line -> line.startsWith("desync"))
                    .filteredOn(line -> line.matches("started [345]\\d\\d"))
                    .hasSameSizeAs(GAMES);
            assertThat(said)
                    .filteredOn(line -> line.startsWith("ended"))
                    .hasSameSizeAs(GAMES)
                    .allMatch(line -> line.contains("TICK_LIMIT"))
                    .isEqualTo(host.lines()
                            .filter(line -> line.startsWith("ended"))
                            .toList());
        } finally {
            processes.forEach(Process::destroyForcibly);
        }
    }
}
