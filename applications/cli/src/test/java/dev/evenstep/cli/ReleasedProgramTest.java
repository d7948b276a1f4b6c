package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.net.Invite;
import dev.evenstep.net.ServerAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** This build and the release's own jar, as each other's clients and hosts. */
class ReleasedProgramTest extends Deployment {
    private static final Path JAR = ROOT.resolve("target/release/evenstep.jar");
    private static final String SERVE = "serve --bind 127.0.0.1 --port ";

    @BeforeAll
    static void requireTheRelease() {
        assertThat(JAR).as("the jar that .ci/compare-api builds").exists();
    }

    @Test
    void theReleasesClientIsToldOfTheMismatchByAServer() throws Exception {
        Served server = serve("server", "");
        Program host = start("host", evenstep("host counter --bot --server " + server.address()));

        assertEveryRequestIsAMismatch(ReleasedProgramTest::release, host.invite());
    }

    @Test
    void theReleasesClientIsToldOfTheMismatchByAHostingPlayer() throws Exception {
        Program host = start("host", evenstep("host counter --bot --bind 127.0.0.1 --port 0"));

        assertEveryRequestIsAMismatch(ReleasedProgramTest::release, host.invite());
    }

    @Test
    void thisClientIsToldOfTheMismatchByTheReleasesServer() throws Exception {
        Served server = served("server", release(SERVE + 0));
        Program host = start("host", release("host counter --bot --server " + server.address()));

        assertEveryRequestIsAMismatch(this::evenstep, host.invite());
    }

    @Test
    void anUpgradedServerKeepsItsAddress() throws Exception {
        Served old = served("server", release(SERVE + 0));
        assertThat(run("server", "ctl drain").status()).isZero();
        assertThat(old.program().finish().status()).isZero();

        Served upgraded = served(
                "server", evenstep(SERVE + ServerAddress.parse(old.address()).port()));

        assertThat(upgraded.address()).isEqualTo(old.address());
        assertThat(run("player", "browse " + old.address()).status()).isZero();
    }

    private static List<String> release(String command) {
        var line = new ArrayList<>(Program.commandLine());
        line.subList(line.indexOf("-cp"), line.size()).clear();
        line.addAll(List.of("-jar", JAR.toString()));
        line.addAll(words(command + " --json"));
        return line;
    }

    private void assertEveryRequestIsAMismatch(Function<String, List<String>> client, String invite) throws Exception {
        Invite room = Invite.parse(invite);
        // The release cannot read an invite's secret.
        Invite withoutSecret = room.server().invite(room.code());
        for (String command : List.of(
                "join " + withoutSecret + " --bot",
                "host counter --bot --server " + room.server(),
                "browse " + room.server())) {
            Run run = start("client", client.apply(command)).finish();

            assertThat(run.event("refused").get("reason").asText())
                    .as("%s: %s", command, run)
                    .isEqualTo("version-mismatch");
            run.failed(1, "version");
        }
    }
}
