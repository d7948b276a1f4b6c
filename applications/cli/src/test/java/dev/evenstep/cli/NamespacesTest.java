package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Matches between two machines whose network fails. It needs root, iproute2 and nftables. */
@Tag("system")
class NamespacesTest {
    // Addresses that are set aside for documentation. The machines are joined to nothing but each other.
    private static final String HOST = "192.0.2.1";
    private static final String GUEST = "192.0.2.2";
    private static final String MOVED_GUEST = "192.0.2.3";

    private final ExecutorService matches = Executors.newCachedThreadPool();

    @TempDir
    Path folder;

    private interface Fault {
        void strike(Namespace host, Namespace guest) throws Exception;
    }

    @AfterEach
    void everyMachineIsRemoved() throws InterruptedException {
        matches.shutdownNow();
        assertThat(matches.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    }

    // The matches mostly wait, so they run side by side.
    @TestFactory
    List<DynamicTest> theGuestPlaysOnAndAllAgree() {
        return List.of(
                begin(
                        "a duel waits out an outage",
                        () -> assertThat(play("wait", 2, 600, NamespacesTest::outage)
                                        .wasEverAway())
                                .isFalse()),
                begin(
                        "three play through an outage",
                        () -> assertThat(play("fill", 3, 2100, NamespacesTest::outage)
                                        .wasEverAway())
                                .isTrue()),
                begin("a duel's guest changes address", () -> play("wait", 2, 480, NamespacesTest::move)),
                begin("one of three changes address", () -> play("fill", 3, 1200, NamespacesTest::move)));
    }

    private DynamicTest begin(String name, Callable<?> match) {
        Future<?> running = matches.submit(match);
        return DynamicTest.dynamicTest(name, () -> running.get(2, TimeUnit.MINUTES));
    }

    private static void outage(Namespace host, Namespace guest) throws Exception {
        host.deafen();
        guest.deafen();
        TimeUnit.SECONDS.sleep(20);
        host.heal();
        guest.heal();
    }

    private static void move(Namespace host, Namespace guest) throws Exception {
        guest.changeAddress(MOVED_GUEST);
    }

    /** Returns what the guest on the far machine did. A third player shares the host's machine. */
    private Attendance play(String late, int players, int ticks, Fault fault) throws Exception {
        Path homes = folder.resolve(late + ticks);
        Path replay = homes.resolve("match.replay");
        try (var near = new Namespace();
                var far = new Namespace()) {
            near.connect(HOST, far, GUEST);
            List<Namespace.Command> all = new ArrayList<>();
            // Ten cold JVMs at once on two cores would outlast the time that a guest has to connect.
            synchronized (this) {
                all.add(near.start(
                        homes.resolve("host"),
                        "host",
                        "counter",
                        "--bot",
                        "--json",
                        "--bind",
                        HOST,
                        "--players",
                        players,
                        "--late",
                        late,
                        "--ticks",
                        ticks,
                        "--record",
                        replay));
                String invite = all.get(0).invite();
                all.add(far.start(homes.resolve("guest"), "join", invite, "--bot", "--json"));
                if (players == 3) {
                    all.add(near.start(homes.resolve("third"), "join", invite, "--bot", "--json"));
                }
                Program.await(() -> {
                    all.forEach(Namespace.Command::assertRunning);
                    return Attendance.isUnderWay(replay);
                });
            }

            fault.strike(near, far);

            for (Namespace.Command member : all) {
                Run run = member.finish();
                assertThat(run.status()).as(run.toString()).isZero();
                assertThat(run.end())
                        .startsWith(ticks + " ")
                        .isEqualTo(all.get(0).finish().end());
            }
            Attendance attendance = Attendance.of(
                    replay, all.get(1).finish().event("ended").get("seat").asInt());
            assertThat(attendance.playedAtTheEnd()).isTrue();
            return attendance;
        }
    }
}
