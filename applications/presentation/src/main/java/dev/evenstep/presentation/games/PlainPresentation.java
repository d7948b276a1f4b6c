package dev.evenstep.presentation.games;

import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.Scene;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.internal.Hex;
import dev.evenstep.presentation.input.Action;
import dev.evenstep.presentation.input.LocalPlayerInput;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.state.StateHash;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** For a game with no picture: it shows the hash of the state, and gives the first six actions as the bits of a byte. */
final class PlainPresentation<G extends Game> implements Presentation<G> {
    private static final List<Action> BITS =
            List.of(Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT, Action.PRIMARY, Action.SECONDARY);

    private final GameInfo info;
    private final List<LocalPlayerInput> people;
    private final StateHash hash = new StateHash();

    PlainPresentation(GameInfo info, Kit kit) {
        this.info = info;
        people = kit.people();
    }

    @Override
    public Controls<G> controls(int person) {
        return (game, input) -> {
            if (info.input().isHeld()) {
                input.putByte(IntStream.range(0, BITS.size())
                        .map(bit -> people.get(person).isDown(BITS.get(bit)) ? 1 << bit : 0)
                        .sum());
            }
        };
    }

    @Override
    public void draw(Canvas canvas, Rectangle area, Scene<G> scene, MatchPlayers matchPlayers, float seconds) {
        float x = area.x + area.width / 2;
        float y = area.y + area.height * 0.8f;
        String state = Hex.of(hash.of(scene.game()));
        canvas.text(info.name(), x, y, 48, Palette.TEXT, Align.center);
        canvas.text("tick " + scene.tick(), x - 130, y - 56, 22, Palette.DIM, Align.left);
        canvas.text("state " + state, x - 130, y - 88, 22, Palette.DIM, Align.left);
    }

    @Override
    public void reset() {}

    @Override
    public String help(int person, String rule) {
        return BITS.stream().map(people.get(person)::label).collect(Collectors.joining(" "))
                + " set the bits of your input";
    }

    @Override
    public Optional<String> result(G game, MatchPlayers matchPlayers) {
        return Optional.empty();
    }
}
