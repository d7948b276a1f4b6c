package dev.evenstep.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.cli.LocalAuthority.Issued;
import dev.evenstep.net.ServerAddress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.PublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;

/** A server's certificate is renewed or expires, while players play and keep the address that they saved. */
class CertificateRenewalTest extends Deployment {
    private static final String NAME = "localhost";
    private static final String ADDRESS = "evenstep://localhost:\\d+#ca";
    private static final String EXPIRY = "evenstep_certificate_expiry_timestamp_seconds";
    private static final String FILES = "listen.certificate = 'chain.pem'\nlisten.private_key = 'key.pem'\n";

    @Test
    void acmeRenewsTheKeyDuringAMatch() throws Exception {
        // The renewal is due after 20 s. The match lasts 22 s, and starts after a countdown.
        int ticks = 22 * 60;
        try (var pebble = new Pebble(folder.resolve("pebble"), Duration.ofSeconds(30))) {
            jvmOptions.addAll(pebble.jvmOptions());
            Served server = serve("server", """
                    listen.advertise = '%s'
                    acme.agree_to_terms = true
                    acme.directory = '%s'
                    acme.http_port = %d""".formatted(
                            NAME, pebble.directory(), pebble.challengeAddress().getPort()));
            assertThat(server.address()).matches(ADDRESS);
            PublicKey first = shownKey(server, pebble);
            double firstExpiry = server.metric(EXPIRY);
            Duel duel = play(server.address(), "counter --ticks " + ticks);
            assertThat(shownKey(server, pebble)).isEqualTo(first);

            Program.await(() -> server.metric(EXPIRY) > firstExpiry);

            assertThat(shownKey(server, pebble)).isNotEqualTo(first);
            reconnectPlayers(server);
            duel.assertEndsInSync(ticks);
            assertANewPlayerPlaysAt(server.address());
            assertThat(server.events("certificate-failed")).isZero();
        }
    }

    @Test
    void replacedFilesAreReadByThemselvesAndOnAReload() throws Exception {
        int ticks = 10 * 60;
        LocalAuthority authority = trustedAuthority();
        install(authority.issue(NAME, Duration.ofDays(10)), now());
        Served server = serve("server", FILES);
        assertThat(server.address()).matches(ADDRESS);
        Duel duel = play(server.address(), "counter --ticks " + ticks);

        Issued second = authority.issue(NAME, Duration.ofDays(11));
        FileTime replacedAt = now();
        install(second, replacedAt);
        Program.await(() -> expiry(server).equals(second.expiry()));
        reconnectPlayers(server);

        // These files seem unchanged, so nothing but the reload reads them.
        Issued third = authority.issue(NAME, Duration.ofDays(12));
        install(third, replacedAt);
        assertThat(run("server", "ctl reload").out()).contains("The certificate is new.");
        assertThat(expiry(server)).isEqualTo(third.expiry());

        duel.assertEndsInSync(ticks);
        assertANewPlayerPlaysAt(server.address());
    }

    @Test
    void aCertificateThatPlayersWouldRefuseDoesNotReplaceAGoodOne() throws Exception {
        LocalAuthority authority = trustedAuthority();
        Issued good = authority.issue(NAME);
        install(good, now());
        Served server = serve("server", FILES);
        Map<Issued, String> causes = Map.of(
                authority.issue("other.example.com"), "No authority vouches",
                new LocalAuthority(folder.resolve("stranger")).issue(NAME), "No authority vouches",
                authority.issue(NAME, Duration.ofDays(-1)), "expired at",
                authority.issue(NAME, Duration.ofDays(31)), "is not valid until");

        for (Map.Entry<Issued, String> bad : causes.entrySet()) {
            install(bad.getKey(), now());
            run("server", "ctl reload").failed(1, bad.getValue());
            assertThat(expiry(server)).isEqualTo(good.expiry());
        }
        server.program().awaitLog("the server keeps its certificate");
        assertThat(run("player", "browse " + server.address()).status()).isZero();
    }

    @Test
    void anExpiredCertificateIsLoggedAndMeasuredUntilItIsRenewed() throws Exception {
        LocalAuthority authority = trustedAuthority();
        Issued expiring = authority.issue(NAME, Duration.ofSeconds(5));
        install(expiring, now());
        Served server = serve("server", FILES);

        server.program().awaitLog("the certificate expired at " + expiring.expiry());

        assertThat(expiry(server)).isEqualTo(expiring.expiry()).isInThePast();
        run("player", "browse " + server.address()).failed(1, "its operator must renew it");

        install(authority.issue(NAME), now());
        Program.await(() -> expiry(server).isAfter(Instant.now()));
        assertThat(run("player", "browse " + server.address()).status()).isZero();
    }

    private LocalAuthority trustedAuthority() throws Exception {
        var authority = new LocalAuthority(folder.resolve("authority"));
        jvmOptions.addAll(authority.jvmOptions());
        return authority;
    }

    private static FileTime now() {
        return FileTime.from(Instant.now());
    }

    private void install(Issued issued, FileTime modified) throws IOException {
        replace("key.pem", issued.key(), modified);
        replace("chain.pem", issued.certificate(), modified);
    }

    private void replace(String name, Path source, FileTime modified) throws IOException {
        Path copy = Files.setLastModifiedTime(Files.copy(source, folder.resolve("next")), modified);
        Files.move(copy, folder.resolve(name), ATOMIC_MOVE);
    }

    private static Instant expiry(Served server) throws IOException {
        return Instant.ofEpochSecond((long) server.metric(EXPIRY));
    }

    private static int port(Served server) {
        return ServerAddress.parse(server.address()).port();
    }

    private static PublicKey shownKey(Served server, Pebble pebble) throws Exception {
        try (var socket = (SSLSocket) pebble.sslContext().getSocketFactory().createSocket("127.0.0.1", port(server))) {
            return socket.getSession().getPeerCertificates()[0].getPublicKey();
        }
    }

    /** Resets both players' control connections, and waits until they are back in their match. */
    private void reconnectPlayers(Served server) throws Exception {
        assertThat(server.events("reconnected")).isZero();
        Run reset = start("ss", words("ss -HKt state established dst 127.0.0.1:" + port(server)))
                .finish();
        assertThat(reset.out()).as(reset.toString()).hasLineCount(2);
        Program.await(() -> server.events("reconnected") == 2 || server.metric("evenstep_matches") == 0);
        assertThat(server.metric("evenstep_matches")).as(server.program().log()).isOne();
    }

    private void assertANewPlayerPlaysAt(String address) throws Exception {
        Run run = run("newcomer", "host counter --players 1 --ticks 1 --bot --server " + address);
        assertThat(run.status()).as(run.toString()).isZero();
    }
}
