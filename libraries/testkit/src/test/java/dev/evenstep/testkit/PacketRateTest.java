package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Delivery;
import dev.evenstep.Netplay;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Ack;
import java.time.Duration;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

/** How often a guest sends, as its link changes. */
class PacketRateTest {
    private static long packetsInASecond(Simulation<?> match, int afterSeconds) {
        match.runFor(Duration.ofSeconds(afterSeconds));
        long before = match.player(1).stats().traffic().sentPackets();
        match.runFor(Duration.ofSeconds(1));
        return match.player(1).stats().traffic().sentPackets() - before;
    }

    @Test
    void aSwollenRoundTripGetsFewerPacketsUntilItProvesToBeALongerRoute() {
        var match = Simulation.of(Counter.TYPE).link(Profile.rtt(20)).delay(2).start();
        assertThat(packetsInASecond(match, 20)).isLessThan(25);

        match.player(1).link(Profile.rtt(500));
        assertThat(packetsInASecond(match, 1)).isLessThan(25);
        assertThat(packetsInASecond(match, 20)).isGreaterThan(35);

        match.player(1).link(Profile.rtt(20));
        assertThat(packetsInASecond(match, 10)).isLessThan(25);
    }

    @Test
    void steadyPlayLeavesTheControlStreamSilent() {
        var match = Simulation.of(Counter.TYPE).link(Profile.BROADBAND).delay(2).start();
        match.runUntilTick(600);
        var messages = new ArrayList<Message>();
        match.player(1).transport.onMessage = Checks.decodingTo(messages);
        match.player(1).transport.onSent = Checks.decodingTo(messages);
        match.runUntilTick(4200);
        assertThat(messages).isEmpty();

        match.player(1).net().send(Netplay.EVERYONE, Bytes.EMPTY, Delivery.RELIABLE);
        match.runFor(Duration.ofSeconds(2));
        assertThat(messages).anyMatch(Ack.class::isInstance);
    }
}
