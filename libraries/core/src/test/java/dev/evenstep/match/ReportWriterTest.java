package dev.evenstep.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ReportWriterTest {
    @Test
    void reportsNameTheVersionThatIsBuilt() {
        assertThat(Path.of("pom.xml")).content().contains("<version>" + ReportWriter.VERSION + "</version>");
    }
}
