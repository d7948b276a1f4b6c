package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.evenstep.Refusal;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.server.config.Config;
import dev.evenstep.server.config.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Configuration files with which the release's server started. */
class ReleasedConfigTest extends ServerFixture {
    private static final Path RELEASED = Path.of("src/test/resources/released");
    private static final String CREATE_KEY = "a long random phrase";

    @ParameterizedTest
    @ValueSource(strings = {"server.toml", "node.toml"})
    void everyKeyIsKnownAndKeepsItsValue(String name) throws IOException {
        Path file = RELEASED.resolve(name);
        Config config = Config.read(file);

        for (Map.Entry<String, JsonNode> table :
                new TomlMapper().readTree(Files.readString(file)).properties()) {
            for (Map.Entry<String, JsonNode> entry : table.getValue().properties()) {
                String key = table.getKey() + "." + entry.getKey();
                Setting setting = Setting.named(key).orElseThrow();
                Object value = entry.getValue().isInt()
                        ? config.number(setting)
                        : setting == Setting.TICKET_KEY_FILE
                                ? String.join(",", config.texts(setting))
                                : config.text(setting);
                assertThat(value).as(key).hasToString(entry.getValue().asText());
            }
        }
    }

    @Test
    void aServerStartsFromItAndAppliesItsKeysTicketsAndLimits() throws Exception {
        for (String name : List.of("server.toml", "host-key.pem", "ticket-secret")) {
            Files.copy(RELEASED.resolve(name), folder.resolve(name));
        }
        serve(launch(Optional.of(folder.resolve("server.toml")), List.of()));

        assertThat(ServerAddress.parse(server.address()).pin()).contains("KNNBKYIFGX7QMD7P33FBOI7VFE");
        assertThat(server.htttpAddress()).isPresent();
        assertThat(folder.resolve("recorded")).isDirectory();
        assertRefused("another phrase", ticket("arena"), Refusal.Reason.UNAUTHORISED);
        assertRefused(CREATE_KEY, ticket("another audience"), Refusal.Reason.UNAUTHORISED);
        createRoom(CREATE_KEY, ticket("arena"));
        assertRefused(CREATE_KEY, ticket("arena"), Refusal.Reason.SERVER_FULL);
    }

    private String ticket(String audience) throws Exception {
        var ticket = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256),
                new JWTClaimsSet.Builder()
                        .subject("user-7")
                        .audience(audience)
                        .expirationTime(Date.from(Instant.now().plusSeconds(600)))
                        .build());
        ticket.sign(
                new MACSigner(Files.readString(folder.resolve("ticket-secret")).strip()));
        return ticket.serialize();
    }

    private void createRoom(String key, String ticket) throws RefusedException {
        Network network =
                Network.defaults().withHome(Home.at(folder.resolve("player"))).withTimeout(TIMEOUT);
        Evenstep.createEmpty(ServerAddress.parse(server.address()), key, ticket, SUM.info(), ENDLESS, network);
    }

    private void assertRefused(String key, String ticket, Refusal.Reason reason) {
        assertThatExceptionOfType(RefusedException.class)
                .isThrownBy(() -> createRoom(key, ticket))
                .extracting(refused -> refused.refusal().reason())
                .isEqualTo(reason);
    }
}
