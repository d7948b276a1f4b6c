package samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.SharedKeyboard;
import dev.evenstep.Tick;
import dev.evenstep.testkit.Profile;
import dev.evenstep.testkit.Simulation;

/** A game for two on one keyboard, whose rules ask libGDX about the keys. */
public final class HotSeat implements Game {
    public static final GameType<HotSeat> TYPE =
            SampleBot.type("hot-seat", setup -> new HotSeat(), Mode.ROLLBACK, Mode.LOCKSTEP);

    private static final int[] RUN = {Keys.D, Keys.RIGHT};
    private static final int[] JUMP = {Keys.W, Keys.UP};

    final SharedKeyboard keyboard = new SharedKeyboard(new int[] {Keys.D, Keys.W}, new int[] {Keys.RIGHT, Keys.UP});
    final int[] distances = new int[2];
    final int[] jumps = new int[2];
    boolean paused;

    @Override
    public void step(Tick tick) {
        keyboard.step(tick, this::update);
    }

    void update() {
        paused ^= Gdx.input.isKeyJustPressed(Keys.P);
        for (int player = 0; player < 2; player++) {
            distances[player] += Gdx.input.isKeyPressed(RUN[player]) ? 1 : 0;
            jumps[player] += Gdx.input.isKeyJustPressed(JUMP[player]) ? 1 : 0;
        }
    }

    /** Both players use the first seat's keys: one runs for 30 ticks, and the other holds the jump key three times, for 10 ticks each. */
    public static void eachPlayersKeysPressTheirOwnSeats(Mode mode) {
        var match = Simulation.of(TYPE)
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
