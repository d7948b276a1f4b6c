package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The repository's own {@code ./evenstep}, and the class-data sharing archive that it makes. */
@Tag("system")
@Timeout(600)
class LauncherTest {
    private static final Path ROOT = Path.of(System.getProperty("evenstep.root"));
    private static final Path ARCHIVE = ROOT.resolve("target/evenstep.jsa");
    private static final String LOG_CLASSES = "-Xlog:class+load";
    private static final String FROM_THE_ARCHIVE = "shared objects file (top)";

    @Test
    void aCommandStartsFromTheArchiveUnlessThatIsTruncated() throws Exception {
        assertThat(versionWith(LOG_CLASSES)).contains(FROM_THE_ARCHIVE);

        byte[] whole = Files.readAllBytes(ARCHIVE);
        // It is moved aside, since a running JVM may have it mapped.
        Path aside = Files.move(ARCHIVE, ARCHIVE.resolveSibling("whole.jsa"), REPLACE_EXISTING);
        try {
            Files.write(ARCHIVE, Arrays.copyOf(whole, whole.length / 2));
            assertThat(versionWith(LOG_CLASSES)).doesNotContain(FROM_THE_ARCHIVE);
        } finally {
            Files.move(aside, ARCHIVE, REPLACE_EXISTING);
        }
    }

    @Test
    void aUserMayMakeAnArchiveOfTheirOwn(@TempDir Path folder) throws Exception {
        versionWith("-XX:ArchiveClassesAtExit=" + folder.resolve("own.jsa"));

        assertThat(folder.resolve("own.jsa")).isNotEmptyFile();
    }

    /** Returns all that it prints, and asserts that it succeeds. */
    private static String versionWith(String javaOptions) throws Exception {
        var builder = new ProcessBuilder(ROOT.resolve("evenstep").toString(), "--version").redirectErrorStream(true);
        builder.environment().put("JAVA_OPTS", javaOptions);
        Process launcher = builder.start();
        String output = new String(launcher.getInputStream().readAllBytes(), UTF_8);
        assertThat(launcher.waitFor()).as(output).isZero();
        return output;
    }
}
