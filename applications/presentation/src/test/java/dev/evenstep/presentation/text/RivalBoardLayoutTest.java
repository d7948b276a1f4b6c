package dev.evenstep.presentation.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Setup;
import dev.evenstep.games.blocks.Aim;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Sights;
import dev.evenstep.testkit.Simulation;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class RivalBoardLayoutTest {
    private final RivalBoardLayout rivalLayout = new RivalBoardLayout();

    @Test
    void theTargetAndAttackersAlwaysHaveSlotsAndNobodyElseMoves() {
        Simulation<Blocks> match = Simulation.of(Blocks.TYPE)
                .rules(rules -> Blocks.TYPE.rules("royale").withSeats(12).withBots(11))
                .player(0, machine -> machine.controls((game, input) -> Aim.pick(11 - input.tick() / 30, input)))
                .start();
        List<Integer> before = List.of();
        var seen = new HashSet<Integer>();
        for (int tick = 15; tick < 240; tick += 30) {
            match.runUntilTick(tick);
            Blocks game = match.player(0).net().game();
            Sights sights = game.royale().sights(0);
            List<Integer> slots = rivalLayout.arrange(game, 0, 5);

            assertThat(slots)
                    .hasSize(5)
                    .doesNotHaveDuplicates()
                    .doesNotContain(0)
                    .contains(sights.target());
            assertThat(slots.stream().filter(sights::isTargetedBy)).hasSize(sights.attackers());
            for (int seat : before) {
                assertThat(slots.indexOf(seat)).isIn(-1, before.indexOf(seat));
            }
            before = slots;
            seen.addAll(slots);
        }
        assertThat(seen).hasSizeGreaterThan(8);
    }

    @Test
    void aNewViewerSwapsSlotsWithTheOldOne() {
        Blocks game = Blocks.TYPE.create(Setup.of(Blocks.TYPE.rules("royale").withSeats(4), 1));

        assertThat(rivalLayout.arrange(game, 0, 9)).containsExactly(1, 2, 3);
        assertThat(rivalLayout.arrange(game, 2, 9)).containsExactly(1, 0, 3);
        assertThat(rivalLayout.neighbour(3, 1)).hasValue(1);
    }
}
