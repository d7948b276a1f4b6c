package dev.evenstep.examples.pong;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;
import dev.evenstep.Netplay;

/** The game with Evenstep, which keeps the time and steps the court, wherever the players are. */
final class MatchScreen extends CourtScreen {
    private final Netplay<Pong> net;

    MatchScreen(Netplay<Pong> net) {
        this.net = net;
    }

    @Override
    public void render(float seconds) {
        net.update();
        if (net.phase() == Netplay.Phase.LOBBY && Gdx.input.isKeyJustPressed(Input.Keys.SPACE)) {
            net.rematch();
        }
        draw(net.game().court, net.alpha(), Caption.of(net, "Press space"));
    }
}
