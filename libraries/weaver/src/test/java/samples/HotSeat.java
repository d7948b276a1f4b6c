package samples;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.SharedKeyboard;
import dev.evenstep.Tick;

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
}
