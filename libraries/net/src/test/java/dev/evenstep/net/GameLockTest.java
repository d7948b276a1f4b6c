package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Controls;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Tick;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** A hosted authoritative room runs the game on its own thread, beside the host's copy on the game's thread. */
class GameLockTest extends SocketFixture {
    private final Thread gameThread = Thread.currentThread();
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicInteger overlaps = new AtomicInteger();
    private final AtomicInteger roomTicks = new AtomicInteger();

    private final GameType<Slow> type = GameType.builder("slow", setup -> new Slow())
            .modes(Mode.AUTHORITATIVE)
            .tickRate(120)
            .bot((setup, seat) -> (game, input) -> work())
            .build();

    private final class Slow implements Game {
        Slow() {
            work();
        }

        @Override
        public void step(Tick tick) {
            work();
            if (!Thread.currentThread().equals(gameThread)) {
                roomTicks.incrementAndGet();
            }
        }

        @Override
        public void fields(Fields f) {
            work();
        }
    }

    private void work() {
        if (running.incrementAndGet() > 1) {
            overlaps.incrementAndGet();
        }
        LockSupport.parkNanos(1_000_000);
        running.decrementAndGet();
    }

    private Netplay<Slow> hostWith(Controls<Slow> controls) throws IOException {
        var rules = type.rules().withBots(1).withCountdown(Duration.ZERO);
        return seat(Evenstep.host(type, rules, controls, new Options(), network("host"))
                .netplay());
    }

    @Test
    void noTwoCallsIntoTheGameOverlap() throws IOException {
        Netplay<Slow> host = hostWith(type.bot());
        until(() -> host.tick() > 100);

        assertThat(overlaps).hasValue(0);
    }

    @Test
    void theRoomPlaysOnWhileTheHostsControlsAreStalled() throws IOException {
        var roomWentOn = new AtomicBoolean();
        hostWith((game, input) -> {
            int goal = roomTicks.get() + 20;
            long deadline = System.nanoTime() + TIMEOUT.toNanos();
            while (!roomWentOn.get() && System.nanoTime() < deadline) {
                roomWentOn.set(roomTicks.get() >= goal);
                LockSupport.parkNanos(1_000_000);
            }
        });

        until(roomWentOn::get);
    }
}
