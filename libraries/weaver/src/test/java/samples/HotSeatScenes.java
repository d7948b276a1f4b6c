package samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.Input.Keys;
import dev.evenstep.Mode;
import dev.evenstep.SharedKeyboard;
import dev.evenstep.testkit.Profile;
import dev.evenstep.testkit.Simulation;

/** Tests that name {@link HotSeat}, and so are loaded beside its woven copy. */
public final class HotSeatScenes {
    private HotSeatScenes() {}

    /** Both players use the first seat's keys: one runs for 30 ticks, and the other holds the jump key three times, for 10 ticks each. */
    public static void eachPlayersKeysPressTheirOwnSeats(Mode mode) {
        var match = Simulation.of(HotSeat.TYPE)
                .link(Profile.FAR)
                .rules(rules -> rules.withMode(mode).withTickLimit(150))
                .everyPlayer(machine -> machine.controls((game, input) -> game.keyboard.write(
                        input,
                        key -> input.seat() == 0
                                ? key == Keys.D && input.tick() / 30 == 1
                                : key == Keys.W && input.tick() / 60 == 1 && input.tick() % 20 < 10)))
                .start();
        match.runToEnd();

        for (int player = 0; player < 2; player++) {
            HotSeat game = match.player(player).game();
            assertThat(game.distances).containsExactly(30, 0);
            assertThat(game.jumps).containsExactly(0, 3);
            assertThat(game.paused).isFalse();
        }
        assertThatThrownBy(SharedKeyboard::stepping).hasMessageContaining("SharedKeyboard.step");
    }
}
