package dev.evenstep.desktop;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.GameType;
import dev.evenstep.desktop.ui.Widgets;
import dev.evenstep.presentation.GameDescriptions;
import dev.evenstep.presentation.draw.Canvas;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.session.WayToPlay;
import java.util.List;

/** The first screen: the ways to play, beside bots that play each game in turn. */
final class TitlePage extends Page {
    private static final float SECONDS_PER_GAME = 20;

    private final String cameFrom;
    private final List<GameType<?>> games;
    private GameType<?> game;
    private BotMatchPreview<?> preview;
    private float time;

    /** The focus starts on the entry {@code cameFrom}, or on the first if that is empty. */
    TitlePage(App app, String cameFrom) {
        super(app);
        this.cameFrom = cameFrom.isEmpty() ? WayToPlay.SOLO.title : cameFrom;
        games = GameDescriptions.GAMES.stream()
                .flatMap(name -> app.menu.games().stream()
                        .filter(type -> type.hasBot() && type.info().name().equals(name))
                        .limit(1))
                .toList();
        game = games.get(0);
        preview = new BotMatchPreview<>(app, game, game.rules().variant());
    }

    @Override
    String title() {
        return "";
    }

    @Override
    void build(Table root) {
        Table entries = Widgets.column();
        entries.defaults().height(42).spaceBottom(6);
        for (WayToPlay way : WayToPlay.values()) {
            entry(entries, way.title, way == WayToPlay.HOST, () -> {
                app.menu.way(way);
                app.show(new SetupPage(app));
            });
        }
        entry(entries, ReplayListPage.TITLE, true, () -> app.show(new ReplayListPage(app)));
        entry(entries, SettingsPage.TITLE, false, () -> app.show(new SettingsPage(app)));
        entry(entries, "Quit", false, Gdx.app::exit);

        var show = new Table();
        show.add(ui.picture((canvas, area) -> preview.draw(canvas, area)))
                .grow()
                .row();
        show.add(ui.label(
                        () -> game.info().name() + "  ·  "
                                + GameDescriptions.of(game.info().name(), ""),
                        Widgets.BODY,
                        Palette.DIM))
                .height(42)
                .padTop(6);

        root.add(ui.picture(this::drawLogo))
                .size(CONTENT_WIDTH, 110)
                .colspan(2)
                .padBottom(16)
                .row();
        root.add(entries).width(330).padRight(40);
        root.add(show).width(CONTENT_WIDTH - 370).fillY().row();
        root.add(ui.label(
                        "↑ ↓  choose      Enter  confirm      Esc  back      F11  full screen",
                        Widgets.SMALL,
                        Palette.DIM))
                .colspan(2)
                .left()
                .padTop(18);
    }

    private void entry(Table entries, String text, boolean beginsGroup, Runnable action) {
        entries.add(ui.button(text, action)
                        .fill(Palette.PANEL)
                        .preferIf(text.equals(cameFrom))
                        .left())
                .padTop(beginsGroup ? 12 : 0)
                .row();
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
                Widgets.BODY,
                Palette.DIM,
                Align.right);
    }

    @Override
    void update(float seconds) {
        time += seconds;
        GameType<?> due = games.get((int) (time / SECONDS_PER_GAME) % games.size());
        if (!due.equals(game)) {
            game = due;
            preview.close();
            preview = new BotMatchPreview<>(app, game, game.rules().variant());
        }
        preview.update();
    }

    /** Esc leads out of every other screen, and one press too many should not quit. */
    @Override
    void back() {}

    @Override
    void close() {
        preview.close();
    }
}
