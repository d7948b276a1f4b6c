package dev.evenstep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AllocationTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void neitherAGuestNorTheRoomAllocatesInSteadyPlay(int seats) {
        Recording match = Allocation.record(seats);

        for (Allocation end : List.of(new Allocation(match::guest), new Allocation(match::room))) {
            assertThat(end.steadyBytes()).isZero();
            // Buffers grow early in the match, which shows that the count sees what there is.
            assertThat(end.matchBytes()).isBetween(1L, 256L << 10);
        }
    }
}
