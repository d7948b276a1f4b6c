package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * Debian's pebble, a certificate authority for tests, on free loopback ports. It validates every order for {@link
 * #DOMAIN} by a real HTTP-01 request to {@link #challengeAddress}.
 */
final class Pebble implements AutoCloseable {
    /** The hosts file resolves this, so no DNS server is asked. */
    static final String DOMAIN = "localhost";

    static final String TRUST_STORE_PASSWORD = "pebble";

    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final Path folder;
    private final KeyStore trusted = KeyStore.getInstance("PKCS12");
    private final int directoryPort;
    private final int managementPort;
    private final int challengePort;
    private final Process process;

    /** Returns once it answers. Its certificates last for {@code lifetime}, and its files go in {@code folder}. */
    Pebble(Path folder, Duration lifetime) throws Exception {
        this.folder = Files.createDirectories(folder);
        try (var directory = new ServerSocket(0, 1, LOOPBACK);
                var management = new ServerSocket(0, 1, LOOPBACK);
                var challenge = new ServerSocket(0, 1, LOOPBACK)) {
            directoryPort = directory.getLocalPort();
            managementPort = management.getLocalPort();
            challengePort = challenge.getLocalPort();
        }
        makeTlsCertificate();
        process = launch(lifetime);
        try {
            Program.await(() -> fetchRoot() && answers());
            try (OutputStream out = Files.newOutputStream(trustStore())) {
                trusted.store(out, TRUST_STORE_PASSWORD.toCharArray());
            }
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    URI directory() {
        return URI.create("https://127.0.0.1:" + directoryPort + "/dir");
    }

    /** Where it looks for the answer to a challenge, in the place of port 80. */
    InetSocketAddress challengeAddress() {
        return new InetSocketAddress(LOOPBACK, challengePort);
    }

    /** A PKCS #12 file with its own TLS certificate and the root of those that it issues. */
    Path trustStore() {
        return folder.resolve("trust.p12");
    }

    /** The options that make {@link #trustStore} the default of another JVM. */
    List<String> jvmOptions() {
        return List.of(
                "-Djavax.net.ssl.trustStore=" + trustStore(),
                "-Djavax.net.ssl.trustStorePassword=" + TRUST_STORE_PASSWORD);
    }

    /** Trusts what {@link #trustStore} holds. */
    SSLContext sslContext() throws GeneralSecurityException {
        var trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(trusted);
        var context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }

    String log() throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    private void makeTlsCertificate() throws Exception {
        String command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=pebble"
                + " -addext subjectAltName=IP:127.0.0.1 -keyout tls.key -out tls.pem";
        Process openssl = new ProcessBuilder(command.split(" "))
                .directory(folder.toFile())
                .start();
        assertThat(openssl.waitFor()).isZero();
        trusted.load(null, null);
        try (InputStream in = Files.newInputStream(folder.resolve("tls.pem"))) {
            trust("tls", in);
        }
    }

    private Process launch(Duration lifetime) throws IOException {
        Map<String, Object> settings = Map.ofEntries(
                Map.entry("listenAddress", "127.0.0.1:" + directoryPort),
                Map.entry("managementListenAddress", "127.0.0.1:" + managementPort),
                Map.entry("certificate", "tls.pem"),
                Map.entry("privateKey", "tls.key"),
                Map.entry("httpPort", challengePort),
                Map.entry("certificateValidityPeriod", lifetime.toSeconds()));
        new ObjectMapper().writeValue(folder.resolve("pebble.json").toFile(), Map.of("pebble", settings));
        var builder = new ProcessBuilder("pebble", "-config", "pebble.json")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        // By default it sleeps at random before a validation, and skips half of those that it has done before.
        builder.environment().putAll(Map.of("PEBBLE_VA_NOSLEEP", "1", "PEBBLE_AUTHZREUSE", "0"));
        return builder.start();
    }

    private boolean fetchRoot() throws Exception {
        assertThat(process.isAlive()).as(log()).isTrue();
        try (InputStream in = get(URI.create("https://127.0.0.1:" + managementPort + "/roots/0"))) {
            trust("root", in);
            return true;
        } catch (ConnectException notYet) {
            return false;
        }
    }

    private boolean answers() throws Exception {
        try {
            get(directory()).close();
            return true;
        } catch (ConnectException notYet) {
            return false;
        }
    }

    private InputStream get(URI url) throws Exception {
        var connection = (HttpsURLConnection) url.toURL().openConnection();
        connection.setSSLSocketFactory(sslContext().getSocketFactory());
        return connection.getInputStream();
    }

    private void trust(String alias, InputStream pem) throws GeneralSecurityException {
        trusted.setCertificateEntry(
                alias, CertificateFactory.getInstance("X.509").generateCertificate(pem));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
