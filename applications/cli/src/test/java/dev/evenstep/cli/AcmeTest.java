package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.net.Home;
import dev.evenstep.net.HostKey;
import dev.evenstep.server.certificates.AcmeRenewer;
import dev.evenstep.server.certificates.AcmeSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The ACME client against a real certificate authority on loopback. */
@Tag("system")
@Timeout(90)
class AcmeTest {
    private static final Duration NINETY_DAYS = Duration.ofDays(90);

    @TempDir
    Path folder;

    private final BlockingQueue<HostKey> certificates = new LinkedBlockingQueue<>();
    private final AtomicInteger failures = new AtomicInteger();
    private final List<AcmeRenewer> renewers = new ArrayList<>();
    private SSLContext jdkDefault;
    private Pebble pebble;

    @BeforeEach
    void rememberTheDefaultTrust() throws Exception {
        jdkDefault = SSLContext.getDefault();
    }

    @AfterEach
    void stopEverything() {
        renewers.forEach(AcmeRenewer::close);
        pebble.close();
        SSLContext.setDefault(jdkDefault);
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("evenstep-acme"));
    }

    @Test
    void aCertificateIsIssuedThenRenewedWithANewKeyThenReusedAfterARestart() throws Exception {
        startPebble(Duration.ofSeconds(30));
        AcmeRenewer renewer = start(pebble.challengeAddress());

        assertThat(renewer.trouble()).isEmpty();
        HostKey first = certificates.remove();
        assertIssuedByPebble(first);
        occupy(pebble.challengeAddress()).close();

        HostKey second = certificates.take();
        Instant expiry = first.chain().get(0).getNotAfter().toInstant();
        assertThat(Instant.now()).isBetween(expiry.minusSeconds(10), expiry);
        assertIssuedByPebble(second);
        assertThat(second.pin()).isNotEqualTo(first.pin());

        renewer.close();
        pebble.close();
        start(pebble.challengeAddress());
        assertThat(certificates.remove().chain()).isEqualTo(second.chain());
        assertThat(failures).hasValue(0);
        assertThat(storedFiles()).hasSize(2).allSatisfy(file -> {
            assertThat(Files.readString(file)).containsPattern("^Evenstep ACME [a-z ]+, version 1\n-----BEGIN");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
        });
    }

    @Test
    void aDamagedCertificateIsReplacedUnderTheSameAccount() throws Exception {
        startPebble(NINETY_DAYS);
        start(pebble.challengeAddress()).close();
        HostKey first = certificates.remove();
        Path file = storedFiles().get(1);
        Files.writeString(file, Files.readString(file).substring(0, 100));

        start(pebble.challengeAddress());

        assertThat(certificates.remove().pin())
                .isEqualTo(HostKey.given(file, file).pin())
                .isNotEqualTo(first.pin());
        assertThat(pebble.log()).containsOnlyOnce("accounts in memory");
    }

    @Test
    void aFailedChallengeIsReportedWithItsCause() throws Exception {
        startPebble(NINETY_DAYS);

        AcmeRenewer renewer =
                start(new InetSocketAddress(pebble.challengeAddress().getAddress(), 0));

        assertThat(certificates).isEmpty();
        assertThat(failures).hasValue(1);
        assertThat(renewer.trouble().orElseThrow())
                .contains("localhost", "HTTP-01 challenge failed", "connection refused", "port 80")
                .hasLineCount(1);
    }

    @Test
    void aBusyChallengePortCostsNoValidationAndIsTriedAgain() throws Exception {
        startPebble(NINETY_DAYS);
        AcmeRenewer renewer;
        try (ServerSocket busy = occupy(pebble.challengeAddress())) {
            renewer = start(pebble.challengeAddress());

            assertThat(renewer.trouble().orElseThrow()).contains(":" + busy.getLocalPort(), "in use");
            assertThat(pebble.log()).doesNotContain("Attempting to validate");
        }

        assertIssuedByPebble(certificates.take());
        Program.await(() -> renewer.trouble().isEmpty());
        assertThat(pebble.log()).contains("Attempting to validate");
    }

    @Test
    void aCertificateThatCannotBeStoredIsUsedAndStoredLaterWithoutAnotherOrder() throws Exception {
        startPebble(NINETY_DAYS);
        start(pebble.challengeAddress()).close();
        certificates.clear();
        Path file = storedFiles().get(1);
        Files.delete(file);
        Path obstacle = Files.createDirectories(Path.of(file + ".new", "obstacle"));

        AcmeRenewer renewer = start(pebble.challengeAddress());
        HostKey issued = certificates.remove();
        assertThat(renewer.trouble().orElseThrow()).contains("Cannot write " + file);

        Files.delete(obstacle);
        Program.await(() -> renewer.trouble().isEmpty());
        assertThat(HostKey.given(file, file).chain()).isEqualTo(issued.chain());
    }

    @Test
    void anAuthorityThatJavaDoesNotTrustIsRefused() throws Exception {
        pebble = new Pebble(folder.resolve("pebble"), NINETY_DAYS);

        assertThat(start(pebble.challengeAddress()).trouble().orElseThrow()).contains("Java does not trust");
    }

    private void startPebble(Duration lifetime) throws Exception {
        pebble = new Pebble(folder.resolve("pebble"), lifetime);
        SSLContext.setDefault(pebble.sslContext());
    }

    private AcmeRenewer start(InetSocketAddress challengeAddress) throws IOException {
        var settings =
                new AcmeSettings(Pebble.DOMAIN, pebble.directory(), Optional.of("admin@example.org"), challengeAddress);
        var renewer = new AcmeRenewer(
                settings, Home.at(folder.resolve("home")), certificates::add, failures::incrementAndGet);
        renewers.add(renewer);
        renewer.start();
        return renewer;
    }

    /** The account's key, and then the certificate. */
    private List<Path> storedFiles() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("home/acme"))) {
            return files.filter(file -> !file.endsWith("lock")).sorted().toList();
        }
    }

    private static ServerSocket occupy(InetSocketAddress address) throws IOException {
        return new ServerSocket(address.getPort(), 1, address.getAddress());
    }

    private void assertIssuedByPebble(HostKey issued) throws Exception {
        var trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(KeyStore.getInstance(pebble.trustStore().toFile(), Pebble.TRUST_STORE_PASSWORD.toCharArray()));
        ((X509TrustManager) trust.getTrustManagers()[0])
                .checkServerTrusted(issued.chain().toArray(X509Certificate[]::new), "ECDHE_ECDSA");
        X509Certificate leaf = issued.chain().get(0);
        assertThat(leaf.getSubjectAlternativeNames()).containsExactly(List.of(2, Pebble.DOMAIN));
        assertThat(((ECPublicKey) leaf.getPublicKey()).getParams().getOrder().bitLength())
                .isEqualTo(256);
    }
}
