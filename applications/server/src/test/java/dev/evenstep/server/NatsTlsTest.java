package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The name in the URL of NATS must be on its certificate. One CA signs every certificate here. */
class NatsTlsTest extends ClusterFixture {
    private static final String CA_FILE = "cluster.ca_file = '../ca.pem'";
    private static final String NEW_KEY = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";

    /** What a server's trace shows for the message that carries a client's credentials. */
    private static final String CREDENTIALS = "<<- [CONNECT";

    private final List<NatsProcess> natsServers = new ArrayList<>();

    @BeforeEach
    void makeTheCa() throws Exception {
        openssl(NEW_KEY + " -subj /CN=ca -keyout ca.key -out ca.pem");
    }

    @AfterEach
    void stopNats() {
        System.clearProperty("javax.net.ssl.trustStore");
        System.clearProperty("javax.net.ssl.trustStorePassword");
        natsServers.forEach(NatsProcess::close);
    }

    @ParameterizedTest
    @CsvSource({"tls, true", "tls, false", "nats, true"})
    void onlyACertificateForTheNameInTheUrlGetsTheCredentials(String scheme, boolean hasCaFile) throws Exception {
        NatsProcess right = certifiedFor("DNS:localhost").withJetStream().start();
        // It is certified for the address that the name resolves to, which must not be enough.
        NatsProcess wrong =
                certifiedFor("DNS:other.test,IP:127.0.0.1").withJetStream().start();
        String trust = hasCaFile ? CA_FILE : "";
        if (!hasCaFile) {
            trustTheCaByDefault();
        }

        assertThat(natsStatus(right.url(scheme, "localhost"), trust)).isEqualTo("connected");
        assertThat(natsStatus(wrong.url(scheme, "localhost"), trust))
                .contains("its certificate is for another name", "localhost");

        assertThat(right.log()).contains(CREDENTIALS);
        assertThat(wrong.log()).doesNotContain(CREDENTIALS);
    }

    @Test
    void eachOfSeveralUrlsIsCheckedAgainstItsOwnName() throws Exception {
        NatsProcess right = certifiedFor("IP:127.0.0.1").withJetStream().start();
        NatsProcess wrong = certifiedFor("IP:127.0.0.1").withJetStream().start();
        String urls = wrong.url("nats", "localhost") + "," + right.url("tls", "127.0.0.1");
        trustTheCaByDefault();

        assertThat(natsStatus(urls, "")).isEqualTo("connected");
        right.close();

        until(() -> sites.get(0).get("status").get("nats").asText().contains("its certificate is for another name"));
        assertThat(wrong.log()).doesNotContain(CREDENTIALS);
    }

    @Test
    void aServerThatFailsTheCheckCannotSendTheNodeToAnother() throws Exception {
        NatsProcess listed = certifiedFor("DNS:other.test");
        NatsProcess gossiped = certifiedFor("IP:127.0.0.1");
        listed.inCluster(natsServers).start();
        gossiped.inCluster(natsServers).start();
        until(() -> listed.monitor("varz").path("connect_urls").size() == 2);

        assertThat(natsStatus(listed.url("tls", "127.0.0.1"), CA_FILE))
                .contains("its certificate is for another name", "127.0.0.1 found");

        assertThat(listed.log() + gossiped.log()).doesNotContain("\"lang\":\"java\"");
    }

    @Test
    void aCertificateOfAnUnknownCaIsNotBlamedOnItsName() throws Exception {
        NatsProcess unknown = certifiedFor("DNS:localhost").start();

        assertThat(natsStatus(unknown.url("tls", "localhost"), ""))
                .contains("cluster.ca_file")
                .doesNotContain("another name");
    }

    private String natsStatus(String urls, String setting) throws IOException {
        return node(List.of(), "cluster.nats = '" + urls + "'", setting)
                .get("status")
                .get("nats")
                .asText();
    }

    private NatsProcess certifiedFor(String names) throws Exception {
        var added = new NatsProcess(folder);
        natsServers.add(added);
        String key = added.name() + ".key";
        String certificate = added.name() + ".pem";
        openssl(NEW_KEY + " -subj /CN=nats -CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE"
                + " -addext subjectAltName=" + names + " -keyout " + key + " -out " + certificate);
        return added.with(
                "--trace", "--tls", "--tlscert", folder.resolve(certificate), "--tlskey", folder.resolve(key));
    }

    private void trustTheCaByDefault() throws Exception {
        var store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        try (InputStream in = Files.newInputStream(folder.resolve("ca.pem"))) {
            store.setCertificateEntry(
                    "ca", CertificateFactory.getInstance("X.509").generateCertificate(in));
        }
        Path file = folder.resolve("authorities.p12");
        try (OutputStream out = Files.newOutputStream(file)) {
            store.store(out, "changeit".toCharArray());
        }
        System.setProperty("javax.net.ssl.trustStore", file.toString());
        System.setProperty("javax.net.ssl.trustStorePassword", "changeit");
    }

    private void openssl(String arguments) throws Exception {
        Process openssl = new ProcessBuilder(("openssl " + arguments).split(" "))
                .directory(folder.toFile())
                .start();
        assertThat(openssl.waitFor()).isZero();
    }
}
