package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.session.Phrase;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewCommandTest {
    private static final Path STARTER = Path.of(System.getProperty("evenstep.root"), "examples/starter");

    @TempDir
    Path folder;

    private static List<String> filesIn(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.filter(Files::isRegularFile)
                    .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
                    .filter(file -> !file.matches("(.*/)?(build|\\.gradle)/.*"))
                    .toList();
        }
    }

    @Test
    void itCopiesTheWholeStarterUnderTheNewNames() throws IOException {
        Path project = folder.resolve("space race");

        assertThat(Run.of("new", project, "--package", "org.ada.race").out()).contains("Space race", "gradle pair");

        assertThat(StarterProject.FILES).containsExactlyInAnyOrderElementsOf(filesIn(STARTER));
        assertThat(filesIn(project))
                .hasSize(StarterProject.FILES.size() + 1)
                .allSatisfy(
                        file -> assertThat(project.resolve(file)).content(UTF_8).doesNotContainIgnoringCase("starter"));
        assertThat(project.resolve("core/src/main/java/org/ada/race/CoinRush.java"))
                .content()
                .contains("package org.ada.race;", "builder(\"space-race\"");
    }

    @Test
    void itsBundleHasEveryPhraseReadyToChange() throws IOException {
        Run.of("new", folder);
        var phrases = new Properties();
        String bundle = Files.readString(folder.resolve("assets/i18n/screens.properties"));
        phrases.load(new StringReader(bundle.replace("#evenstep.", "evenstep.")));

        assertThat(Phrase.values())
                .allSatisfy(phrase -> assertThat(phrases).containsEntry(phrase.key(), phrase.english()));
    }

    @ParameterizedTest
    @CsvSource({
        "'My  Game!', my-game, My Game, com.example.mygame",
        "2048, 2048, 2048, com.example.game2048",
        "new, new, New, com.example.gamenew",
        "Café_Crème, cafe-creme, Café Crème, com.example.cafecreme",
        "игра, game, Игра, com.example.game",
        "'\"$\\', game, Game, com.example.game"
    })
    void anyFolderGivesNamesThatJavaAndTheEngineAccept(String given, String name, String title, String javaPackage) {
        assertThat(StarterProject.named(given, Optional.empty()))
                .isEqualTo(new StarterProject(name, title, javaPackage));
        assertThat(GameType.builder(name, setup -> (Game) tick -> {})
                        .build()
                        .info()
                        .name())
                .isEqualTo(name);
    }

    @Test
    void itWritesOverNothing() throws IOException {
        Files.writeString(folder.resolve("README.md"), "mine");

        Run.of("new", folder).failed(2, "no empty folder");
        Run.of("new", folder.resolve("README.md")).failed(2, "no empty folder");

        assertThat(filesIn(folder)).containsExactly("README.md");
        assertThat(folder.resolve("README.md")).hasContent("mine");
    }

    @Test
    void aBadPackageIsRefusedBeforeAnythingIsWritten() {
        Run.of("new", folder.resolve("a"), "--package", "com.my-game").failed(2, "no Java package");
        Run.of("new", folder.resolve("a"), "--package", "dev.evenstep.mine").failed(2, "one of your own");

        assertThat(folder).isEmptyDirectory();
    }
}
