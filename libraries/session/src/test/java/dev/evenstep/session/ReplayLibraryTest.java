package dev.evenstep.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.net.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayLibraryTest {
    @TempDir
    Path home;

    @Test
    void itKeepsItsLatestRecordingsAndAnyThatWasRenamed() throws IOException {
        var library = new ReplayLibrary(Home.at(home));
        assertThat(library.list()).isEmpty();
        library.record().close();
        Files.move(library.folder().resolve("match-1.replay"), library.folder().resolve("final.replay"));
        for (int match = 0; match < ReplayLibrary.KEPT + 2; match++) {
            library.record().close();
        }

        assertThat(library.list().stream()
                        .map(entry -> entry.file().getFileName().toString()))
                .hasSize(ReplayLibrary.KEPT + 1)
                .startsWith("match-52.replay")
                .contains("final.replay", "match-3.replay")
                .doesNotContain("match-2.replay");
    }

    @Test
    void aFileThatIsNoReplayIsListedWithItsFault() throws IOException {
        var library = new ReplayLibrary(Home.at(home));
        library.record().close();

        assertThat(library.list().get(0).players()).contains("match-1.replay is not an Evenstep replay");
    }
}
