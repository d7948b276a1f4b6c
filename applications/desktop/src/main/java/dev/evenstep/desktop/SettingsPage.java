package dev.evenstep.desktop;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.Limits;
import dev.evenstep.desktop.Preferences.Dial;
import dev.evenstep.desktop.ui.Chooser;
import dev.evenstep.desktop.ui.Control;
import dev.evenstep.desktop.ui.TextEntry;
import dev.evenstep.desktop.ui.Widgets;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.session.Menu;
import dev.evenstep.session.ReplayLibrary;

/** The settings, each beside a line that says what it does. They are saved on leaving. */
final class SettingsPage extends Page {
    static final String TITLE = "Settings";

    SettingsPage(App app) {
        super(app);
    }

    @Override
    String title() {
        return TITLE;
    }

    @Override
    void build(Table root) {
        var rows = new Table().top().left();
        add(
                rows,
                new TextEntry(ui, "Name", "What others call you", app.draft(Menu.Field.NAME), () -> {}).preferIf(true),
                "Up to " + Limits.NAME_CHARACTERS + " characters.");
        add(
                rows,
                ui.button("Keys and buttons", () -> app.show(new KeysPage(app))),
                "Two sets of keys, and the gamepad.");
        add(rows, dial("DAS", Dial.DAS, " ms"), "In blocks, how long you hold a direction before it repeats.");
        add(rows, dial("ARR", Dial.ARR, " ms"), "In blocks, the time between those repeats.");
        add(
                rows,
                dial("Input delay", Dial.DELAY, ""),
                "Online, in ticks. More delay means fewer rollbacks. Auto follows the link.");
        add(rows, dial("Volume", Dial.VOLUME, "%"), "");
        add(
                rows,
                dial("Network overlay", Dial.OVERLAY, ""),
                "Ping, delay, loss and rollbacks under an online match. F3 switches it too.");
        add(rows, dial("Record matches", Dial.RECORD, ""), "Keeps the last " + ReplayLibrary.KEPT + " to watch again.");
        add(
                rows,
                new Chooser(
                        ui,
                        "Full screen",
                        () -> Gdx.graphics.isFullscreen() ? "on" : "off",
                        steps -> Gdx.app.postRunnable(InputRouter::toggleFullScreen)),
                "F11 switches it too.");
        frame(root, rows);
    }

    private void add(Table rows, Control control, String meaning) {
        rows.add(control).size(500, Widgets.ROW).spaceBottom(Widgets.GAP);
        rows.add(ui.label(meaning, Widgets.SMALL, Palette.DIM))
                .left()
                .padLeft(24)
                .row();
    }

    private Chooser dial(String title, Dial dial, String unit) {
        return new Chooser(
                ui, title, () -> app.preferences.text(dial) + unit, steps -> app.preferences.turn(dial, steps));
    }

    @Override
    void back() {
        app.show(new TitlePage(app, TITLE));
    }
}
