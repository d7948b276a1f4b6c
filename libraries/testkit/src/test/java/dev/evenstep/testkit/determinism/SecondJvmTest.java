package dev.evenstep.testkit.determinism;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SecondJvmTest {
    @Test
    void itInheritsWhatAGameMayNeedAndNoAgent() {
        assertThat(SecondJvm.inherited(List.of(
                        "-Dlevel=2",
                        "-agentlib:jdwp=server=y",
                        "-javaagent:cover.jar",
                        "-Xmx2g",
                        "-Xrunjdwp:server=y",
                        "-Dcom.sun.management.jmxremote",
                        "-Duser.language=en",
                        "--enable-preview")))
                .containsExactly("-Dlevel=2", "-Xmx2g", "--enable-preview");
    }
}
