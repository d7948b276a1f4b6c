package dev.evenstep.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.time.Nanos;
import io.nats.client.KeyValueManagement;
import io.nats.client.api.KeyValueStatus;
import io.nats.client.api.StreamInfo;
import io.nats.client.support.JsonParser;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** When a bucket is given up, in virtual time. {@code NatsReplicasTest} has real NATS servers. */
class BucketWatchdogTest {
    private final BucketWatchdog watchdog = new BucketWatchdog("rooms");
    private final List<Long> deletedAtSeconds = new ArrayList<>();
    private long seconds;

    /** What the watchdog finds when it asks NATS. */
    enum State {
        BUCKET_GIVES_STATUS,
        BUCKET_SILENT,
        BUCKET_REPLACED,
        BUCKET_MISSING,
        JETSTREAM_SILENT
    }

    @ParameterizedTest
    @EnumSource(names = {"BUCKET_GIVES_STATUS", "BUCKET_SILENT"})
    void aBucketIsDeletedAfterFifteenSecondsOfTimeouts(State state) throws Exception {
        timeOutFor(40, state);

        assertThat(deletedAtSeconds).containsExactly(15L, 31L);
    }

    @Test
    void twoElectionsDoNotAddUp() throws Exception {
        timeOutFor(10, State.BUCKET_SILENT);
        watchdog.reset();
        timeOutFor(10, State.BUCKET_SILENT);

        assertThat(deletedAtSeconds).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"BUCKET_MISSING", "JETSTREAM_SILENT"})
    void theWaitRestartsWhenTheBucketIsNotAtFault(State state) throws Exception {
        timeOutFor(10, State.BUCKET_SILENT);
        timeOutFor(60, state);
        timeOutFor(20, State.BUCKET_SILENT);

        assertThat(deletedAtSeconds).containsExactly(85L);
    }

    @ParameterizedTest
    @EnumSource(names = {"BUCKET_GIVES_STATUS", "BUCKET_SILENT"})
    void aBucketThatAnotherNodeHasJustMadeGetsTheWholeWait(State state) throws Exception {
        timeOutFor(15, state);
        timeOutFor(20, State.BUCKET_REPLACED);

        assertThat(deletedAtSeconds).containsExactly(30L);
    }

    private void timeOutFor(int durationSeconds, State state) throws Exception {
        Class<?>[] interfaces = {KeyValueManagement.class};
        var buckets = (KeyValueManagement) Proxy.newProxyInstance(
                getClass().getClassLoader(), interfaces, (proxy, method, arguments) -> answer(method.getName(), state));
        for (long end = seconds + durationSeconds; seconds < end; seconds++) {
            watchdog.onTimeout(buckets, seconds * Nanos.SECOND);
        }
    }

    private Object answer(String request, State state) throws IOException {
        return switch (request) {
            case "getBucketNames" -> bucketNames(state);
            case "getStatus" -> status(state);
            case "delete" -> deletedAtSeconds.add(seconds);
            default -> throw new AssertionError(request);
        };
    }

    private static List<String> bucketNames(State state) throws IOException {
        return switch (state) {
            case JETSTREAM_SILENT -> throw new IOException("timeout");
            case BUCKET_MISSING -> List.of("other");
            default -> List.of("other", "rooms");
        };
    }

    private static KeyValueStatus status(State state) throws IOException {
        String created = switch (state) {
            case BUCKET_GIVES_STATUS -> "2001-01-01T00:00:00Z";
            case BUCKET_REPLACED -> "2002-01-01T00:00:00Z";
            default -> throw new IOException("timeout");
        };
        String info = "{'config':{'name':'KV_rooms'},'created':'" + created + "'}";
        return new KeyValueStatus(new StreamInfo(JsonParser.parse(info.replace('\'', '"'))));
    }
}
