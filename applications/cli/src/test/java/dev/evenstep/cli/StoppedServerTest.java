package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.net.ServerAddress;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Servers and the nodes of a cluster are terminated, killed and suspended. */
class StoppedServerTest extends Deployment {
    private static final String MOVING = "moving rooms to other nodes";

    /** Far less than a match of football, or than the 25 s that a node may take by default. */
    private static final Duration PROMPTLY = Duration.ofSeconds(8);

    private Served busy;
    private Served idle;

    @Test
    void aTerminatedNodeFirstMovesItsMatch() throws Exception {
        int ticks = 8 * 60;
        Duel duel = playOnACluster("", "counter --ticks " + ticks);

        busy.program().signal("TERM");

        assertThat(busy.program().finish().status()).isZero();
        assertThat(idle.events("room-moved-in")).as(busy.program().log()).isOne();
        duel.assertEndsInSync(ticks);
        assertThat(idle.metric("evenstep_matches_ended_total{reason=\"tick-limit\"}"))
                .isOne();
        Program.await(() -> idle.events("node-lost") > 0 || idle.program().log().contains("has left the cluster"));
        assertThat(idle.events("node-lost")).as("a planned stop is no failure").isZero();
    }

    @Test
    void atASecondSignalAMatchThatCannotMoveIsLeftToItsBackup() throws Exception {
        Duel duel = playOnACluster("cluster.stop_seconds = 100", "football");
        busy.program().signal("TERM");
        busy.program().awaitLog(MOVING);
        double received = busy.metric("evenstep_udp_received_bytes_total");
        Program.await(() -> busy.metric("evenstep_udp_received_bytes_total") > received + 5000);
        assertThat(busy.metric("evenstep_matches")).isOne();

        assertThat(timeToTerminate()).isLessThan(PROMPTLY);

        assertGoesOnAtTheOtherNode(duel);
    }

    @Test
    void atTheDeadlineAMatchThatCannotMoveIsLeftToItsBackup() throws Exception {
        Duration deadline = Duration.ofSeconds(3);
        Duel duel = playOnACluster("cluster.stop_seconds = " + deadline.toSeconds(), "football");

        assertThat(timeToTerminate()).isBetween(deadline, deadline.plus(PROMPTLY));

        assertGoesOnAtTheOtherNode(duel);
    }

    @Test
    void aKilledNodeIsLoggedAndCountedByTheOther() throws Exception {
        startCluster("");
        idle.program().awaitLog("is in the cluster");
        assertThat(idle.events("node-lost")).isZero();

        busy.program().kill();

        Program.await(() -> idle.events("node-lost") > 0);
        assertThat(idle.events("node-lost")).isOne();
        String place = busy.address().replaceAll("evenstep://|#.*", "");
        idle.program().awaitLog("the node " + place + " is gone");
    }

    @Test
    void aSuspendedServerLogsAndCountsThePause() throws Exception {
        int ticks = 4 * 60;
        Served server = serve("server", "");
        Duel duel = play(server.address(), "counter --ticks " + ticks);
        double pauses = server.metric("evenstep_pauses_total");
        double seconds = server.metric("evenstep_paused_seconds_total");
        double lateTicks = server.metric("evenstep_late_ticks_total");

        server.program().signal("STOP");
        Thread.sleep(1000);
        server.program().signal("CONT");

        Program.await(() -> server.metric("evenstep_paused_seconds_total") > seconds + 0.8);
        server.program().awaitLog("the server stood still for");
        duel.assertEndsInSync(ticks);
        assertThat(server.metric("evenstep_pauses_total")).isGreaterThan(pauses);
        assertThat(server.metric("evenstep_late_ticks_total")).isGreaterThan(lateTicks);
        assertThat(server.program().log()).containsPattern("room 1 ran \\d+ ms late");
    }

    private void startCluster(String settings) throws Exception {
        String url = startNats();
        busy = serve("a", "cluster.nats = '" + url + "'\n" + settings);
        idle = serve("b", "cluster.nats = '" + url + "'\n" + settings);
        for (Served node : List.of(busy, idle)) {
            Program.await(() -> node.status().get("nodes").asInt() == 2);
        }
    }

    /** Starts two nodes and a match. {@link #busy} is then the node that the cluster chose for it. */
    private Duel playOnACluster(String settings, String game) throws Exception {
        startCluster(settings);
        Duel duel = play(busy.address(), game);
        duel.guest().awaitEvent("backup");
        if (idle.status().get("rooms").asInt() == 1) {
            Served chosen = idle;
            idle = busy;
            busy = chosen;
        }
        return duel;
    }

    private Duration timeToTerminate() throws Exception {
        long before = System.nanoTime();
        busy.program().signal("TERM");
        Run run = busy.program().finish();
        assertThat(run.status()).isZero();
        assertThat(run.err()).contains(MOVING, "stopping, with 1 matches running");
        return Duration.ofNanos(System.nanoTime() - before);
    }

    private void assertGoesOnAtTheOtherNode(Duel duel) throws Exception {
        Program.await(() -> idle.events("room-moved-in") == 1 && idle.events("reconnected") >= 2);
        assertThat(idle.metric("evenstep_matches")).isOne();
        assertThat(duel.guest().awaitEvent("invite").get("invite").asText())
                .contains(ServerAddress.parse(idle.address()).location());
    }
}
