package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Bytes;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.port.GuessRateLimiter;
import dev.evenstep.server.cluster.Directory;
import dev.evenstep.server.cluster.NatsSettings;
import dev.evenstep.server.cluster.NodeInfo;
import dev.evenstep.time.Nanos;
import io.nats.client.NKey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ClusterSettingsTest extends ServerFixture {
    @Test
    void aUrlIsReadAsPeopleWriteItAndNeverShowsItsCredentials() {
        assertThat(Config.standard().access(" NATS://ada:secret@one:4222 , tls://token@two,three:1 "))
                .hasToString("nats://one:4222,tls://two,nats://three:1");
        for (String bad : List.of("", "http://ada:secret@one", "nats://ada:se/cret@one", "ada:secret@one:x", "one,")) {
            assertThatThrownBy(() -> Config.standard().access(bad))
                    .hasMessageStartingWith("The URL of NATS")
                    .hasMessageNotContaining("cret")
                    .hasNoCause();
        }
    }

    @Test
    void anAdvertisedAddressWithoutAPortHasTheOneThatIsListenedOn() {
        assertThat(Config.advertised(" Node1.Test ", 9)).isEqualTo(ServerAddress.parse("node1.test:9"));
        assertThat(Config.advertised("[::1]", 9)).isEqualTo(ServerAddress.parse("[::1]:9"));
        assertThat(Config.advertised("[::1]:7", 9)).isEqualTo(ServerAddress.parse("[::1]:7"));
        assertThat(Config.advertised("a.test/games", 443)).hasToString("evenstep://a.test:443/games/");
        assertThat(Config.advertised("evenstep://a.test:8443/a/b/#ca", 443))
                .hasToString("evenstep://a.test:8443/a/b/#ca");
        assertThatThrownBy(() -> Config.advertised("0.0.0.0", 9)).hasMessageStartingWith("Nobody can reach");
    }

    @Test
    void aNodeOnEveryAddressMustBeToldWhichToAdvertise() {
        var launch = new Server.Launch(
                home(),
                Optional.empty(),
                Optional.empty(),
                Optional.of(0),
                List.of(),
                Optional.of("127.0.0.1:1"),
                Optional.empty());

        assertThatThrownBy(() -> serve(launch)).hasMessageContaining("--advertise");
    }

    @Test
    void aCredentialsFileIsTriedBeforeNatsIs() throws Exception {
        Path file = folder.resolve("node.creds");
        var access = new NatsSettings("127.0.0.1:1", "test", 1, Optional.of(file), Optional.empty());
        var self = new NodeInfo(
                "", "127.0.0.1:1", "", "", "", List.of(), false, new NodeInfo.Load(0, NodeInfo.Space.NONE));
        String creds = """
                -----BEGIN NATS USER JWT-----
                a.b.c
                ------END NATS USER JWT------

                -----BEGIN USER NKEY SEED-----
                %s
                ------END USER NKEY SEED------
                """;

        Files.writeString(file, creds.replace("%s", "SUcutshort"));
        assertThatThrownBy(() -> new Directory(access, () -> self, guesser -> {}))
                .hasMessageContaining("cluster.credentials_file");
        Files.writeString(
                file,
                creds.replace(
                        "%s", new String(NKey.createUser(new SecureRandom()).getSeed())));
        new Directory(access, () -> self, guesser -> {}).close();
    }

    @Test
    void guessesThatSeveralNodesAllowAtOnceAreAllPaidFor() {
        var guesses = new GuessRateLimiter();
        var guesser = Bytes.of(LOOPBACK.getAddress());
        for (int i = 0; i < 3; i++) {
            guesses.charge(guesser, 600, 1, 0);
        }

        assertThat(guesses.allows(guesser, true, 600, 1, 170 * Nanos.SECOND)).isFalse();
        assertThat(guesses.allows(guesser, true, 600, 1, 181 * Nanos.SECOND)).isTrue();
    }
}
