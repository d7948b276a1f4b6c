package dev.evenstep.testkit;

import static dev.evenstep.testkit.Checks.finishesInSync;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Ending;
import dev.evenstep.Ending.Reason;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each way in which a match ends. */
class EndingsTest {
    private static Simulation<Toy> duelAtTick300() {
        var match = Simulation.of(Toy.HELD).link(Profile.WIFI).start();
        match.runUntilTick(300);
        return match;
    }

    private static GameType<Toy> finishingOn(int number) {
        return Toy.with((toy, tick) -> {
            if (tick.number() == number) {
                tick.finish();
            }
        });
    }

    @Test
    void aFinishThatWasOnlyPredictedDoesNotEndTheMatch() {
        var finishes = new AtomicInteger();
        var type = Toy.with((toy, tick) -> {
            if (toy.sum % 400 == 0) {
                finishes.incrementAndGet();
                tick.finish();
            }
        });
        int matches = 20;
        var match = Simulation.of(type).link(Profile.FAR).delay(0).lobby();
        for (int i = 0; i < matches; i++) {
            match.startMatch();
            match.runToEnd();
            assertThat(match.player(0).ending())
                    .isEqualTo(match.player(1).ending())
                    .extracting(Ending::reason)
                    .isEqualTo(Reason.FINISHED);
        }

        // Each real finish is simulated by two members and the offline run; the rest were predictions.
        assertThat(finishes).hasValueGreaterThan(3 * matches + 5);
    }

    @ParameterizedTest
    @CsvSource({"100, 500", "500, 100", "119, 120"})
    void finishingOnDifferentTicksIsADesync(int host, int guest) {
        var match = Simulation.of(finishingOn(host))
                .link(Profile.WIFI)
                .player(1, m -> m.forked(finishingOn(guest)))
                .player(0, m -> m.forked(finishingOn(host)))
                .start();
        match.runToEnd();

        assertThat(match.players())
                .extracting(player -> player.ending().reason())
                .containsOnly(Reason.DESYNC);
    }

    @Test
    void aDifferenceInTheLastTicksIsADesync() {
        var match = Simulation.of(Toy.HELD)
                .rules(r -> r.withTickLimit(130))
                .player(1, m -> m.forked(Toy.flippingABitOn(125)))
                .start();
        match.runToEnd();

        assertThat(match.players())
                .extracting(player -> player.ending().reason())
                .containsOnly(Reason.DESYNC);
    }

    @Test
    void leavingTellsTheOtherWho() {
        var match = duelAtTick300();
        match.player(1).net().close();
        match.runToEnd();

        assertThat(match.player(1).ending().reason()).isEqualTo(Reason.LEFT);
        assertThat(match.player(0).ending().reason()).isEqualTo(Reason.LEFT);
        assertThat(match.player(0).ending().message()).isEqualTo("Player 2 left the match.");
        assertThat(match.player(0).net().phase()).isEqualTo(Netplay.Phase.LOBBY);
    }

    @Test
    void aKickedPlayerIsToldSo() {
        var match = duelAtTick300();
        match.player(0).net().kick(match.player(1).net().me().orElseThrow().id());
        match.runToEnd();

        assertThat(match.player(1).ending().reason()).isEqualTo(Reason.KICKED);
        assertThat(match.player(0).ending().reason()).isEqualTo(Reason.LEFT);
        assertThat(match.player(0).ending().message()).isEqualTo("Player 2 was removed from the room.");
    }

    @Test
    void aCrashedHostIsLostOnceItsMachineRefusesToConnect() {
        var match = duelAtTick300();
        match.player(0).crash();
        match.runFor(ofSeconds(5));

        assertThat(match.player(1).ending().reason()).isEqualTo(Reason.HOST_LOST);
    }

    @ParameterizedTest
    @CsvSource({"0, HOST_LOST", "1, PLAYER_LOST"})
    void aSilentMachineIsWaitedForThirtySecondsAndGivenSixtyMore(int silent, Reason reason) {
        var match = duelAtTick300();
        match.player(silent).vanish();
        Player<Toy> other = match.player(1 - silent);

        match.runFor(ofSeconds(29));
        assertThat(other.net().waiting()).isBetween(ofSeconds(28), ofSeconds(29));
        match.runFor(ofSeconds(60));
        assertThat(other.isInMatch()).isTrue();
        match.runFor(ofSeconds(2));
        assertThat(other.ending().reason()).isEqualTo(reason);
    }

    @Test
    void aPauseOfItsOwnIsNotTakenForTheHostsSilence() {
        var match = Simulation.of(Toy.HELD)
                .link(Profile.WIFI)
                .rules(r -> r.withTickLimit(600))
                .start();
        match.runUntilTick(300);
        match.player(1).outage(ofSeconds(25), Direction.BOTH);
        match.player(1).freeze(ofSeconds(24));

        finishesInSync(match);
    }
}
