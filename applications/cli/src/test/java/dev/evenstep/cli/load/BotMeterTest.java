package dev.evenstep.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.time.Nanos;
import org.junit.jupiter.api.Test;

class BotMeterTest {
    private final LoadCounters tally = new LoadCounters();

    @Test
    void ticksThatAFollowerCatchesUpOnAreLate() {
        BotMeter meter = meter(false);
        for (int tick = 1; tick <= 101; tick++) {
            // Ticks 51 to 59 wait for the frame of tick 60, which leaves only the last of them within 20 ms.
            meter.reached(tick > 50 && tick < 60 ? 50 : tick, nanosOf(tick));
        }

        assertThat(tally.ticksOnTime()).isEqualTo(0.92);
        assertThat(tally.tickLateness.millis(1)).isEqualTo(150);
    }

    @Test
    void aClockThatIsHeldBackCostsOneToTwoSecondsOfTicks() {
        BotMeter meter = meter(false);
        for (int tick = 1; tick <= 1001; tick++) {
            meter.reached(tick, nanosOf(tick < 320 ? tick : tick + 3));
        }

        assertThat(tally.ticksOnTime()).isEqualTo(0.9);
    }

    @Test
    void aTickIsDueWithItsViewAndLateIfThatIsLost() {
        BotMeter meter = meter(true);
        for (int tick = 2; tick <= 102; tick += 2) {
            meter.reached(tick == 50 ? 48 : tick, nanosOf(tick));
        }

        assertThat(tally.ticksOnTime()).isEqualTo(0.98);
        assertThat(tally.tickLateness.millis(0.9)).isZero();
    }

    private BotMeter meter(boolean views) {
        tally.measure();
        return new BotMeter(tally, 60, views);
    }

    private static long nanosOf(int tick) {
        return tick * Nanos.SECOND / 60;
    }
}
