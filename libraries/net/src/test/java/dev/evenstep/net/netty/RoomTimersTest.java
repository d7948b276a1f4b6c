package dev.evenstep.net.netty;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.time.Nanos;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RoomTimersTest {
    private static final int SLEEPERS = 100;

    private final IoLoop loop = new IoLoop("alarms");
    private final SplittableRandom random = new SplittableRandom(1);
    private final CountDownLatch done = new CountDownLatch(SLEEPERS);
    private final AtomicInteger wrongRings = new AtomicInteger();

    private final class Sleeper {
        final RoomTimers.RoomTimer timer = loop.newTimer(this::wake);
        int naps = 1 + random.nextInt(8);
        long due = Nanos.NEVER;

        void nap() {
            // The last time counts, whether it is later or earlier than the one before. Some are already past.
            timer.set(ProcessClock.now() + (random.nextBoolean() ? 0 : 3600 * Nanos.SECOND));
            due = ProcessClock.now() + random.nextInt(-2, 10) * Nanos.MILLI;
            timer.set(due);
        }

        void wake() {
            wrongRings.addAndGet(ProcessClock.now() < due ? 1 : 0);
            due = Nanos.NEVER;
            if (--naps == 0) {
                done.countDown();
            } else if (random.nextBoolean()) {
                nap();
            } else {
                loop.execute(this::nap);
            }
        }
    }

    @AfterEach
    void stop() {
        loop.stop();
    }

    @Test
    void eachAlarmRingsOnceForItsLatestTimeAndNeverEarly() throws InterruptedException {
        loop.execute(() -> {
            for (int i = 0; i < SLEEPERS; i++) {
                new Sleeper().nap();
            }
        });

        assertThat(done.await(30, SECONDS)).isTrue();
        assertThat(wrongRings).hasValue(0);
    }
}
