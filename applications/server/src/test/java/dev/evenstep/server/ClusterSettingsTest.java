package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Bytes;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.host.GuessRateLimiter;
import dev.evenstep.server.cluster.Directory;
import dev.evenstep.server.cluster.NodeInfo;
import dev.evenstep.server.config.Config;
import dev.evenstep.server.config.NatsSettings;
import dev.evenstep.time.Nanos;
import io.nats.client.NKey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ClusterSettingsTest extends ServerFixture {
    @Test
    void aUrlIsReadAsPeopleWriteItAndNeverShowsItsCredentials() {
        assertThat(Config.standard().nats(" NATS://ada:secret@one:4222 , tls://token@two,three:1 "))
                .hasToString("nats://one:4222,tls://two,nats://three:1");
        for (String bad : List.of("", "http://ada:secret@one", "nats://ada:se/cret@one", "ada:secret@one:x", "one,")) {
            assertThatThrownBy(() -> Config.standard().nats(bad))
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
                List.of(),
                Optional.of("127.0.0.1:1"),
                Optional.empty(),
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
        var now = new AtomicLong();
        var guesses = new GuessRateLimiter(now::get, () -> new GuessRateLimiter.Rates(600, 1), any -> {});
        var guesser = Bytes.of(LOOPBACK.getAddress());
        for (int i = 0; i < 3; i++) {
            guesses.charge(guesser);
        }

        now.set(170 * Nanos.SECOND);
        assertThatThrownBy(() -> guesses.guess(guesser, true)).hasMessageContaining("Too many wrong");
        now.set(181 * Nanos.SECOND);
        assertThatCode(() -> guesses.guess(guesser, true)).doesNotThrowAnyException();
    }
}
