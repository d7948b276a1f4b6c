package dev.evenstep.logging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFilesTest {
    @TempDir
    Path folder;

    @Test
    void keepsTheNewestFilesWithWholeLinesAcrossRestarts() throws IOException {
        for (int line = 1; line <= 9; line++) {
            try (var files = new LogFiles(folder, 15, 3)) {
                files.write("line " + line);
            }
        }

        assertThat(folder.resolve("evenstep.log")).hasContent("line 9");
        assertThat(folder.resolve("evenstep.log.1")).hasContent("line 7\nline 8");
        assertThat(folder.resolve("evenstep.log.2")).hasContent("line 5\nline 6");
        assertThat(folder.toFile().listFiles()).hasSize(3);
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            assertThat(Files.getPosixFilePermissions(folder.resolve("evenstep.log")))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }

    @Test
    void aSingleFileStartsAgain() throws IOException {
        try (var files = new LogFiles(folder, 5, 1)) {
            files.write("one");
            files.write("two");
        }

        assertThat(folder.toFile().list()).containsExactly("evenstep.log");
        assertThat(folder.resolve("evenstep.log")).hasContent("two");
    }

    @Test
    void rotationMakesADeletedFileAgain() throws IOException {
        try (var files = new LogFiles(folder, 5, 3)) {
            files.write("one");
            Files.delete(files.path());
            files.write("two");
        }

        assertThat(folder.resolve("evenstep.log")).hasContent("two");
    }
}
