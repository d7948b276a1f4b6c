package dev.evenstep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class AllocationTest {
    @Test
    void neitherAGuestNorTheRoomAllocatesInTheSteadyPlayOfADuel() {
        Recording duel = Allocation.record(2);

        for (Allocation end : List.of(new Allocation(duel::guest), new Allocation(duel::room))) {
            assertThat(end.steadyPlay().getSum()).isZero();
            // Buffers grow early in the match, which shows that the count sees what there is.
            assertThat(end.wholeMatch().getSum()).isBetween(1L, 64L << 10);
        }
    }

    @Test
    void norWithEightSeatsWhereTheBlackBoxStartsAgainEveryFewMinutes() {
        Recording match = Allocation.record(8);

        assertThat(new Allocation(match::room).steadyPlay().getSum()).isZero();
        assertThat(new Allocation(match::guest).steadyPlay().getSum()).isZero();
    }
}
