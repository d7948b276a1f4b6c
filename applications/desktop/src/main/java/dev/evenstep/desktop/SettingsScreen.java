package dev.evenstep.desktop;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.Limits;
import dev.evenstep.desktop.Preferences.Dial;
import dev.evenstep.gdx.FullScreen;
import dev.evenstep.gdx.MenuScreen;
import dev.evenstep.gdx.ui.Chooser;
import dev.evenstep.gdx.ui.Control;
import dev.evenstep.gdx.ui.TextEntry;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.gdx.ui.Widgets;
import dev.evenstep.session.Menu;
import dev.evenstep.session.ReplayLibrary;

/** The settings, each beside a line that says what it does. They are saved on leaving. */
final class SettingsScreen extends MenuScreen {
    static final String TITLE = "Settings";

    private final BundledScreens bundled;
    private final Runnable back;

    SettingsScreen(BundledScreens screens, Runnable back) {
        super(screens);
        bundled = screens;
        this.back = back;
    }

    @Override
    protected String title() {
        return TITLE;
    }

    @Override
    protected void build(Table root) {
        var rows = new Table().top().left();
        add(
                rows,
                new TextEntry(
                                ui,
                                "Name",
                                "What others call you",
                                screens.menu().draft(Menu.Field.NAME).orElseThrow(),
                                () -> {})
                        .preferIf(true),
                "Up to " + Limits.NAME_CHARACTERS + " characters.");
        add(
                rows,
                ui.button(
                        "Keys and buttons",
                        () -> screens.show(
                                new KeysScreen(bundled, () -> screens.show(new SettingsScreen(bundled, back))))),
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
                        steps -> Gdx.app.postRunnable(FullScreen::toggle)),
                "F11 switches it too.");
        layOut(root, rows);
    }

    private void add(Table rows, Control control, String meaning) {
        rows.add(control).size(500, Widgets.ROW).spaceBottom(Widgets.GAP);
        rows.add(ui.label(meaning, Size.SMALL, Tone.DIM)).left().padLeft(24).row();
    }

    private Chooser dial(String title, Dial dial, String unit) {
        return new Chooser(
                ui,
                title,
                () -> bundled.preferences().text(dial) + unit,
                steps -> bundled.preferences().turn(dial, steps));
    }

    @Override
    protected void back() {
        back.run();
    }
}
