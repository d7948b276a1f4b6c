package dev.evenstep.server.certificates;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.evenstep.net.Home;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.store.PemFile;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The renewer with a clock that the test sets, and a mock authority that never issues anything. */
@Timeout(30)
class AcmeRenewerTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    @TempDir
    Path folder;

    private final List<HostKey> certificates = new CopyOnWriteArrayList<>();
    private final Semaphore failures = new Semaphore(0);
    private final Semaphore clockReadings = new Semaphore(0);
    private volatile Instant now = Instant.now();
    private volatile HttpHandler answer = exchange -> {
        exchange.getResponseHeaders().set("Retry-After", "86400");
        exchange.sendResponseHeaders(503, -1);
        exchange.close();
    };
    private SSLContext jdkDefault;
    private HostKey ninetyDays;
    private HttpsServer authority;
    private AcmeRenewer renewer;

    @BeforeEach
    void startTheAuthority() throws Exception {
        jdkDefault = SSLContext.getDefault();
        ninetyDays = selfSigned();
        SSLContext.setDefault(servingAndTrusting(ninetyDays));
        authority = HttpsServer.create(ANY_PORT, 0);
        authority.setHttpsConfigurator(new HttpsConfigurator(SSLContext.getDefault()));
        authority.createContext("/", exchange -> answer.handle(exchange));
        authority.start();
    }

    @AfterEach
    void stopEverything() {
        if (renewer != null) {
            renewer.close();
        }
        authority.stop(0);
        SSLContext.setDefault(jdkDefault);
    }

    @Test
    void aMachineThatWakesLateRenewsAtOnceAndThenHonoursRetryAfter() throws Exception {
        store().save(ninetyDays);
        start();
        assertThat(certificates).hasSize(1);
        assertNoAttemptAfter(Duration.ofDays(59));

        now = now.plus(Duration.ofDays(2));
        failures.acquire();
        assertThat(renewer.trouble().orElseThrow()).contains("HTTP 503");

        assertNoAttemptAfter(Duration.ofHours(23));
        now = now.plus(Duration.ofHours(1));
        failures.acquire();
    }

    @Test
    void anExpiredCertificateIsNotHandedOver() throws Exception {
        store().save(ninetyDays);
        now = now.plus(Duration.ofDays(91));

        start();

        assertThat(certificates).isEmpty();
        assertThat(renewer.trouble()).isPresent();
    }

    @Test
    void aCertificateForAnotherDomainOrDirectoryIsNotHandedOver() throws Exception {
        new AcmeStore(Home.at(folder), settings("other.test", "/dir")).save(ninetyDays);
        new AcmeStore(Home.at(folder), settings("play.test", "/staging")).save(ninetyDays);

        start();

        assertThat(certificates).isEmpty();
    }

    @Test
    void aResponseThatStallsHalfwayTimesOut() {
        answer = exchange -> {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().write('{');
            exchange.getResponseBody().flush();
        };
        var client = new AcmeClient(settings("play.test", "/dir"), PemFile.newKeyPair(), Duration.ofSeconds(2));

        assertThatThrownBy(client::order).hasMessageContaining("timed out");
    }

    @Test
    void anAccountKeyThatIsDamagedOrOfALaterVersionStopsTheStart() throws Exception {
        Path file = Home.at(folder).folder("acme").resolve("account-key.pem");

        Files.writeString(file, "Evenstep ACME account key, version 2\n");
        assertThatThrownBy(this::start).hasMessageContaining("Update Evenstep");
        Files.writeString(file, "Evenstep ACME account key, version 1\n");
        assertThatThrownBy(this::start).hasMessageContaining("is damaged");
    }

    @Test
    void settingsAreReadAsPeopleWriteThem() {
        assertThat(settings(" Bücher.Test. ", "/dir").domain()).isEqualTo("xn--bcher-kva.test");
        for (String bad : List.of("", "*.play.test", "127.0.0.1", "play.test:443", "a.test,b.test")) {
            assertThatThrownBy(() -> settings(bad, "/dir")).hasMessageContaining("one DNS name");
        }
        assertThatThrownBy(() ->
                        new AcmeSettings("play.test", URI.create("http://127.0.0.1/dir"), Optional.empty(), ANY_PORT))
                .hasMessageContaining("https://");
    }

    // An attempt reads the clock three times at most, so after four readings any that was due has been reported.
    private void assertNoAttemptAfter(Duration time) throws InterruptedException {
        now = now.plus(time);
        clockReadings.drainPermits();
        clockReadings.acquire(4);
        assertThat(failures.availablePermits()).isZero();
    }

    private void start() throws IOException {
        renewer = new AcmeRenewer(
                settings("play.test", "/dir"),
                Home.at(folder),
                certificates::add,
                failures::release,
                () -> {
                    clockReadings.release();
                    return now;
                },
                Duration.ofMillis(10));
        renewer.start();
    }

    private AcmeStore store() {
        return new AcmeStore(Home.at(folder), settings("play.test", "/dir"));
    }

    private AcmeSettings settings(String domain, String path) {
        URI directory = URI.create("https://127.0.0.1:" + authority.getAddress().getPort() + path);
        return new AcmeSettings(domain, directory, Optional.empty(), ANY_PORT);
    }

    private HostKey selfSigned() throws Exception {
        KeyPair key = PemFile.newKeyPair();
        var name = new X500Name("CN=test");
        Date notAfter = Date.from(now.plus(Duration.ofDays(90)));
        var certificate = new JcaX509v3CertificateBuilder(
                        name, BigInteger.ONE, Date.from(now), notAfter, name, key.getPublic())
                .addExtension(
                        Extension.subjectAlternativeName,
                        false,
                        new GeneralNames(new GeneralName(GeneralName.iPAddress, "127.0.0.1")))
                .build(new JcaContentSignerBuilder("SHA256withECDSA").build(key.getPrivate()));
        return new HostKey(key.getPrivate(), List.of(new JcaX509CertificateConverter().getCertificate(certificate)));
    }

    private static SSLContext servingAndTrusting(HostKey identity) throws Exception {
        var store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("test", identity.key(), new char[0], identity.chain().toArray(Certificate[]::new));
        var keys = KeyManagerFactory.getInstance("SunX509");
        keys.init(store, new char[0]);
        var trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        var context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }
}
