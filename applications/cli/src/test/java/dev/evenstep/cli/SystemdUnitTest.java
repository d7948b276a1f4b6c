package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server's exit statuses, as {@code deploy/evenstep.service} would take them. */
class SystemdUnitTest extends Deployment {
    private static final Path UNIT = ROOT.resolve("deploy/evenstep.service");
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    @Test
    void systemdFindsNoFaultInTheUnits() throws Exception {
        Run run = start(
                        "systemd",
                        words("systemd-analyze verify " + UNIT + " " + UNIT.resolveSibling("evenstep-logd.service")))
                .finish();

        assertThat(run).isEqualTo(new Run(0, "", ""));
    }

    @Test
    void aBusyPortIsTriedAgain() throws Exception {
        try (var tcp = new ServerSocket(0, 1, LOOPBACK);
                var udp = new DatagramSocket(0, LOOPBACK)) {
            for (String settings : List.of(
                    "listen.port = " + tcp.getLocalPort(),
                    "listen.port = 0\nlisten.udp_port = " + udp.getLocalPort(),
                    "listen.port = 0\nmetrics.bind = '127.0.0.1'\nmetrics.port = " + tcp.getLocalPort())) {
                Run run = serveWith(settings, "");

                String busyPort = settings.substring(settings.lastIndexOf(' ') + 1);
                assertThat(run.err()).contains(busyPort);
                assertThat(restartsAfter(run)).as(run.toString()).isTrue();
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "listen.prot = 1                | ''       | listen.prot",
                "[listen                        | ''       | is not TOML",
                "listen.proxies = [\"127.0.0.1\"] | ''       | --advertise",
                "''                             | --colour | --colour"
            })
    void badSettingsAreNotTriedAgain(String settings, String options, String cause) throws Exception {
        Run run = serveWith(settings, "--port 0 " + options);

        assertThat(run.status()).isNotZero();
        assertThat(run.err()).contains(cause);
        assertThat(restartsAfter(run)).as(run.toString()).isFalse();
    }

    private Run serveWith(String settings, String options) throws Exception {
        Path config = Files.writeString(folder.resolve("server.toml"), "version = 1\n" + settings);
        return run("server", "serve --bind 127.0.0.1 --config " + config + " " + options);
    }

    private static boolean restartsAfter(Run run) throws IOException {
        String status = String.valueOf(run.status());
        assertThat(directive("Restart")).containsExactly("on-failure");
        return run.status() != 0
                && !directive("SuccessExitStatus").contains(status)
                && !directive("RestartPreventExitStatus").contains(status);
    }

    private static List<String> directive(String name) throws IOException {
        return Files.readAllLines(UNIT).stream()
                .filter(line -> line.startsWith(name + "="))
                .flatMap(line -> words(line.substring(name.length() + 1)).stream())
                .toList();
    }
}
