package dev.evenstep.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageTest {
    @TempDir
    Path docs;

    private Path file() throws IOException {
        return Files.writeString(docs.resolve("page.md"), "Before.\n<!-- a -->\nold\n<!-- /a -->\nAfter.\n");
    }

    @Test
    void onlyTheBlockIsRewritten() throws IOException {
        Path file = file();
        new Page(file).put("a", new Table("Link", "Bytes").row("lan", Table.number(2500.4, 0)));

        assertThat(file).hasContent("""
                Before.
                <!-- a -->

                | Link | Bytes |
                |---|---|
                | lan | 2,500 |

                <!-- /a -->
                After.
                """);
    }

    @Test
    void aBlockThatThePageLacksIsAnError() throws IOException {
        var page = new Page(file());

        assertThatThrownBy(() -> page.put("b", "new")).hasMessage("page.md has no block named b.");
    }

    @Test
    void aPlotIsWellFormedWhateverItsLabels() throws Exception {
        Path file = file();
        new Page(file)
                .plot("a", Plot.bars("R&D <1", "Link", List.of("lan", "far")).series("One", 0, 1234));

        var svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(docs.resolve("plots/a.svg").toFile());
        assertThat(svg.getDocumentElement().getTextContent()).contains("R&D <1", "far", "1,234", "1,500");
        assertThat(file).content().contains("(plots/a.svg)");
    }
}
