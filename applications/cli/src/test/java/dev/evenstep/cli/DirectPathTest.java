package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.cli.Lab.Access;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two players who are 20 ms from each other and 80 ms from their server, one way. */
@Tag("system")
@Timeout(180)
class DirectPathTest {
    private static final int TICKS = 1200;
    private static final double TOLERANCE = 0.02;
    private static final String DELAY = " --delay 2";
    private static final String DIRECT = DELAY + " --direct";

    @Test
    void aDirectPathResimulatesAsLittleAsAHostedDuelAndMayBeCut(@TempDir Path folder) throws Exception {
        try (var lab = new Lab(folder, 20, 80)) {
            Machine one = lab.machine(Access.OPEN);
            Machine other = lab.machine(Access.OPEN);
            lab.settle();

            // The seed gives all three the same input.
            Match hosted = new Match(one, TICKS, "--seed 1 --port 0" + DELAY).join(other, DELAY);
            Match direct = new Match(one, TICKS, "--seed 1 " + lab.onServer() + DIRECT).join(other, DIRECT);
            Match relayed = new Match(one, TICKS, "--seed 1 " + lab.onServer() + DELAY).join(other, DELAY);
            Match cut = new Match(one, TICKS + 480, lab.onServer() + DIRECT).join(other, DIRECT);
            double baseline = resimulation("Hosted", hosted);
            double overPeerPath = resimulation("Direct", direct);
            double detour = resimulation("Through the server", relayed);

            one.drop("input", "ip saddr " + other.ipv4);
            other.drop("input", "ip saddr " + one.ipv4);
            resimulation("Cut", cut);

            assertThat(direct.each("path")).containsOnly("direct");
            assertThat(overPeerPath).isCloseTo(baseline, within(TOLERANCE));
            assertThat(detour).isGreaterThan(baseline + 10 * TOLERANCE);
            assertThat(cut.each("path")).containsOnly("udp");
            assertThat(resimulated(cut)).as("it was direct until the cut").isLessThan(detour / 2);
        }
    }

    private static double resimulation(String name, Match match) throws Exception {
        System.out.printf(
                "%s: %.3f ticks resimulated for each tick; by player %s in %s, stalled %s, round trip %s ms, joined in %d ms%n",
                name,
                resimulated(match),
                match.each("resimulatedTicks"),
                match.each("tick").get(0),
                match.each("stalledTicks"),
                match.each("rttMs"),
                match.awaitStart().toMillis());
        return resimulated(match);
    }

    /** Ticks resimulated for each tick, as a mean of the players. */
    private static double resimulated(Match match) throws Exception {
        return match.finish().stream()
                .mapToDouble(ended -> ended.get("resimulatedTicks").asDouble()
                        / ended.get("tick").asInt())
                .average()
                .orElseThrow();
    }
}
