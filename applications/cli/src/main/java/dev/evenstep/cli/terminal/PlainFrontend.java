package dev.evenstep.cli.terminal;

import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.state.StateHash;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** For a game with no picture: it shows the hash of the state, and gives the last key as held input. */
final class PlainFrontend<G extends Game> implements Frontend<G> {
    private final GameInfo info;
    private final StateHash hash = new StateHash();
    private int held;

    PlainFrontend(GameInfo info) {
        this.info = info;
    }

    @Override
    public void draw(Canvas canvas, int rows, G game, MatchPlayers matchPlayers, int tick) {
        canvas.centred(rows / 4, info.name() + ", tick " + tick, Palette.TITLE);
        canvas.centred(rows / 4 + 1, "state " + HexFormat.of().toHexDigits(hash.of(game)), Palette.PLAIN);
    }

    @Override
    public void key(Key key) {
        held = key.text().isEmpty() ? held : key.text().charAt(0);
    }

    @Override
    public Controls<G> controls() {
        return (game, input) -> {
            if (info.input().isHeld()) {
                input.putByte(held);
            }
        };
    }

    @Override
    public void reset() {
        held = 0;
    }

    @Override
    public List<String> help() {
        return List.of("Any character becomes your input");
    }

    @Override
    public String hint() {
        return "type";
    }

    @Override
    public Optional<String> result(G game, MatchPlayers matchPlayers) {
        return Optional.empty();
    }
}
