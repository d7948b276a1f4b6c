package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A certificate authority made with openssl. faketime dates its certificates back, so that one can expire in seconds. */
final class LocalAuthority {
    private static final String PASSWORD = "authority";
    private static final Duration LIFETIME = Duration.ofDays(30);

    private final Path folder;
    private int issued;

    /** A certificate and its key, in PEM files. */
    record Issued(Path certificate, Path key, Instant expiry) {}

    LocalAuthority(Path folder) throws Exception {
        this.folder = Files.createDirectories(folder);
        request(LIFETIME.multipliedBy(2), "-days 365 -subj /CN=authority -keyout root.key -out root.pem");
        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        trusted.setCertificateEntry("root", read(folder.resolve("root.pem")));
        try (OutputStream out = Files.newOutputStream(folder.resolve("trust.p12"))) {
            trusted.store(out, PASSWORD.toCharArray());
        }
    }

    /** The options that make another JVM trust this authority, and no other. */
    List<String> jvmOptions() {
        return List.of(
                "-Djavax.net.ssl.trustStore=" + folder.resolve("trust.p12"),
                "-Djavax.net.ssl.trustStorePassword=" + PASSWORD);
    }

    Issued issue(String name) throws Exception {
        return issue(name, LIFETIME.dividedBy(2));
    }

    /** A certificate with a new key. It has already expired if {@code left} is negative. */
    Issued issue(String name, Duration left) throws Exception {
        int serial = ++issued;
        request(LIFETIME.minus(left), """
                -days %d -CA root.pem -CAkey root.key -subj /CN=%2$s -addext subjectAltName=DNS:%2$s
                -addext basicConstraints=CA:FALSE -keyout %3$d.key -out %3$d.pem""".formatted(LIFETIME.toDays(), name, serial));
        Path certificate = folder.resolve(serial + ".pem");
        return new Issued(
                certificate,
                folder.resolve(serial + ".key"),
                read(certificate).getNotAfter().toInstant());
    }

    private void request(Duration ago, String options) throws Exception {
        String command =
                "faketime -f " + (ago.isNegative() ? "+" : "-") + ago.abs().toSeconds()
                        + " openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes " + options;
        Process openssl = new ProcessBuilder(command.split("\\s+"))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(openssl.getInputStream().readAllBytes(), UTF_8);
        assertThat(openssl.waitFor()).as(output).isZero();
    }

    private static X509Certificate read(Path pem) throws Exception {
        try (InputStream in = Files.newInputStream(pem)) {
            return (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(in);
        }
    }
}
