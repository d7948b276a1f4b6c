package dev.evenstep.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.evenstep.RoomCode;
import io.nats.client.Connection;
import io.nats.client.Nats;
import io.nats.client.api.StorageType;
import io.nats.client.api.StreamConfiguration;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The directory on a NATS cluster of three servers. */
@Timeout(180)
class NatsReplicasTest extends ClusterFixture {
    private static final Duration ELECTION_TIMEOUT = Duration.ofSeconds(60);

    private final List<NatsProcess> cluster = new ArrayList<>();

    enum Role {
        STREAM_LEADER,
        STREAM_FOLLOWER,
        JETSTREAM_LEADER
    }

    @BeforeEach
    void configureThreeServers() throws IOException {
        for (int i = 0; i < 3; i++) {
            cluster.add(new NatsProcess(folder));
        }
        cluster.forEach(member -> member.withJetStream().inCluster(cluster));
    }

    @AfterEach
    void stopNats() {
        cluster.forEach(NatsProcess::close);
    }

    @ParameterizedTest
    @EnumSource
    void theDirectoryOutlivesAnyOneServer(Role role) throws Exception {
        start(cluster);
        Site one = joinedNode();
        Site other = joinedNode();
        untilReplicas(3);

        serverIn(role).close();

        untilANewRoomIsSeen(one, other);
        untilANewRoomIsSeen(other, one);
    }

    @Test
    void theDirectoryOutlivesTheRestartOfEachServerInTurn() throws Exception {
        start(cluster);
        Site one = joinedNode();
        Site other = joinedNode();

        for (NatsProcess member : cluster) {
            untilReplicas(3);
            member.close();
            untilANewRoomIsSeen(one, other);
            member.start();
        }

        untilANewRoomIsSeen(other, one);
    }

    @Test
    void theDirectoryComesBackAfterAllServersWereDown() throws Exception {
        start(cluster);
        Site one = joinedNode();
        Site other = joinedNode();
        untilReplicas(3);

        cluster.forEach(NatsProcess::close);
        start(cluster);

        untilANewRoomIsSeen(one, other);
    }

    @Test
    void anExplicitSettingWinsAndItsBucketIsRaisedUnderTheDefault() throws Exception {
        start(cluster);
        Site explicit = joinedNode("cluster.replicas = 1");
        assertThat(bucket().at("/config/num_replicas").asInt()).isEqualTo(1);
        NatsProcess firstHolder = serverIn(Role.STREAM_LEADER);

        Site standard = joinedNode();
        untilReplicas(3);
        firstHolder.close();

        untilANewRoomIsSeen(explicit, standard);
    }

    @Test
    void aBucketMadeWhileAServerIsDownIsRaisedWhenThatComes() throws Exception {
        start(cluster.subList(0, 2));
        Site one = joinedNode();
        Site other = joinedNode();

        cluster.get(2).start();
        untilReplicas(3);
        serverIn(Role.STREAM_LEADER).close();

        untilANewRoomIsSeen(one, other);
    }

    @Test
    void aBucketWhoseOnlyServerHasStoppedIsMadeAgain() throws Exception {
        start(cluster);
        Site earlier = joinedNode("cluster.replicas = 1");

        serverIn(Role.STREAM_LEADER).stop();

        untilANewRoomIsSeen(joinedNode(), earlier);
    }

    /** A server that is killed tells nobody, so JetStream does not report its bucket as offline. */
    @Test
    void aBucketWhoseOnlyServerWasKilledIsMadeAgain() throws Exception {
        start(cluster);
        Site maker = joinedNode("cluster.replicas = 1");
        maker.drain();
        maker.stopped().join();

        serverIn(Role.STREAM_LEADER).close();

        untilANewRoomIsSeen(joinedNode(), joinedNode());
    }

    /** This one takes the heartbeats, and nobody answers a write of a code. */
    @Test
    void aBucketThatHasALeaderButTakesFewWritesIsMadeAgain() throws Exception {
        answeringWritesOfCodes(write -> true).close();

        untilANewRoomIsSeen(joinedNode(), joinedNode());

        assertThat(log).anyMatch(line -> line.contains("JetStream answers but the directory does not"));
    }

    @Test
    void withoutAQuorumTheAdviceIsToStartMoreServers() throws Exception {
        cluster.get(0).start();

        Site site = node(List.of(), urls());

        assertThat(site.get("status").get("nats").asText()).contains("quorum").doesNotContain("--jetstream");
        cluster.get(1).start();
        eventually(site::hasNats);
    }

    @Test
    void aLoneServerKeepsOneReplicaWithoutAWarning() throws Exception {
        cluster.clear();
        cluster.add(new NatsProcess(folder).withJetStream().start());

        assertThat(node(List.of(), urls()).hasNats()).isTrue();
        assertThat(node(List.of(), urls()).hasNats()).isTrue();

        assertThat(bucket().at("/config/num_replicas").asInt()).isEqualTo(1);
        assertThat(log).noneMatch(line -> line.contains("replica"));
    }

