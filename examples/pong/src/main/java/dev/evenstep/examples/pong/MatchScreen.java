package dev.evenstep.examples.pong;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;
import dev.evenstep.Ending;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;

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
        draw(net.game().court, net.alpha(), caption());
    }

    private String caption() {
        return switch (net.phase()) {
            case CONNECTING -> "Connecting...";
            case LOBBY ->
                net.ending()
                        .filter(ending -> !net.me().orElseThrow().ready())
                        .map(ending -> ending.message() + " Press space to play again.")
                        .orElse("Waiting for the other player");
            case COUNTDOWN -> sides() + ". Starting in " + (net.countdown().toSeconds() + 1);
            case PLAYING -> net.isReconnecting() ? "Reconnecting..." : "";
            case CATCHING_UP -> "Catching up...";
            case CLOSED ->
                net.refusal()
                        .map(Refusal::message)
                        .or(() -> net.ending().map(Ending::message))
                        .orElse("");
        };
    }

    private String sides() {
        return net.seats().size() == 2
                ? "W and S against the arrows"
                : "You are on the " + (net.seats().contains(0) ? "left" : "right");
    }
}
