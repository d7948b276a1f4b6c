package dev.evenstep.server.cluster;

import dev.evenstep.net.netty.ProcessClock;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the directory's bucket, and raises its number of replicas to what is wanted. It never lowers that number, so
 * nodes with different settings do not undo each other's work. It is for {@link KeyValueBucket}'s thread.
 */
final class BucketProvisioner {
    private static final Logger LOG = LoggerFactory.getLogger(BucketProvisioner.class);

    /** The fewest that still have a majority when one is lost. */
    private static final int DEFAULT_REPLICAS = 3;

    private static final long RAISE_INTERVAL_NANOS = 5 * Nanos.SECOND;
    private static final int NO_SUCH_STREAM = 10059;
    private static final int STREAM_OFFLINE = 10118;

    private final String name;
    private final boolean automatic;
    private final int wantedReplicas;
    private boolean mayLackReplicas;
    private long raiseAtNanos;
    private boolean warned;

    BucketProvisioner(NatsSettings access) {
        name = access.name();
        automatic = access.replicas() == NatsSettings.AUTOMATIC_REPLICAS;
        wantedReplicas = automatic ? DEFAULT_REPLICAS : access.replicas();
    }

    /** For each new connection. The bucket exists afterwards, though perhaps with too few replicas. */
    void provision(KeyValueManagement buckets) throws IOException, JetStreamApiException {
        KeyValueStatus status = findOrCreate(buckets);
        Optional<ClusterInfo> cluster = cluster(status);
        if (cluster.isPresent() && cluster.get().getLeader() == null) {
            // Its replicas still give its status, but every other request would time out.
            throw new IOException("the bucket has no leader");
        }
        mayLackReplicas = status.getReplicas() < wantedReplicas && cluster.isPresent();
        raiseAtNanos = ProcessClock.now();
        raiseReplicasIfDue(buckets);
    }

    /** NATS refuses replicas for which it has no server, so this is tried until the missing servers are up. */
    void raiseReplicasIfDue(KeyValueManagement buckets) throws IOException {
        if (!mayLackReplicas || ProcessClock.now() < raiseAtNanos) {
            return;
        }
        raiseAtNanos = ProcessClock.now() + RAISE_INTERVAL_NANOS;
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
            return buckets.getStatus(name);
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
