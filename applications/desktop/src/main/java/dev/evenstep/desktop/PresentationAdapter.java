package dev.evenstep.desktop;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.InputProcessor;
import dev.evenstep.Controls;
import dev.evenstep.Effect;
import dev.evenstep.Game;
import dev.evenstep.gdx.Frame;
import dev.evenstep.gdx.PlayerInput;
import dev.evenstep.gdx.Renderer;
import dev.evenstep.gdx.draw.GdxCanvas;
import dev.evenstep.presentation.games.Presentation;
import dev.evenstep.presentation.input.GameInput;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.session.Ranking;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@link Presentation}, which the web page shares, as the renderer and the input that the screens ask for. */
final class PresentationAdapter<G extends Game> extends InputAdapter implements Renderer<G>, PlayerInput<G> {
    private final Presentation<G> presentation;
    private final GameInput input;

    /** Known from the first frame on. */
    private @Nullable GdxCanvas canvas;

    PresentationAdapter(Presentation<G> presentation, GameInput input) {
        this.presentation = presentation;
        this.input = input;
    }

    Presentation<G> presentation() {
        return presentation;
    }

    GameInput gameInput() {
        return input;
    }

    @Override
    public void draw(Frame<G> frame) {
        frame.paint((given, area) -> {
            canvas = given;
            input.movePointer(given.unproject(Gdx.input.getX(), Gdx.input.getY()));
            presentation.draw(given, area, frame.scene(), frame.players(), frame.seconds());
        });
    }

    @Override
    public void reset() {
        presentation.reset();
    }

    @Override
    public void cue(Effect effect) {
        presentation.cue(effect);
    }

    @Override
    public void retracted(Effect effect) {
        presentation.retracted(effect);
    }

    @Override
    public Optional<String> result(G game, MatchPlayers players) {
        return presentation.result(game, players);
    }

    @Override
    public Ranking ranking(G game, MatchPlayers players) {
        return presentation.ranking(game, players);
    }

    @Override
    public boolean isOut(G game, MatchPlayers players) {
        return presentation.isOut(game, players);
    }

    @Override
    public Controls<G> controls(int person) {
        return presentation.controls(person);
    }

    @Override
    public String help(int person, String rule) {
        return presentation.help(person, rule);
    }

    @Override
    public void enable(boolean enabled) {
        input.open(enabled);
    }

    @Override
    public InputProcessor processor() {
        return this;
    }

    @Override
    public boolean keyDown(int key) {
        return input.keyDown(key);
    }

    @Override
    public boolean keyUp(int key) {
        return input.keyUp(key);
    }

    @Override
    public boolean touchDown(int x, int y, int pointer, int button) {
        return canvas != null && input.click(canvas.unproject(x, y));
    }
}
