package dev.evenstep.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DesyncReporterTest {
    @Test
    void reportsNameTheVersionThatIsBuilt() {
        assertThat(Path.of("pom.xml")).content().contains("<version>" + DesyncReporter.VERSION + "</version>");
    }
}
