package dev.evenstep.desktop;

import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.GameType;
import dev.evenstep.gdx.TitleScreen;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.presentation.GameDescriptions;
import java.util.List;

/** The first screen: the ways to play, beside bots that play each game in turn. */
final class BundledTitleScreen extends TitleScreen {
    private static final float SECONDS_PER_GAME = 20;

    private final BundledScreens bundled;
    private final List<GameType<?>> games;
    private GameType<?> game;
    private BotMatchPreview<?> preview;
    private float time;

    BundledTitleScreen(BundledScreens screens) {
        super(screens);
        bundled = screens;
        games = GameDescriptions.GAMES.stream()
                .flatMap(name -> screens.menu().games().stream()
                        .filter(type -> type.hasBot() && type.info().name().equals(name))
                        .limit(1))
                .toList();
        game = games.get(0);
        preview = new BotMatchPreview<>(bundled.frontEnds(), game, game.rules().variant());
    }

    @Override
    protected void build(Table root) {

        var show = new Table();
        show.add(ui.picture((canvas, area) -> preview.draw(canvas, area)))
                .grow()
                .row();
        show.add(ui.label(
                        () -> game.info().name() + "  ·  "
                                + GameDescriptions.of(game.info().name(), ""),
                        Size.BODY,
                        Tone.DIM))
                .height(42)
                .padTop(6);

        root.add(ui.picture(this::drawLogo))
                .size(CONTENT_WIDTH, 110)
                .colspan(2)
                .padBottom(16)
                .row();
        root.add(entries()).width(330).padRight(40);
        root.add(show).width(CONTENT_WIDTH - 370).fillY().row();
        root.add(keys()).colspan(2).left().padTop(18);
    }

    @Override
    protected void addOwnEntries(Table entries) {
        addEntry(entries, SettingsScreen.TITLE, false, back -> new SettingsScreen(bundled, back));
    }

    /** Four steps, which hop in turn. */
    private void drawLogo(Canvas canvas, Rectangle area) {
        float y = area.y + 26;
        for (int step = 0; step < 4; step++) {
            float hop = 9 * Math.max(0, MathUtils.sin(time * 3 - step * 0.7f) * 2 - 1);
            canvas.box(area.x + step * 21, y + hop, 17, 17 + step * 13, 5, Palette.seat(step));
        }
        canvas.text("Evenstep", area.x + 102, y + 27, 76, Palette.TEXT, Align.left);
        canvas.text(
                "Three games to play with friends, near or far",
                area.x + area.width,
                y + 8,
                Size.BODY.units,
                Palette.DIM,
                Align.right);
    }

    @Override
    protected void update(float seconds) {
        time += seconds;
        GameType<?> due = games.get((int) (time / SECONDS_PER_GAME) % games.size());
        if (!due.equals(game)) {
            game = due;
            preview.close();
            preview = new BotMatchPreview<>(
                    bundled.frontEnds(), game, game.rules().variant());
        }
        preview.update();
    }

    @Override
    protected void close() {
        preview.close();
    }
}
