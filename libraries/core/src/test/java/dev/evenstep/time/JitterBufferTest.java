package dev.evenstep.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JitterBufferTest {
    private static final int TICK_RATE = 60;

    private static JitterBuffer buffer(int chosenSeconds, int withheldSeconds) {
        return new JitterBuffer(TICK_RATE, Duration.ofSeconds(chosenSeconds), Duration.ofSeconds(withheldSeconds), 0);
    }

    @Test
    void theDelayCoversHowLateTicksArriveAndOneLostPacket() {
        JitterBuffer buffer = buffer(0, 0);
        assertThat(buffer.delayTicks(false)).isCloseTo(4, within(0.01));

        IntStream.range(0, 500).forEach(tick -> buffer.arrived(10, false));

        assertThat(buffer.delayTicks(false)).isCloseTo(14, within(1.0));
    }

    @Test
    void aSpectatorStaysBehindByWhatItChoseOrWhatIsWithheldWhicheverIsMore() {
        assertThat(buffer(10, 2).delayTicks(true)).isCloseTo(600, within(0.01));
        assertThat(buffer(2, 10).delayTicks(true)).isCloseTo(604, within(0.01));
        assertThat(buffer(10, 10).delayTicks(false)).isCloseTo(4, within(0.01));
    }

    @Test
    void whatIsWithheldDoesNotCountAsLate() {
        JitterBuffer buffer = buffer(0, 10);

        IntStream.range(0, 500).forEach(tick -> buffer.arrived(602, true));

        assertThat(buffer.delayTicks(true)).isCloseTo(606, within(1.0));
    }
}
