package dev.evenstep.net.trust;

import dev.evenstep.Refusal.Reason;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.address.Address;
import dev.evenstep.net.address.PastedInvite;
import dev.evenstep.net.netty.FailureText;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Set;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether one connection's host has the right key: by the pin, else by the trust store, else by the known
 * hosts. It lets any certificate through the TLS handshake, which proves that the host holds that key; nothing may be
 * sent until {@link #check} has passed too.
 */
public final class HostTrustManager extends HostCheckingTrustManager {
    private final KnownHosts knownHosts;
    private final @Nullable X509ExtendedTrustManager authorities;
    private volatile boolean vouchedFor;

    /** Why the authorities do not vouch for the host's certificate. */
    private volatile String objection = "the trust store is empty";

    /** Loading the trust store is slow, so it is left out unless {@code asksAuthorities}. */
    public HostTrustManager(Network network, boolean asksAuthorities) throws GeneralSecurityException {
        knownHosts = new KnownHosts(network.home());
        authorities = asksAuthorities ? authorities(network.trustStore().orElse(null)) : null;
    }

    /** Throws unless the key of a finished handshake, whose pin is {@code shown}, is that of {@code server}. It may read and write files. */
    public void check(ServerAddress server, String shown) throws RefusedException {
        Address address = Address.of(server);
        try {
            if (server.pin().isPresent()) {
                String complaint =
                        " does not have the key that its invite or address names. Ask for a new invite or address.";
                require(server.pin().get().equals(shown), "The host at " + address + complaint);
            } else if (vouchedFor) {
                remember(server);
            } else {
                String complaint = " It may be an impostor, or its operator must renew it.";
                require(!server.requiresAuthority(), unvouched(address) + complaint);
                checkKnown(address, shown);
            }
        } catch (IOException e) {
            throw new RefusedException(Reason.WRONG_KEY, "The host's key cannot be checked. " + e.getMessage());
        }
    }

    private void remember(ServerAddress vouched) throws IOException {
        try {
            knownHosts.vouchedFor(Address.of(vouched));
        } catch (IOException e) {
            // An address that requires an authority is as safe without the file, so it works from a home that cannot be
            // written.
            if (!vouched.requiresAuthority()) {
                throw e;
            }
        }
    }

    private void checkKnown(Address address, String shown) throws IOException, RefusedException {
        Set<String> accepted = knownHosts.acceptedKeys(address, shown);
        boolean wasVouchedFor = accepted.contains(PastedInvite.AUTHORITY);
        String change =
                wasVouchedFor ? unvouched(address) + " One did before" : "The key of " + address + " has changed";
        String advice = "If the host really has a new key, use an invite with its pin, or delete its lines in "
                + knownHosts.file().path() + ".";
        require(accepted.contains(shown), change + ", so this may be an impostor. " + advice);
    }

    private String unvouched(Address address) {
        return "No authority vouches for the certificate of " + address + ": " + objection + ".";
    }

    private static void require(boolean condition, String otherwise) throws RefusedException {
        if (!condition) {
            throw new RefusedException(Reason.WRONG_KEY, otherwise);
        }
    }

    public boolean isVouchedFor() {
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
            objection = FailureText.of(e).replaceFirst("\\.$", "");
        }
    }
}
