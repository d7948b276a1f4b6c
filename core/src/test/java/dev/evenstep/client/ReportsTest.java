package dev.evenstep.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ReportsTest {
    @Test
    void reportsNameTheVersionThatIsBuilt() {
        assertThat(Path.of("pom.xml")).content().contains("<version>" + Reports.VERSION + "</version>");
    }
}
