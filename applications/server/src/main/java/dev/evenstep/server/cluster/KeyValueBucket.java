package dev.evenstep.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.evenstep.Text;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.server.config.NatsSettings;
import io.nats.client.AuthHandler;
import io.nats.client.Connection;
import io.nats.client.ErrorListener;
import io.nats.client.JetStreamApiException;
import io.nats.client.KeyValue;
import io.nats.client.KeyValueManagement;
import io.nats.client.KeyValueOptions;
import io.nats.client.Nats;
import io.nats.client.Options;
import io.nats.client.api.KeyValueEntry;
import io.nats.client.api.KeyValueOperation;
import io.nats.client.api.KeyValueWatcher;
import io.nats.client.api.ServerInfo;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * The cluster's key-value bucket on JetStream, and all that knows NATS. It is for one thread, which it blocks. After an
 * exception, which never holds a credential, {@link #disconnect} and {@link #connect} again.
 */
final class KeyValueBucket {
    private static final Duration TIMEOUT = Duration.ofSeconds(2);
    private static final KeyValueOptions STORE_OPTIONS =
            KeyValueOptions.builder().jsRequestTimeout(TIMEOUT).build();

    /** Short, so that another node has little time to replace the bucket between the watchdog's check and its delete. */
    private static final KeyValueOptions WATCHDOG_OPTIONS =
            KeyValueOptions.builder().jsRequestTimeout(Duration.ofMillis(500)).build();

    private static final int JETSTREAM_UNAVAILABLE = 10008;
    private static final int WRONG_REVISION = 10071;

    /** A replicated stream says this instead while another write to the key is still being replicated. */
    private static final int WRONG_REVISION_IN_FLIGHT = 10164;

    private static final String STOPPED_ANSWERING = "it has stopped answering";
    private static final String NO_QUORUM = "its JetStream has no quorum; more than half of the NATS servers must be up"
            + " and reach each other, and so must more than half of those that hold the directory";
    private static final String STALLED =
            "JetStream answers but the directory does not; if that lasts, the nodes make the directory again";

    private final NatsSettings access;
    private final Watcher watcher;
    private final Options options;
    private final BucketProvisioner provisioner;
    private final BucketWatchdog watchdog;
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

    KeyValueBucket(NatsSettings access, Watcher watcher) throws IOException {
        this.access = access;
        this.watcher = watcher;
        provisioner = new BucketProvisioner(access);
        watchdog = new BucketWatchdog(access.name());
        // A new connection makes the bucket and the watch again, which the client's own reconnection would not.
        Options.Builder builder = new Options.Builder()
                .server(access.urls())
                .connectionName("evenstep")
                .noReconnect()
                .noEcho()
                // The other modes put an address in the place of the name that the certificate is checked against.
                .hostnameResolveMode(Options.HostnameResolveMode.HappyEyeballs)
                // A server names its peers before TLS begins, so an impostor could name a host that it is certified
                // for.
                .ignoreDiscoveredServers()
                .connectionTimeout(TIMEOUT)
                .executor(threads)
                .errorListener(new ErrorRecorder());
        if (access.credentials().isPresent()) {
            builder.authHandler(credentials(access.credentials().get()));
        }
        if (access.authorities().isPresent() || access.hasTlsUrl()) {
            builder.sslContext(NatsTrustManager.context(access.authorities()));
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

    /** Returns once the watcher has heard all that the bucket holds. */
    void connect() throws IOException {
        complaint = "";
        Connection opened = open();
        connection = opened;
        // Another of the URLs may have failed before this one worked.
        complaint = "";
        store = askBucket(whyJetStreamIsSilent(opened.getServerInfo()), () -> {
            provisioner.provision(opened.keyValueManagement(STORE_OPTIONS));
            return opened.keyValue(access.name(), STORE_OPTIONS);
        });
        var caughtUp = new CountDownLatch(1);
        // The watchdog is not told of a timeout here, which a slow node or a dead replica causes in a healthy bucket.
        ask(() -> {
            opened.createDispatcher(news -> watcher.heard(news.getData())).subscribe(subject());
            store().watchAll(new Changes(caughtUp));
            if (!caughtUp.await(TIMEOUT.toMillis() * 5, TimeUnit.MILLISECONDS)) {
                throw new IOException();
            }
            return true;
        });
    }

    private Connection open() throws IOException {
        try {
            return ask("it does not answer", () -> Nats.connect(options));
        } catch (IOException e) {
            watchdog.reset();
            throw e;
        }
    }

    private static String whyJetStreamIsSilent(ServerInfo server) {
        if (!server.isJetStreamAvailable()) {
            return "its JetStream does not answer; run it with --jetstream";
        }
        return server.getCluster() == null ? "its JetStream does not answer" : NO_QUORUM;
    }

    /** Every heartbeat comes here, so this is also where missing replicas are added. */
    void put(String key, String value) throws IOException {
        askBucket(() -> {
            store().put(key, value);
            provisioner.raiseReplicasIfDue(requireNonNull(connection).keyValueManagement(STORE_OPTIONS));
            return true;
        });
    }

    /** Writes a key that is at that revision, or absent if that is 0, and returns the next; empty if it is not. */
    OptionalLong replace(String key, String value, long revision) throws IOException {
        return askBucket(() -> {
            try {
                byte[] bytes = value.getBytes(UTF_8);
                return OptionalLong.of(
                        revision == 0 ? store().create(key, bytes) : store().update(key, bytes, revision));
            } catch (JetStreamApiException e) {
                if (e.getApiErrorCode() != WRONG_REVISION && e.getApiErrorCode() != WRONG_REVISION_IN_FLIGHT) {
                    throw e;
                }
                return OptionalLong.empty();
            }
        });
    }

    Optional<Stored> get(String key) throws IOException {
        return askBucket(
                () -> Optional.ofNullable(store().get(key)).map(entry -> new Stored(text(entry), entry.getRevision())));
    }

    void delete(String key) throws IOException {
        askBucket(() -> {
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

    /** All that was due has been written. One write that works proves little, since a stalled bucket takes a few. */
    void onAllWritten() {
        watchdog.reset();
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

    private <T> T askBucket(Request<T> request) throws IOException {
        return askBucket(STOPPED_ANSWERING, request);
    }

    /** As {@link #ask}, and tells the watchdog of a timeout. */
    private <T> T askBucket(String silence, Request<T> request) throws IOException {
        return ask(silence, () -> {
            try {
                return request.make();
            } catch (IOException timeout) {
                KeyValueManagement buckets = requireNonNull(connection).keyValueManagement(WATCHDOG_OPTIONS);
                // A request that this node has no permission for times out too, but NATS complains of that.
                if (complaint.isEmpty() && watchdog.onTimeout(buckets, ProcessClock.now())) {
                    complaint = STALLED;
                }
                throw timeout;
            }
        });
    }

    private <T> T ask(Request<T> request) throws IOException {
        return ask(STOPPED_ANSWERING, request);
    }

    @SuppressWarnings("UnusedException") // The client's own messages have the URL, with its password.
    private <T> T ask(String silence, Request<T> request) throws IOException {
        try {
            return request.make();
        } catch (JetStreamApiException e) {
            watchdog.reset();
            boolean noQuorum = e.getApiErrorCode() == JETSTREAM_UNAVAILABLE;
            throw new IOException(noQuorum ? NO_QUORUM : "JetStream says: " + e.getErrorDescription());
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
    private final class ErrorRecorder implements ErrorListener {
        @Override
        public void errorOccurred(Connection from, String error) {
            // What follows may be a subject, with a code in it.
            complaint = "it says: " + Text.clean(error.replaceFirst(" (to )?\".*", ""), 80);
        }

        @Override
        public void exceptionOccurred(Connection from, Exception failure) {
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                String message =
                        Text.clean(String.valueOf(cause.getMessage()), 120).replaceFirst("\\.$", "");
                // The JDK reports a wrong name with this very class, and a bad chain with a subclass of it.
                if (cause.getClass() == CertificateException.class) {
                    complaint = "TLS fails, because its certificate is for another name (" + message
                            + "); put a name from the certificate in the URL";
                } else if (cause instanceof SSLException || message.contains("SSL")) {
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
            boolean isPut = entry.getOperation() == KeyValueOperation.PUT;
            long millis = entry.getCreated().toInstant().toEpochMilli();
            watcher.changed(entry.getKey(), isPut ? Optional.of(text(entry)) : Optional.empty(), millis);
        }

        @Override
        public void endOfData() {
            caughtUp.countDown();
        }
    }
}