    /** Only later servers send error 10164, so the stream leaves out the codes, and the test answers for those. */
    @Test
    void aWrongSequenceOnAReplicatedStreamIsALostRace() throws Exception {
        var writes = new AtomicInteger();
        Connection client = answeringWritesOfCodes(write -> writes.incrementAndGet() > 1);
        try {
            joinedNode();

            assertThat(writes).hasValueGreaterThan(1);
            assertThat(log).noneMatch(line -> line.contains("out of reach"));
        } finally {
            client.close();
        }
    }

    /** A replica that has just restarted answers reads with an old revision, and a write that relies on that fails. */
    @Test
    void aRoomsClaimThatFailsWithoutARivalIsWrittenAgainByTheNextHeartbeats() throws Exception {
        var heartbeats = new AtomicInteger();
        var heartbeatsAtWrites = new CopyOnWriteArrayList<Integer>();
        Connection client = answeringWritesOfCodes(write -> {
            boolean ofRoom =
                    new String(write.getData(), UTF_8).contains(MOVER.info().name());
            return !ofRoom || (heartbeatsAtWrites.add(heartbeats.get()) && heartbeatsAtWrites.size() > 2);
        });
        try {
            client.createDispatcher(heartbeat -> heartbeats.incrementAndGet()).subscribe("$KV.evenstep.node.>");
            joinedNode().open(MOVER, RULES);

            eventually(() -> heartbeatsAtWrites.size() > 2);

            assertThat(heartbeatsAtWrites.get(2) - heartbeatsAtWrites.get(1)).isLessThan(4);
        } finally {
            client.close();
        }
    }

    /** Starts a lone server whose bucket leaves out the codes. A write of one gets error 10164 unless it is {@code accepted}. */
    private Connection answeringWritesOfCodes(Predicate<io.nats.client.Message> accepted) throws Exception {
        cluster.clear();
        cluster.add(new NatsProcess(folder).withJetStream().start());
        Connection client = Nats.connect(cluster.get(0).url());
        client.jetStreamManagement()
                .addStream(StreamConfiguration.builder()
                        .name("KV_evenstep")
                        .subjects("$KV.evenstep.node.>")
                        .storageType(StorageType.Memory)
                        .maxMessagesPerSubject(1)
                        .build());
        var revision = new AtomicInteger();
        client.createDispatcher(write -> {
                    String answer = accepted.test(write)
                            ? "{'stream':'KV_evenstep','seq':" + revision.incrementAndGet() + "}"
                            : "{'error':{'code':400,'err_code':10164,'description':'wrong last sequence'}}";
                    client.publish(write.getReplyTo(), answer.replace('\'', '"').getBytes(UTF_8));
                })
                .subscribe("$KV.evenstep.code.>");
        client.flush(TIMEOUT);
        return client;
    }

    private void start(List<NatsProcess> members) throws Exception {
        for (NatsProcess member : members) {
            member.start();
        }
        eventually(() -> !jetStreamLeader().isEmpty());
    }

    private String urls() {
        return cluster.stream().map(NatsProcess::url).collect(Collectors.joining(",", "cluster.nats = '", "'"));
    }

    private Site joinedNode(String... settings) throws Exception {
        // An empty room must outlast the longest wait for an election.
        Site site = node(List.of(), urls(), "rooms.empty_seconds = 180", String.join("\n", settings));
        eventually(site::hasNats);
        return site;
    }

    private void untilANewRoomIsSeen(Site creator, Site observer) throws Exception {
        RoomCode code = creator.open(MOVER, RULES);
        eventually(() ->
                creator.hasNats() && observer.hasNats() && observer.locate(code).equals(creator.name()));
    }

    private void untilReplicas(int count) throws Exception {
        eventually(() -> bucket().at("/cluster/replicas")
                        .valueStream()
                        .filter(replica -> replica.path("current").asBoolean())
                        .count()
                == count - 1);
    }

    private NatsProcess serverIn(Role role) throws IOException {
        String name = switch (role) {
            case STREAM_LEADER -> bucket().at("/cluster/leader").asText();
            case STREAM_FOLLOWER -> bucket().at("/cluster/replicas/0/name").asText();
            case JETSTREAM_LEADER -> jetStreamLeader();
        };
        return cluster.stream()
                .filter(member -> member.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private String jetStreamLeader() throws IOException {
        return cluster.get(0).monitor("jsz").at("/meta_cluster/leader").asText();
    }

    /** The bucket's stream, as its leader describes it. */
    private JsonNode bucket() throws IOException {
        for (NatsProcess member : cluster) {
            if (member.isRunning()) {
                JsonNode stream = member.monitor("jsz?streams=1&config=1").at("/account_details/0/stream_detail/0");
                if (cluster.size() == 1 || stream.at("/cluster/leader").asText().equals(member.name())) {
                    return stream;
                }
            }
        }
        return MissingNode.getInstance();
    }

    private void eventually(Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + ELECTION_TIMEOUT.toNanos();
        while (!condition.call()) {
            assertThat(System.nanoTime() < deadline)
                    .as("Still waiting, after %s", log)
                    .isTrue();
            Thread.sleep(100);
        }
    }
}
