package dev.evenstep.server.cluster;

import dev.evenstep.server.config.NatsSettings;
import dev.evenstep.time.Nanos;
import io.nats.client.JetStreamApiException;
import io.nats.client.KeyValueManagement;
import io.nats.client.api.ClusterInfo;
import io.nats.client.api.KeyValueConfiguration;
import io.nats.client.api.KeyValueStatus;
import io.nats.client.api.StorageType;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the directory's bucket, replaces one that has stopped working, and raises its number of replicas to what is
 * wanted. It never lowers that number, so nodes with different settings do not undo each other's work. It is for
 * {@link KeyValueBucket}'s thread.
 */
final class BucketProvisioner {
    private static final Logger LOG = LoggerFactory.getLogger(BucketProvisioner.class);

    /** The fewest that still have a majority when one is lost. */
    private static final int DEFAULT_REPLICAS = 3;

    private static final long RAISE_INTERVAL_NANOS = 5 * Nanos.SECOND;

    /** NATS elects a new leader 4 to 9 s after it has lost one. */
    private static final int LEADERLESS_TIMEOUT_SECONDS = 15;

    private static final int NO_SUCH_STREAM = 10059;
    private static final int STREAM_OFFLINE = 10118;

    private final String name;
    private final boolean automatic;
    private final int wantedReplicas;
    private final LongSupplier clock;
    private OptionalLong leaderlessSinceNanos = OptionalLong.empty();
    private boolean mayLackReplicas;
    private long raiseAtNanos;
    private boolean warned;

    BucketProvisioner(NatsSettings access, LongSupplier clock) {
        this.clock = clock;
        name = access.name();
        automatic = access.replicas() == NatsSettings.AUTOMATIC_REPLICAS;
        wantedReplicas = automatic ? DEFAULT_REPLICAS : access.replicas();
    }

    /** For each new connection. The bucket exists afterwards, though perhaps with too few replicas. */
    void provision(KeyValueManagement buckets) throws IOException, JetStreamApiException {
        KeyValueStatus status = findOrCreate(buckets);
        mayLackReplicas =
                status.getReplicas() < wantedReplicas && cluster(status).isPresent();
        raiseAtNanos = clock.getAsLong();
        raiseReplicasIfDue(buckets);
    }

    /** NATS refuses replicas for which it has no server, so this is tried until the missing servers are up. */
    void raiseReplicasIfDue(KeyValueManagement buckets) throws IOException {
        if (!mayLackReplicas || clock.getAsLong() < raiseAtNanos) {
            return;
        }
        raiseAtNanos = clock.getAsLong() + RAISE_INTERVAL_NANOS;
        try {
            KeyValueStatus status = buckets.getStatus(name);
            if (status.getReplicas() < wantedReplicas) {
                buckets.update(configuration(wantedReplicas));
                LOG.info("raised the directory's replicas from {} to {}", status.getReplicas(), wantedReplicas);
            }
            mayLackReplicas = false;
            warned = false;
        } catch (JetStreamApiException e) {
            if (!warned) {
                warned = true;
                String line = "The directory has fewer than {} replicas, so the loss of one NATS server may stop it.";
                String advice = " JetStream says: {}. Start more NATS servers, or set cluster.replicas.";
                LOG.warn(line + advice, wantedReplicas, e.getErrorDescription());
            }
        }
    }

    private KeyValueStatus findOrCreate(KeyValueManagement buckets) throws IOException, JetStreamApiException {
        try {
            return findWithLeader(buckets);
        } catch (JetStreamApiException e) {
            if (e.getApiErrorCode() == STREAM_OFFLINE) {
                // Every server that held it is down. It was in their memory, so there is nothing to wait for.
                buckets.delete(name);
            } else if (e.getApiErrorCode() != NO_SUCH_STREAM) {
                throw e;
            }
        }
        try {
            return buckets.create(configuration(wantedReplicas));
        } catch (JetStreamApiException e) {
            if (!automatic) {
                throw e;
            }
            // NATS is a lone server, or too few of its servers are up. Two replicas would fail with either server.
            return buckets.create(configuration(1));
        }
    }

    /**
     * Throws if the bucket has no leader, and deletes it once that has lasted too long.
     *
     * <p>JetStream as a whole can have a quorum while the bucket's replicas never elect a leader. Most of them may have
     * been killed. Or the leader died while the others were still copying from it, and NATS 2.9 then has them wait for
     * it without end. Deleting loses nothing: the next connection makes the bucket again, and the nodes fill it.
     */
    private KeyValueStatus findWithLeader(KeyValueManagement buckets) throws IOException, JetStreamApiException {
        long sinceNanos = leaderlessSinceNanos.orElseGet(clock);
        leaderlessSinceNanos = OptionalLong.empty();
        try {
            // A bucket without a leader either says so, or does not answer at all.
            return requireLeader(buckets.getStatus(name));
        } catch (IOException noLeader) {
            // The listing throws if JetStream is out of reach too. The bucket may be healthy then, so the wait
            // restarts.
            if (!buckets.getBucketNames().contains(name)) {
                throw noLeader;
            }
            if (clock.getAsLong() - sinceNanos < LEADERLESS_TIMEOUT_SECONDS * Nanos.SECOND) {
                leaderlessSinceNanos = OptionalLong.of(sinceNanos);
            } else {
                LOG.warn("The directory has had no leader for {} s, so it is made again.", LEADERLESS_TIMEOUT_SECONDS);
                buckets.delete(name);
            }
            throw noLeader;
        }
    }

    private static KeyValueStatus requireLeader(KeyValueStatus status) throws IOException {
        if (cluster(status).filter(cluster -> cluster.getLeader() == null).isPresent()) {
            throw new IOException("the bucket has no leader");
        }
        return status;
    }

    // The nodes can write it all again within seconds, so no code needs to reach a disk.
    private KeyValueConfiguration configuration(int replicas) {
        return KeyValueConfiguration.builder()
                .name(name)
                .storageType(StorageType.Memory)
                .replicas(replicas)
                .ttl(Duration.ofMillis(DirectoryCache.LIFE_MILLIS))
                .build();
    }

    /** Empty on a lone NATS server. */
    private static Optional<ClusterInfo> cluster(KeyValueStatus status) {
        return Optional.ofNullable(status.getBackingStreamInfo().getClusterInfo())
                .filter(cluster -> cluster.getName() != null);
    }
}
