package dev.evenstep.server.cluster;

import dev.evenstep.time.Nanos;
import io.nats.client.JetStreamApiException;
import io.nats.client.KeyValueManagement;
import java.io.IOException;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.OptionalLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes the directory's bucket when requests to it keep timing out while JetStream itself answers. The next
 * connection makes it again, and the living nodes fill it. It is for {@link KeyValueBucket}'s thread.
 *
 * <p>NATS does not mend such a bucket. Most of its replicas may have been killed. NATS 2.9 also has two faults that
 * cause it: replicas that are copying from the leader when that dies wait for it without end, and a replica that has
 * restarted may discard its copy again and again.
 */
final class BucketWatchdog {
    private static final Logger LOG = LoggerFactory.getLogger(BucketWatchdog.class);

    /** Longer than an election, which NATS holds 4 to 9 s after it has lost a leader. */
    private static final int STALL_TIMEOUT_SECONDS = 15;

    private final String name;
    private OptionalLong stalledSinceNanos = OptionalLong.empty();

    /** The bucket's time of creation, which tells it from a later one of the same name. */
    private Optional<ZonedDateTime> lastCreated = Optional.empty();

    BucketWatchdog(String name) {
        this.name = name;
    }

    /** The bucket has worked, or something else is at fault. The next timeout starts the wait anew. */
    void reset() {
        stalledSinceNanos = OptionalLong.empty();
    }

    /** A request to the bucket has timed out. Returns whether the bucket is at fault, and not all of JetStream. */
    boolean onTimeout(KeyValueManagement buckets, long nowNanos) throws IOException, JetStreamApiException {
        if (!isListed(buckets)) {
            reset();
            return false;
        }
        // Another node may have replaced the bucket while the request was waiting. The new one gets the whole wait.
        Optional<ZonedDateTime> created = creationTime(buckets);
        if (created.isPresent() && !created.equals(lastCreated)) {
            lastCreated = created;
            reset();
        }
        if (stalledSinceNanos.isEmpty()) {
            stalledSinceNanos = OptionalLong.of(nowNanos);
        } else if (nowNanos - stalledSinceNanos.getAsLong() >= STALL_TIMEOUT_SECONDS * Nanos.SECOND) {
            reset();
            LOG.warn("The directory has not worked for {} s, so it is made again.", STALL_TIMEOUT_SECONDS);
            buckets.delete(name);
        }
        return true;
    }

    /** JetStream's own leader answers this, whatever state the bucket is in. */
    private boolean isListed(KeyValueManagement buckets) {
        try {
            return buckets.getBucketNames().contains(name);
        } catch (IOException | JetStreamApiException outOfReach) {
            return false;
        }
    }

    private Optional<ZonedDateTime> creationTime(KeyValueManagement buckets) throws JetStreamApiException {
        try {
            return Optional.of(buckets.getStatus(name).getBackingStreamInfo().getCreateTime());
        } catch (IOException noAnswer) {
            return Optional.empty();
        }
    }
}
