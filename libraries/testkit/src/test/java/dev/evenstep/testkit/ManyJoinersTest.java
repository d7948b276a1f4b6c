package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Memory;
import dev.evenstep.Netplay;
import dev.evenstep.Tick;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A crowd comes at once to a match with a large state. */
class ManyJoinersTest {
    private static final int STATE_BYTES = 1 << 20;

    /** One in {@code spacing} of its bytes is random, and the rest are zeros. */
    private static final class Land implements Game {
        final Memory cells = new Memory(STATE_BYTES);

        Land(int spacing) {
            var dice = new Dice(1);
            for (int at = 0; at < STATE_BYTES; at += spacing) {
                cells.put(at, (byte) dice.nextLong());
            }
        }

        @Override
        public void step(Tick tick) {
            cells.put(tick.random().nextInt(STATE_BYTES), tick.input(0).getByte());
        }

        @Override
        public void fields(Fields f) {
            f.memory("cells", cells);
        }
    }

    private static Plan<Land> plan(int spacing) {
        return Simulation.of(GameType.builder("land", setup -> new Land(spacing))
                        .bot((setup, seat) -> (game, input) -> input.putByte(1 + input.tick() / 30))
                        .build())
                .link(Profile.BROADBAND);
    }

    private static Duration timeUntilAllWatch(Plan<Land> plan, int spectators) {
        Simulation<Land> match = plan.start();
        // By then it is too old to be simulated from its start.
        match.runUntilTick(6 * 60);
        Duration since = match.time();
        List<Player<Land>> crowd = Stream.generate(
                        () -> match.join(machine -> machine.options().spectate(Duration.ZERO)))
                .limit(spectators)
                .toList();
        match.runUntil(() -> crowd.stream().allMatch(each -> each.net().phase() == Netplay.Phase.PLAYING));
        return match.time().minus(since);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void sixtyFourSpectatorsOfAStateThatIsMostlyZerosAllWatchWithinTenSeconds(boolean onServer) {
        Plan<Land> plan = plan(100);
        assertThat(timeUntilAllWatch(onServer ? plan.onServer() : plan, 64)).isLessThan(Duration.ofSeconds(10));
    }

    @Test
    void aServerSendsToManyAtOnceAndAHostToOneAtATime() {
        // Random bytes take 1.6 s for each MiB.
        assertThat(timeUntilAllWatch(plan(1).onServer(), 4)).isLessThan(Duration.ofSeconds(3));
        assertThat(timeUntilAllWatch(plan(1), 4)).isGreaterThan(Duration.ofSeconds(6));
    }
}
