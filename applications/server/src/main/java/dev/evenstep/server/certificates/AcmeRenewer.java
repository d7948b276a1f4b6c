package dev.evenstep.server.certificates;

import dev.evenstep.Text;
import dev.evenstep.net.Home;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.netty.Threads;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets a certificate by ACME, and renews it on a thread of its own. Using it agrees to the authority's terms. */
public final class AcmeRenewer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AcmeRenewer.class);
    private static final Duration START_TIMEOUT = Duration.ofSeconds(60);
    private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(5);
    private static final int MAX_CAUSE_LENGTH = 400;

    private final AcmeSettings settings;
    private final AcmeStore store;
    private final Consumer<HostKey> onCertificate;
    private final Runnable onFailure;
    private final InstantSource clock;

    /** One long sleep would overrun by as long as the machine was suspended, so the thread keeps reading the clock. */
    private final Duration clockCheckInterval;

    private final RenewalSchedule schedule = new RenewalSchedule();
    private final CountDownLatch firstAttempt = new CountDownLatch(1);
    private volatile Optional<String> trouble = Optional.empty();
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(task -> Threads.daemon("evenstep-acme", task));

    /** Issued, but not yet both stored and handed over. Those steps are tried again without another order. */
    private @Nullable HostKey pending;

    /**
     * {@code onCertificate} gets a stored certificate on the thread that calls {@link #start}, and later ones on the
     * renewer's thread. {@code onFailure} runs there after each failed attempt, once {@link #trouble} names the cause.
     */
    public AcmeRenewer(AcmeSettings settings, Home home, Consumer<HostKey> onCertificate, Runnable onFailure) {
        this(settings, home, onCertificate, onFailure, InstantSource.system(), Duration.ofSeconds(1));
    }

    AcmeRenewer(
            AcmeSettings settings,
            Home home,
            Consumer<HostKey> onCertificate,
            Runnable onFailure,
            InstantSource clock,
            Duration clockCheckInterval) {
        this.settings = settings;
        this.onCertificate = onCertificate;
        this.onFailure = onFailure;
        this.clock = clock;
        this.clockCheckInterval = clockCheckInterval;
        store = new AcmeStore(home, settings);
    }

    /**
     * Hands over the stored certificate, if it has not expired. Otherwise it waits for the first attempt to succeed or
     * fail, for a minute at most. Attempts go on in any case.
     *
     * @throws IOException if the home's files cannot be used. A failed attempt does not throw
     */
    public void start() throws IOException {
        var client = new AcmeClient(settings, store.accountKey(), REQUEST_TIMEOUT);
        Optional<HostKey> stored =
                store.certificate().filter(key -> notAfter(key).isAfter(clock.instant()));
        if (stored.isPresent()) {
            schedule.onLoaded(notBefore(stored.get()), notAfter(stored.get()));
            onCertificate.accept(stored.get());
        }
        long interval = clockCheckInterval.toNanos();
        var unused = thread.scheduleWithFixedDelay(() -> renewIfDue(client), 0, interval, TimeUnit.NANOSECONDS);
        if (stored.isEmpty() && !Threads.await(firstAttempt::await, START_TIMEOUT)) {
            LOG.warn("There is no certificate for {} yet. The order is still open.", settings.domain());
        }
    }

    /** One line with the cause, if the latest attempt failed. For any thread. */
    public Optional<String> trouble() {
        return trouble;
    }

    private void renewIfDue(AcmeClient client) {
        Instant now = clock.instant();
        if (!schedule.isBackingOff(now) && (pending != null || schedule.isRenewalDue(now))) {
            attempt(client);
            firstAttempt.countDown();
        }
    }

    private void attempt(AcmeClient client) {
        String ordering = "Cannot get a certificate for " + settings.domain() + " from " + settings.directory() + ": ";
        try {
            HostKey certificate = pending;
            if (certificate == null || schedule.isRenewalDue(clock.instant())) {
                certificate = client.order();
                pending = certificate;
                schedule.onIssued(notBefore(certificate), notAfter(certificate), clock.instant());
                LOG.info("got a certificate for {}, valid until {}", settings.domain(), notAfter(certificate));
            }
            install(certificate);
            pending = null;
            trouble = Optional.empty();
        } catch (InterruptedException e) {
            // It is being closed.
        } catch (AcmeFailure e) {
            report(ordering + e.getMessage() + ".", schedule.onFailure(e, clock.instant()));
        } catch (IOException | RuntimeException e) {
            String cause = Text.clean(
                    e instanceof IOException ? String.valueOf(e.getMessage()) : e.toString(), MAX_CAUSE_LENGTH);
            String failure = "Cannot install the new certificate for " + settings.domain() + ". " + cause;
            report(failure, schedule.onLocalFailure(clock.instant()));
        }
    }

    // A full disk must not leave the server with a certificate that expires.
    private void install(HostKey certificate) throws IOException {
        try {
            store.save(certificate);
        } finally {
            onCertificate.accept(certificate);
        }
    }

    private void report(String cause, Duration retryDelay) {
        if (!thread.isShutdown()) {
            trouble = Optional.of(cause);
            LOG.warn("{} The next attempt is in {} s.", cause, retryDelay.toSeconds());
            onFailure.run();
        }
    }

    private static Instant notBefore(HostKey key) {
        return key.chain().get(0).getNotBefore().toInstant();
    }

    private static Instant notAfter(HostKey key) {
        return key.chain().get(0).getNotAfter().toInstant();
    }

    /** Gives up an open order, and closes its listener. */
    @Override
    public void close() {
        thread.shutdownNow();
        firstAttempt.countDown();
        Threads.await(thread::awaitTermination, CLOSE_TIMEOUT);
    }
}
