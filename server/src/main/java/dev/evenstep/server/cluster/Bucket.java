package dev.evenstep.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.evenstep.Text;
import io.nats.client.AuthHandler;
import io.nats.client.Connection;
import io.nats.client.ErrorListener;
import io.nats.client.JetStreamApiException;
import io.nats.client.KeyValue;
import io.nats.client.KeyValueManagement;
import io.nats.client.KeyValueOptions;
import io.nats.client.Nats;
import io.nats.client.Options;
import io.nats.client.api.KeyValueConfiguration;
import io.nats.client.api.KeyValueEntry;
import io.nats.client.api.KeyValueOperation;
import io.nats.client.api.KeyValueWatcher;
import io.nats.client.api.StorageType;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * The cluster's key-value bucket on JetStream, and all that knows NATS. It is for one thread, which it blocks. After an
 * exception, which never holds a credential, {@link #disconnect} and {@link #connect} again.
 */
final class Bucket {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final int NO_SUCH_STREAM = 10059;
    private static final int WRONG_REVISION = 10071;

    private final Access access;
    private final Watcher watcher;
    private final Options options;
    private final ExecutorService threads =
            Executors.newCachedThreadPool(new DefaultThreadFactory("evenstep-nats", true));
    private volatile String complaint = "";
    private @Nullable Connection connection;
    private @Nullable KeyValue store;

    /** Hears from NATS, on threads of its client. */
    interface Watcher {
        /** {@code value} is empty if the key was deleted, and {@code millis} is on the clock of NATS. */
        void changed(String key, Optional<String> value, long millis);

        /** Another node has {@linkplain #announce announced} this. */
        void heard(byte[] news);
    }

    record Stored(String value, long revision) {}

    @FunctionalInterface
    private interface Request<T> {
        T make() throws IOException, JetStreamApiException, InterruptedException;
    }

    Bucket(Access access, Watcher watcher) throws IOException {
        this.access = access;
        this.watcher = watcher;
        // A new connection makes the bucket and the watch again, which the client's own reconnection would not.
        Options.Builder builder = new Options.Builder()
                .server(access.urls())
                .connectionName("evenstep")
                .noReconnect()
                .noEcho()
                .connectionTimeout(PATIENCE)
                .executor(threads)
                .errorListener(new Complaints());
        if (access.credentials().isPresent()) {
            builder.authHandler(credentials(access.credentials().get()));
        }
        if (access.authorities().isPresent()) {
            builder.sslContext(trusting(access.authorities().get()));
        }
        options = builder.build();
    }

    @SuppressWarnings("UnusedException") // The client's message may quote the file.
    private static AuthHandler credentials(Path file) throws IOException {
        try {
            AuthHandler signer = Nats.credentials(file.toString());
            byte[] unused = signer.sign(new byte[1]);
            return signer;
        } catch (RuntimeException e) {
            throw new IOException("Cannot read NATS credentials from " + file + ". Check cluster.credentials_file.");
        }
    }

    private static SSLContext trusting(Path pem) throws IOException {
        try (InputStream in = Files.newInputStream(pem)) {
            var trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate authority : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                trusted.setCertificateEntry("authority" + trusted.size(), authority);
            }
            var trust = TrustManagerFactory.getInstance("PKIX");
            trust.init(trusted);
            var tls = SSLContext.getInstance("TLS");
            tls.init(null, trust.getTrustManagers(), null);
            return tls;
        } catch (IOException | GeneralSecurityException e) {
            throw new IOException("Cannot read PEM certificates from " + pem + ". Check cluster.ca_file.", e);
        }
    }

    /** Returns once the watcher has heard all that the bucket holds. */
    void connect() throws IOException {
        complaint = "";
        Connection opened = ask("it does not answer", () -> Nats.connect(options));
        connection = opened;
        store = ask("its JetStream does not answer; run it with --jetstream", () -> open(opened));
        var caughtUp = new CountDownLatch(1);
        ask(() -> {
            opened.createDispatcher(news -> watcher.heard(news.getData())).subscribe(subject());
            store().watchAll(new Changes(caughtUp));
            if (!caughtUp.await(PATIENCE.toMillis() * 5, TimeUnit.MILLISECONDS)) {
                throw new IOException();
            }
            return true;
        });
    }

    private KeyValue open(Connection opened) throws IOException, JetStreamApiException {
        KeyValueOptions prompt =
                KeyValueOptions.builder().jsRequestTimeout(PATIENCE).build();
        KeyValueManagement buckets = opened.keyValueManagement(prompt);
        try {
            buckets.getStatus(access.name());
        } catch (JetStreamApiException e) {
            if (e.getApiErrorCode() != NO_SUCH_STREAM) {
                throw e;
            }
            // The nodes can write it all again within seconds, so no code needs to reach a disk.
            buckets.create(KeyValueConfiguration.builder()
                    .name(access.name())
                    .storageType(StorageType.Memory)
                    .replicas(access.replicas())
                    .ttl(Duration.ofMillis(Mirror.LIFE_MILLIS))
                    .build());
        }
        return opened.keyValue(access.name(), prompt);
    }

    void put(String key, String value) throws IOException {
        ask(() -> store().put(key, value));
    }

    /** Writes a key that is at that revision, or absent if that is 0, and returns the next; empty if it is not. */
    OptionalLong replace(String key, String value, long revision) throws IOException {
        return ask(() -> {
            try {
                return OptionalLong.of(
                        revision == 0
                                ? store().create(key, value.getBytes(UTF_8))
                                : store().update(key, value, revision));
            } catch (JetStreamApiException e) {
                if (e.getApiErrorCode() != WRONG_REVISION) {
                    throw e;
                }
                return OptionalLong.empty();
            }
        });
    }

    Optional<Stored> get(String key) throws IOException {
        return ask(
                () -> Optional.ofNullable(store().get(key)).map(entry -> new Stored(text(entry), entry.getRevision())));
    }

    void delete(String key) throws IOException {
        ask(() -> {
            store().delete(key);
            return true;
        });
    }

    /** Tells the nodes that are listening now, and stores nothing. */
    void announce(byte[] news) throws IOException {
        ask(() -> {
            requireNonNull(connection).publish(subject(), news);
            return true;
        });
    }

    void disconnect() {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        connection = null;
        store = null;
    }

    void close() {
        disconnect();
        threads.shutdownNow();
    }

    private String subject() {
        return access.name() + ".news";
    }

    private KeyValue store() {
        return requireNonNull(store);
    }

    private static String text(KeyValueEntry entry) {
        return Objects.requireNonNullElse(entry.getValueAsString(), "");
    }

    private <T> T ask(Request<T> request) throws IOException {
        return ask("it has stopped answering", request);
    }

    @SuppressWarnings("UnusedException") // The client's own messages have the URL, with its password.
    private <T> T ask(String silence, Request<T> request) throws IOException {
        try {
            return request.make();
        } catch (JetStreamApiException e) {
            throw new IOException("JetStream says: " + e.getErrorDescription());
        } catch (io.nats.client.AuthenticationException e) {
            throw new IOException("it refuses the credentials");
        } catch (IOException | RuntimeException e) {
            throw new IOException(complaint.isEmpty() ? silence : complaint);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("the server is stopping");
        }
    }

    /** Keeps the reason for a failure, which the client tells only its listener. */
    private final class Complaints implements ErrorListener {
        @Override
        public void errorOccurred(Connection from, String error) {
            // What follows may be a subject, with a code in it.
            complaint = "it says: " + Text.clean(error.replaceFirst(" (to )?\".*", ""), 80);
        }

        @Override
        public void exceptionOccurred(Connection from, Exception failure) {
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (cause instanceof SSLException
                        || String.valueOf(cause.getMessage()).contains("SSL")) {
                    complaint = "TLS fails; check the URL's scheme and cluster.ca_file";
                }
            }
        }
    }

    private final class Changes implements KeyValueWatcher {
        private final CountDownLatch caughtUp;

        Changes(CountDownLatch caughtUp) {
            this.caughtUp = caughtUp;
        }

        @Override
        public void watch(KeyValueEntry entry) {
            watcher.changed(
                    entry.getKey(),
                    entry.getOperation() == KeyValueOperation.PUT ? Optional.of(text(entry)) : Optional.empty(),
                    entry.getCreated().toInstant().toEpochMilli());
        }

        @Override
        public void endOfData() {
            caughtUp.countDown();
        }
    }
}
