package dev.evenstep.net;

import dev.evenstep.Refusal.Reason;
import dev.evenstep.net.port.Address;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Optional;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether one connection's host has the right key: by the pin, else by the trust store, else by the known
 * hosts. It lets any certificate through the TLS handshake, which proves that the host holds that key; nothing may be
 * sent until {@link #check} has passed too.
 */
final class Trust extends X509ExtendedTrustManager {
    private final Address address;
    private final Optional<String> pin;
    private final KnownHosts knownHosts;
    private final @Nullable X509ExtendedTrustManager authorities;
    private volatile boolean vouchedFor;

    Trust(ServerAddress server, Network network) throws GeneralSecurityException {
        address = server.address();
        pin = server.pin();
        knownHosts = new KnownHosts(network.home);
        authorities = pin.isPresent() ? null : authorities(network.trustStore);
    }

    private static X509ExtendedTrustManager authorities(@Nullable KeyStore store) throws GeneralSecurityException {
        var factory = TrustManagerFactory.getInstance("PKIX");
        factory.init(store);
        return (X509ExtendedTrustManager) factory.getTrustManagers()[0];
    }

    /** Judges the key of a finished handshake. It may read and write files. */
    void check(PublicKey key) throws RefusedException {
        String shown = Pin.of(key);
        if (pin.isPresent() && !pin.get().equals(shown)) {
            throw new RefusedException(
                    Reason.WRONG_KEY,
                    "The host at " + address + " does not have the key that the invite names. Ask for a new invite.");
        }
        try {
            // A key that an authority vouches for is remembered too, or an impostor's would later count as the first.
            if (pin.isEmpty() && !knownHosts.accept(address, shown) && !vouchedFor) {
                throw new RefusedException(
                        Reason.WRONG_KEY,
                        "The key of " + address + " has changed, so this may be an impostor. If the host really has"
                                + " a new key, use an invite with its pin, or delete its line in " + knownHosts.file()
                                + ".");
            }
        } catch (IOException e) {
            throw new RefusedException(Reason.WRONG_KEY, "The host's key cannot be checked. " + e.getMessage());
        }
    }

    boolean isVouchedFor() {
        return vouchedFor;
    }

    // The JDK checks the host's name only during the handshake, so the authorities must be asked here.
    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine) {
        try {
            if (authorities != null && authorities.getAcceptedIssuers().length > 0) {
                authorities.checkServerTrusted(chain, authType, engine);
                vouchedFor = true;
            }
        } catch (CertificateException e) {
            vouchedFor = false;
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        throw misuse();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw misuse();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        throw misuse();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        throw misuse();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw misuse();
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }

    private static CertificateException misuse() {
        return new CertificateException("This only judges a host, through an SSLEngine.");
    }
}
