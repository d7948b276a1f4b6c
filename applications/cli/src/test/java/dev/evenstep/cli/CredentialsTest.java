package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Where the tickets and create keys of real processes go. */
@Tag("system")
@Timeout(120)
class CredentialsTest {
    private static final String KEY = "sesame";
    private static final String SECRET = "0123456789abcdef".repeat(2);

    @TempDir
    Path folder;

    private Program serve(String name, String settings) throws IOException {
        Files.writeString(folder.resolve("secret"), SECRET);
        Path config = Files.writeString(folder.resolve(name + ".toml"), "version = 1\n" + settings);
        return new Program(
                folder.resolve(name), "serve", "--json", "--bind", "127.0.0.1", "--port", 0, "--config", config);
    }

    private static String address(Program server) throws Exception {
        return server.awaitEvent("listening").get("address").asText();
    }

    private static String ticket(String subject) throws JOSEException {
        var ticket = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256),
                new JWTClaimsSet.Builder()
                        .subject(subject)
                        .expirationTime(Date.from(Instant.now().plusSeconds(600)))
                        .build());
        ticket.sign(new MACSigner(SECRET));
        return ticket.serialize();
    }

    private Program run(Map<String, String> environment, Object... args) throws IOException {
        return new Program(Files.createTempDirectory(folder, "home"), environment, args);
    }

    private static void isUnauthorised(Program program) throws Exception {
        try (program) {
            program.finish().failed(1, "only to the default server");
        }
    }

    // The other server would accept both credentials, so its refusals show that it was sent neither.
    @Test
    void theEnvironmentsCredentialsGoToTheDefaultServerAlone() throws Exception {
        String settings = "rooms.create_key = '" + KEY + "'\n[tickets]\nalgorithm = 'HS256'\nkey_file = 'secret'\n";
        try (Program own = serve("own", settings);
                Program other = serve("other", settings)) {
            Map<String, String> ada = Map.of(
                    "EVENSTEP_SERVER", address(own), "EVENSTEP_CREATE_KEY", KEY, "EVENSTEP_TICKET", ticket("ada"));
            Map<String, String> bob = Map.of("EVENSTEP_SERVER", address(own), "EVENSTEP_TICKET", ticket("bob"));
            Path keyFile = Files.writeString(folder.resolve("key"), KEY);

            isUnauthorised(run(ada, "host", "counter", "--bot", "--server", address(other), "--ticket", ticket("ada")));
            isUnauthorised(run(ada, "browse", address(other)));
            try (Program host = run(
                    Map.of(),
                    "host",
                    "counter",
                    "--bot",
                    "--json",
                    "--ticks",
                    30,
                    "--server",
                    address(other),
                    "--ticket",
                    ticket("ada"),
                    "--key-file",
                    keyFile)) {
                isUnauthorised(run(bob, "join", host.invite(), "--bot"));
                try (Program guest =
                        run(Map.of(), "join", host.invite(), "--bot", "--json", "--ticket", ticket("bob"))) {
                    assertThat(guest.finish().end()).isEqualTo(host.finish().end());
                }
            }

            try (Program host = run(ada, "host", "counter", "--bot", "--json", "--ticks", 30, "--server");
                    Program guest = run(bob, "join", host.invite(), "--bot", "--json")) {
                assertThat(guest.finish().end()).isEqualTo(host.finish().end());
            }
        }
    }
}
