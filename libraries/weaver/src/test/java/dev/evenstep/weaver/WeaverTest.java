package dev.evenstep.weaver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Game;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The weaver's inputs and outputs. */
class WeaverTest {
    @TempDir
    Path folder;

    @Test
    void weavingInPlaceAgainGivesTheSameClasses() throws IOException {
        Path classes = folder.resolve("classes");
        ClassPathFiles.writeFolder(
                ClassPathFiles.read(
                        WovenSamples.UNWOVEN.subList(0, 1),
                        name -> name.startsWith("samples/Dyn4j") || name.contains("SampleBot")),
                classes);
        var weaver = new Weaver(List.of(classes, WovenSamples.UNWOVEN.get(1)), List.of());
        Map<String, byte[]> expected = weaver.weave();

        weaver.weaveInPlace(folder.resolve("work"));
        assertThatThrownBy(weaver::weave).hasMessageContaining("woven already");
        weaver.weaveInPlace(folder.resolve("work"));

        assertThat(ClassPathFiles.read(List.of(classes), expected::containsKey))
                .containsAllEntriesOf(expected)
                .containsKey("org/dyn4j/dynamics/Body.class");
    }

    @Test
    void aChainOfThousandsOfClassesIsWoven() throws IOException {
        int last = 3000;
        var source = new StringBuilder(
                "class Chain implements dev.evenstep.Game { Link0 first; public void step(dev.evenstep.Tick tick) {} }");
        for (int link = 0; link <= last; link++) {
            source.append("class Link%d { Link%d next; }".formatted(link, Math.min(link + 1, last)));
        }
        Path file = Files.writeString(folder.resolve("Chain.java"), "package chain; " + source);
        Path classes = folder.resolve("classes");
        String engine = WovenSamples.locationOf(Game.class).toString();
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                "-proc:none",
                                "-cp",
                                engine,
                                "-d",
                                classes.toString(),
                                file.toString()))
                .isZero();
        assertThat(new Weaver(List.of(classes), List.of()).weave()).containsKey("chain/Link" + last + ".class");
    }

    @Test
    void badInputIsNamed() throws IOException {
        Path text = Files.writeString(folder.resolve("notes.jar"), "no jar");

        assertThatThrownBy(new Weaver(List.of(text), List.of())::weave)
                .hasMessageContaining("notes.jar is neither a jar nor a folder");
        assertThatThrownBy(new Weaver(List.of(folder.resolve("gone.jar")), List.of())::weave)
                .hasMessageContaining("There is no file");
        assertThatThrownBy(new Weaver(WovenSamples.UNWOVEN.subList(1, 2), List.of())::weave)
                .hasMessageContaining("nothing to weave");
        assertThatThrownBy(() -> new Weaver(List.of(), List.of("com/example/Hud")))
                .hasMessageContaining("neither a class");
    }

    @ParameterizedTest
    @CsvSource({
        "' com.example.Hud ', com/example/Hud$Bar, true",
        "com.example.Hud, com/example/Huddle, false",
        "com.example.Hud.Bar, com/example/Hud$Bar, true",
        "com.art.*, com/art/deep/Tile, true",
        "com.art.*, com/artemis/World, false",
        "x.Y, com/badlogic/gdx/graphics/Texture, true",
        "x.Y, com/badlogic/gdx/graphics/Color, false"
    })
    void theBuildSaysWhatIsOutsideTheGame(String declared, String type, boolean isOutside) {
        assertThat(new OutsideClasses(List.of(declared)).contains(type)).isEqualTo(isOutside);
    }
}
