package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Ending;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import dev.evenstep.net.netty.Threads;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeavingTest extends SocketFixture {
    @Test
    void aHostThatClosesEndsTheMatchAndFreesItsPort() throws IOException {
        var host = host(Sum.endless());
        var guest = join(host.invite());
        until(() -> guest.tick() > 3);

        host.close();
        host(Sum.endless(), network("host").withPort(host.invite().port()));

        assertThat(endingOf(guest).reason()).isEqualTo(Ending.Reason.LEFT);
        assertRefused(guest, Refusal.Reason.HOST_LOST, "closed the room");
    }

    @Test
    void aGuestThatLeavesEndsTheMatchButNotTheRoom() throws IOException {
        var host = host(Sum.endless());
        var guest = join(
                host.invite(),
                network("guest").withImpairment(new Impairment(Duration.ofMillis(30), Duration.ZERO, 0)));
        until(() -> guest.tick() > 3);

        guest.close();

        assertThat(endingOf(host.netplay()).reason()).isEqualTo(Ending.Reason.LEFT);
        assertAdmitted(join(host.invite()));
    }

    /** Hosts or joins, plays a few ticks, closes if told to, and halts the JVM at once. */
    static final class Hasty extends SocketFixture {
        public static void main(String[] arguments) throws IOException {
            var party = new Hasty();
            party.folder = Path.of(arguments[0]);
            if (arguments[1].equals("host")) {
                System.out.println(party.host(Sum.endless()).invite());
            } else {
                party.join(Invite.parse(arguments[1]));
            }
            Netplay<?> member = party.members.get(0);
            party.until(() -> member.tick() > 10);
            if (arguments[2].equals("close")) {
                member.close();
            }
            Runtime.getRuntime().halt(0);
        }
    }

    @ParameterizedTest
    @CsvSource({"close, LEFT, closed the room", "crash, HOST_LOST, broke"})
    @Tag("system")
    void aGuestLearnsHowTheHostsProcessEnded(String how, Ending.Reason reason, String words) throws Exception {
        Process process = spawn(Hasty.class, folder.toString(), "host", how);
        try {
            var guest = join(Invite.parse(process.inputReader().readLine()));

            assertThat(endingOf(guest).reason()).isEqualTo(reason);
            assertRefused(guest, Refusal.Reason.HOST_LOST, words);
            assertThat(process.inputReader().lines()).isEmpty();
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    void aGuestsLeaveArrivesThoughItsProcessEndsAtOnce() throws Exception {
        var host = host(Sum.endless());
        Process process = spawn(Hasty.class, folder.toString(), host.invite().toString(), "close");
        try {
            assertThat(endingOf(host.netplay()).reason()).isEqualTo(Ending.Reason.LEFT);
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    void closingWhileConnectingHangsUp() throws IOException {
        try (var silent = new ServerSocket(0, 1, LOOPBACK)) {
            var guest = join(
                    at("127.0.0.1", silent.getLocalPort()), network("guest").withTimeout(Duration.ofMinutes(10)));
            try (Socket accepted = silent.accept()) {
                guest.update();
                assertThat(guest.phase()).isEqualTo(Netplay.Phase.CONNECTING);

                guest.close();

                RawClient.awaitEnd(accepted);
            }
        }
    }

    @Test
    void anInterruptDoesNotCutShortTheWaitForAThread() {
        Thread waiter = Thread.currentThread();
        Thread worker = Threads.daemon("evenstep-test", () -> {
            for (int i = 0; i < 20; i++) {
                waiter.interrupt();
                LockSupport.parkNanos(1_000_000);
            }
        });
        worker.start();

        Threads.awaitEnd(worker, TIMEOUT);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(worker.isAlive()).isFalse();
    }
}
