package dev.evenstep.weaver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.testkit.Determinism;
import dev.evenstep.testkit.GameClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("system")
@Tag("clockless")
@Timeout(600)
class BrowserHashesTest {
    @ParameterizedTest
    @ValueSource(strings = {"Dyn4jStack", "Menagerie", "Arithmetic"})
    void aWovenGameHasTheJvmsHashOnEveryTickInEveryEngine(String game, @TempDir Path folder) throws Exception {
        // TeaVM compiles every game that is woven together with this one, and some samples use what it lacks on
        // purpose.
        Path alone = Files.createDirectories(folder.resolve("classes/samples"));
        try (DirectoryStream<Path> classes =
                Files.newDirectoryStream(WovenSamples.UNWOVEN.get(0).resolve("samples"), "{" + game + ",SampleBot}*")) {
            for (Path file : classes) {
                Files.copy(file, alone.resolve(file.getFileName()));
            }
        }
        Path jar = folder.resolve("game.jar");
        List<Path> classPath = List.of(
                alone.getParent(),
                WovenSamples.locationOf(org.dyn4j.world.World.class),
                WovenSamples.locationOf(com.badlogic.gdx.utils.Array.class));
        new Weaver(classPath, List.of()).weaveToJar(jar);

        try (var loader = new GameClassLoader(List.of(jar))) {
            Determinism.Verdict verdict = Determinism.of(new WovenSamples(loader).type(game))
                    .ticks(5000)
                    .browsers("chromium", "firefox-esr", "jsc")
                    .run();

            assertThat(verdict.findings()).isEmpty();
            assertThat(verdict.ticks()).isGreaterThanOrEqualTo(10_000);
        }
    }
}
