package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    @TempDir
    Path folder;

    @Test
    void aGameFromAJarPassesInBothJvms() throws IOException {
        Run run = Run.of("check", " Tally", "--games", GameJar.build(folder, "Tally"), "--ticks", 30, "--json");

        assertThat(run.status()).as(run.toString()).isZero();
        assertThat(run.event("checked").get("ticks").asInt()).isEqualTo(60);
        assertThat(run.events("finding")).isEmpty();
    }

    @Test
    @Tag("system")
    void footballFailsWithReasons() {
        Run run = Run.of("check", "football", "--ticks", 100, "--json");

        run.failed(1, "football is not deterministic");
        assertThat(run.events("finding"))
                .hasSize(run.event("checked").get("findings").asInt())
                .extracting(finding -> finding.get("kind").asText())
                .contains("left-out", "hash-order", "math");
    }

    @Test
    @Tag("system")
    void whatAGamePrintsStaysOffStandardOutput() throws IOException {
        Path jar = GameJar.build(folder, "Tally", "System.out.println(1);");
        PrintStream out = System.out;
        var printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            Run.of("check", "tally", "--games", jar, "--ticks", 1, "--json").failed(1, "tally is not deterministic");
        } finally {
            System.setOut(out);
        }

        assertThat(printed.size()).isZero();
    }

    @Test
    void badUsageIsOneLine() {
        Run.of("check", "chess").failed(2, "There is no game 'chess'");
        Run.of("check", "counter", "--ticks", 0).failed(2, "The number of ticks");
        Run.of("check", "counter", "--java-home", folder).failed(2, "has no bin/java");
        Run.of("check", "counter", "--setup", folder.resolve("level")).failed(1, "There is no file");
    }
}
