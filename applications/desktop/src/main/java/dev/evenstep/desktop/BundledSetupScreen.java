package dev.evenstep.desktop;

import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.gdx.SetupScreen;
import dev.evenstep.gdx.draw.GdxCanvas;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.presentation.GameDescriptions;
import dev.evenstep.session.Menu.Field;
import dev.evenstep.session.WayToPlay;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The form for one way to play, beside bots that play the game and the rule that are chosen. */
final class BundledSetupScreen extends SetupScreen {
    private final BundledFrontEnds frontEnds;
    private Object previewed = "";
    private @Nullable BotMatchPreview<?> preview;

    BundledSetupScreen(BundledScreens screens, WayToPlay way, Runnable back) {
        super(screens, way, back);
        frontEnds = screens.frontEnds();
    }

    @Override
    protected Object shape() {
        return List.of(super.shape(), gameAndRule());
    }

    private Object gameAndRule() {
        return choosesGame() ? List.of(menu.game(), menu.value(Field.RULE)) : "";
    }

    private boolean choosesGame() {
        return menu.fields().contains(Field.GAME);
    }

    @Override
    protected String advice() {
        return switch (menu.way()) {
            case TWO -> "You each have a set of keys, or may use a gamepad.";
            case BROWSE -> "To have the address filled in, run: evenstep default-server ADDRESS";
            default -> super.advice();
        };
    }

    @Override
    protected Optional<Actor> besideTheForm() {
        if (!choosesGame()) {
            return Optional.empty();
        }
        var about = new Table();
        String rule = menu.value(Field.RULE);
        about.defaults().growX().spaceBottom(6);
        about.add(ui.picture(this::drawPreview)).minHeight(0).prefHeight(380).row();
        about.add(ui.label(GameDescriptions.of(menu.game().info().name(), rule), Size.BODY, Tone.TEXT))
                .padTop(6)
                .row();
        String keys = frontEnds.adapter(menu.game(), menu.people()).helpForAll(menu.people(), rule);
        about.add(ui.paragraph(() -> keys, Size.SMALL, Tone.DIM));
        return Optional.of(about.top());
    }

    private void drawPreview(GdxCanvas canvas, Rectangle area) {
        if (preview != null) {
            preview.draw(canvas, area);
        }
    }

    @Override
    protected void update(float seconds) {
        if (!gameAndRule().equals(previewed)) {
            closePreview();
            previewed = gameAndRule();
            preview =
                    menu.game().hasBot() ? new BotMatchPreview<>(frontEnds, menu.game(), menu.value(Field.RULE)) : null;
        }
        if (preview != null) {
            preview.update();
        }
        super.update(seconds);
    }

    private void closePreview() {
        if (preview != null) {
            preview.close();
        }
    }

    @Override
    protected void close() {
        super.close();
        closePreview();
    }
}
