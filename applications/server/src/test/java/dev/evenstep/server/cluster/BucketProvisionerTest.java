package dev.evenstep.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.evenstep.server.config.NatsSettings;
import dev.evenstep.time.Nanos;
import io.nats.client.KeyValueManagement;
import io.nats.client.api.KeyValueStatus;
import io.nats.client.api.StreamInfo;
import io.nats.client.support.JsonParser;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** When a bucket is given up, in virtual time. {@code NatsReplicasTest} has real NATS servers. */
class BucketProvisionerTest {
    private static final NatsSettings SETTINGS =
            new NatsSettings("localhost", "rooms", NatsSettings.AUTOMATIC_REPLICAS, Optional.empty(), Optional.empty());

    private final List<Long> deletedAtSeconds = new ArrayList<>();
    private long seconds;
    private final BucketProvisioner provisioner = new BucketProvisioner(SETTINGS, () -> seconds * Nanos.SECOND);

    enum State {
        HEALTHY,
        BUCKET_REPORTS_NO_LEADER,
        BUCKET_SILENT,
        JETSTREAM_SILENT
    }

    @ParameterizedTest
    @EnumSource(names = {"BUCKET_REPORTS_NO_LEADER", "BUCKET_SILENT"})
    void eachLeaderlessBucketGetsFifteenSeconds(State state) {
        failToProvisionFor(40, state);

        assertThat(deletedAtSeconds).containsExactly(15L, 31L);
    }

    @Test
    void twoElectionsDoNotAddUp() throws Exception {
        failToProvisionFor(10, State.BUCKET_SILENT);
        provisioner.provision(jetStream(State.HEALTHY));
        failToProvisionFor(10, State.BUCKET_SILENT);

        assertThat(deletedAtSeconds).isEmpty();
    }

    @Test
    void theWaitRestartsWhenJetStreamIsOutOfReach() {
        failToProvisionFor(10, State.BUCKET_SILENT);
        failToProvisionFor(60, State.JETSTREAM_SILENT);
        failToProvisionFor(20, State.BUCKET_SILENT);

        assertThat(deletedAtSeconds).containsExactly(85L);
    }

    private void failToProvisionFor(int durationSeconds, State state) {
        for (long end = seconds + durationSeconds; seconds < end; seconds++) {
            assertThatIOException().isThrownBy(() -> provisioner.provision(jetStream(state)));
        }
    }

    private KeyValueManagement jetStream(State state) {
        Class<?>[] interfaces = {KeyValueManagement.class};
        return (KeyValueManagement) Proxy.newProxyInstance(
                getClass().getClassLoader(), interfaces, (proxy, method, arguments) -> answer(method.getName(), state));
    }

    private Object answer(String request, State state) throws IOException {
        return switch (request) {
            case "getStatus" -> status(state);
            case "getBucketNames" -> bucketNames(state);
            case "delete" -> deletedAtSeconds.add(seconds);
            default -> throw new AssertionError(request);
        };
    }

    private static List<String> bucketNames(State state) throws IOException {
        if (state == State.JETSTREAM_SILENT) {
            throw new IOException("timeout");
        }
        return List.of("rooms");
    }

    private static KeyValueStatus status(State state) throws IOException {
        String cluster = switch (state) {
            case HEALTHY -> "{'name':'test','leader':'first'}";
            case BUCKET_REPORTS_NO_LEADER -> "{'name':'test'}";
            case BUCKET_SILENT, JETSTREAM_SILENT -> throw new IOException("timeout");
        };
        String info = "{'config':{'name':'KV_rooms','num_replicas':3},'cluster':" + cluster + "}";
        return new KeyValueStatus(new StreamInfo(JsonParser.parse(info.replace('\'', '"'))));
    }
}
