package dev.evenstep.server.cluster;

import dev.evenstep.net.trust.HostCheckingTrustManager;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Optional;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedTrustManager;

/**
 * Judges a NATS server's certificate, and its name too. The JDK checks the name only for a socket whose endpoint identification is
 * switched on. The NATS client leaves that off, and lets its user choose nothing but the context.
 */
final class NatsTrustManager extends HostCheckingTrustManager {
    private final X509ExtendedTrustManager authorities;

    private NatsTrustManager(X509ExtendedTrustManager authorities) {
        this.authorities = authorities;
    }

    /** A context that trusts the authorities in a PEM file, or without one Java's own. It shows the certificate of {@code javax.net.ssl.keyStore}, if that is set. */
    static SSLContext context(Optional<Path> pem) throws IOException {
        try {
            var trust = new NatsTrustManager(authorities(pem.isPresent() ? read(pem.get()) : null));
            String file = System.getProperty("javax.net.ssl.keyStore");
            char[] password =
                    System.getProperty("javax.net.ssl.keyStorePassword", "").toCharArray();
            var keys = KeyManagerFactory.getInstance("PKIX");
            keys.init(file == null ? null : KeyStore.getInstance(new File(file), password), password);
            var tls = SSLContext.getInstance("TLS");
            tls.init(keys.getKeyManagers(), new TrustManager[] {trust}, null);
            return tls;
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IOException("Cannot set up TLS for NATS. Check Java's javax.net.ssl properties.", e);
        }
    }

    private static KeyStore read(Path pem) throws IOException {
        try (InputStream in = Files.newInputStream(pem)) {
            var trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate authority : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                trusted.setCertificateEntry("authority" + trusted.size(), authority);
            }
            return trusted;
        } catch (IOException | GeneralSecurityException e) {
            throw new IOException("Cannot read PEM certificates from " + pem + ". Check cluster.ca_file.", e);
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        SSLParameters parameters = ((SSLSocket) socket).getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        ((SSLSocket) socket).setSSLParameters(parameters);
        authorities.checkServerTrusted(chain, type, socket);
    }
}
