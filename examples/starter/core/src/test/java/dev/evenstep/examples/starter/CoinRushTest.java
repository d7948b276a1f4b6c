package dev.evenstep.examples.starter;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.evenstep.Ending;
import dev.evenstep.testkit.Determinism;
import dev.evenstep.testkit.Profile;
import dev.evenstep.testkit.Simulation;
import org.junit.jupiter.api.Test;

class CoinRushTest {
    /** The bots play a whole match through the real engine, in virtual time and with no window. */
    @Test
    void bothPlayersSeeTheSameResultOnABadLink() {
        var match = Simulation.of(CoinRush.TYPE).link(Profile.AWFUL).start();
        match.runToEnd();
        Ending ending = match.player(0).ending();
        assertTrue(ending.reason().isNormal(), ending.message());

        int[] scores = match.player(0).game().scores;
        assertTrue(scores[0] + scores[1] > 0, "Nobody took a coin.");
        assertArrayEquals(scores, match.player(1).game().scores);
    }

    /** It names whatever could make two machines disagree, such as a call to a clock. */
    @Test
    void isDeterministic() {
        Determinism.check(CoinRush.TYPE);
    }
}
