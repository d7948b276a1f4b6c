package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.Test;

class PinnedCertificateTest extends ServerFixture {
    /** Puts the self-signed key of a new home where the configuration expects a certificate, and returns its pin. */
    private String install(String name) throws IOException {
        Home other = Home.at(folder.resolve(name));
        String pin = HostKey.of(other).pin();
        Files.move(other.path().resolve("host-key.pem"), folder.resolve("key.pem"), StandardCopyOption.ATOMIC_MOVE);
        return pin;
    }

    @Test
    void aNewKeyChangesAPinnedAddressOnlyWhenTheOperatorSaysSo() throws Exception {
        String first = install("first");
        serve("[listen]", "certificate = 'key.pem'", "private_key = 'key.pem'");

        String second = install("second");
        untilLogged("run 'evenstep ctl reload'");
        assertThat(server.address()).endsWith(first);

        assertThat(post("reload").get("message").asText()).contains("The certificate is new");
        assertThat(server.address()).endsWith(second);
        assertThat(Evenstep.browse(
                        ServerAddress.parse(server.address()),
                        Network.defaults().withHome(home())))
                .isEmpty();
    }
}
