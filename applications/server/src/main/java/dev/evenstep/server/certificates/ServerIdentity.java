package dev.evenstep.server.certificates;

import static java.util.Objects.requireNonNull;

import dev.evenstep.net.Home;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.host.PortListener;
import dev.evenstep.server.config.Config;
import dev.evenstep.server.config.Setting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The key that the server shows, and the address by which players know it. Where an authority vouches for the server, the
 * address requires that authority and has no pin, so it outlasts any renewal. Any thread may call it.
 */
public final class ServerIdentity {
    private static final Logger LOG = LoggerFactory.getLogger(ServerIdentity.class);
    private static final Duration WARNING_INTERVAL = Duration.ofHours(6);

    /** Renewal is due with a third of a certificate's life left. With less than one part in this many, it has failed. */
    private static final int OVERDUE_PARTS = 6;

    private final PortListener listener;
    private final Home home;
    private volatile HostKey key;
    private volatile @Nullable ServerAddress address;

    /** Whether the address names the key or the authority of {@link #key}, rather than what a proxy shows or ACME will bring. */
    private boolean followsKey;

    private Instant nextWarning = Instant.MIN;
    private String reportedFailure = "";
    private List<Long> readAt = List.of();

    public ServerIdentity(PortListener listener, Home home, HostKey key) throws IOException {
        this.listener = listener;
        this.home = home;
        this.key = key;
        listener.useKey(key);
    }

    /**
     * Settles the address, once the port is known.
     *
     * @param bound where the server listens
     * @param advertised where the operator says that players reach it
     * @param vouched whether players are sure to see a certificate from an authority: a proxy's, or one by ACME
     */
    public synchronized void settle(ServerAddress bound, Optional<ServerAddress> advertised, boolean vouched) {
        ServerAddress place = advertised.orElse(bound);
        X509Certificate own = key.chain().get(0);
        if (place.pin().isPresent() || place.requiresAuthority()) {
            address = place;
            return;
        } else if (vouched) {
            address = place.withAuthority();
            return;
        }
        boolean isForAnotherName = advertised.isEmpty() && !CertificateCheck.covers(own, place.host());
        if (isForAnotherName && CertificateCheck.hasAuthority(key.chain())) {
            place = new ServerAddress(
                    CertificateCheck.firstName(own).orElse(place.host()), place.port(), Optional.empty());
        }
        followsKey = true;
        address = isVouchedFor(key, place) ? place.withAuthority() : place.withPin(key.pin());
    }

    private static boolean isVouchedFor(HostKey key, ServerAddress place) {
        return CertificateCheck.covers(key.chain().get(0), place.host()) && CertificateCheck.hasAuthority(key.chain());
    }

    /** What players give to {@code --server}. */
    public ServerAddress address() {
        return requireNonNull(address);
    }

    public String pin() {
        return key.pin();
    }

    public Instant expiry() {
        return key.chain().get(0).getNotAfter().toInstant();
    }

    /** Reads the key that {@code config} names again. Returns whether it has changed, and throws if it cannot be used. */
    public synchronized boolean reload(Config config) throws IOException {
        return replace(config.hostKey(home));
    }

    private boolean replace(HostKey next) throws IOException {
        if (next.chain().equals(key.chain())) {
            return false;
        }
        if (address().requiresAuthority()) {
            requireValidNow(next.chain().get(0));
        }
        use(next);
        return true;
    }

    private static void requireValidNow(X509Certificate certificate) throws IOException {
        Instant now = Instant.now();
        Instant from = certificate.getNotBefore().toInstant();
        Instant until = certificate.getNotAfter().toInstant();
        if (now.isBefore(from) || now.isAfter(until)) {
            throw new IOException("The new certificate "
                    + (now.isBefore(from) ? "is not valid until " + from : "expired at " + until)
                    + ", so players would refuse it. Check the file, and this machine's clock.");
        }
    }

    /** As {@link #reload}, for a server that only looks for a renewal. A failure is logged once, and the old certificate stays. */
    public synchronized void reloadQuietly(Config config) {
        try {
            // Reading a key costs a signature, so it waits until a file has changed.
            List<Long> now = List.of(modified(config, Setting.CERTIFICATE), modified(config, Setting.PRIVATE_KEY));
            if (now.equals(readAt)) {
                return;
            }
            HostKey next = config.hostKey(home);
            if (address().pin().equals(Optional.of(key.pin())) && !key.pin().equals(next.pin())) {
                throw new IOException(
                        "The new one has another key, and players know the server by the pin of this one. To change the address, run 'evenstep ctl reload'.");
            }
            replace(next);
            readAt = now;
            reportedFailure = "";
        } catch (IOException e) {
            if (!reportedFailure.equals(e.getMessage())) {
                reportedFailure = String.valueOf(e.getMessage());
                LOG.warn("the server keeps its certificate. {}", reportedFailure);
            }
        }
    }

    /** 0 if the file cannot be read, and then reading the key says why. */
    private static long modified(Config config, Setting file) {
        return config.path(file).toFile().lastModified();
    }

    /** For a certificate by ACME. A failure is an {@link UncheckedIOException}. */
    public void useIssued(HostKey issued) {
        try {
            use(issued);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Shows {@code next} to new connections. */
    private synchronized void use(HostKey next) throws IOException {
        ServerAddress before = address();
        boolean vouched = followsKey && isVouchedFor(next, before);
        if (followsKey && before.requiresAuthority() && !vouched) {
            throw new IOException("No authority vouches for the new certificate as that of " + before.host()
                    + ", so players would refuse it. Check its names, and that its file has the whole chain.");
        }
        listener.useKey(next);
        key = next;
        nextWarning = Instant.MIN;
        LOG.info("now serving a certificate that expires at {}", expiry());
        if (followsKey) {
            address = vouched ? before.withAuthority() : before.withPin(next.pin());
        }
        if (!before.equals(address())) {
            LOG.warn("the server's address is now {}. Give it to players who have saved the old one", address());
        }
    }

    /** Logs, a few times a day, that the certificate has expired or should have been renewed. */
    public synchronized void checkExpiry() {
        Instant now = Instant.now();
        Duration life = Duration.between(key.chain().get(0).getNotBefore().toInstant(), expiry());
        boolean expired = now.isAfter(expiry());
        if (now.isAfter(nextWarning) && now.plus(life.dividedBy(OVERDUE_PARTS)).isAfter(expiry())) {
            Instant later = now.plus(WARNING_INTERVAL);
            nextWarning = expired || later.isBefore(expiry()) ? later : expiry();
            if (expired) {
                String line =
                        "the certificate expired at {}. Players who rely on its authority are refused until it is renewed";
                LOG.error(line, expiry());
            } else {
                LOG.warn("the certificate expires at {}, and has not been renewed", expiry());
            }
        }
    }
}
