package dev.evenstep.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Screen;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.gdx.ui.Control;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.gdx.ui.Widgets;
import dev.evenstep.session.Phrase;
import dev.evenstep.session.WayToPlay;
import java.util.function.Function;

/** The first screen: the game's name, and the ways to play it. */
public class TitleScreen extends MenuScreen {
    private static final float ENTRIES_WIDTH = 380;

    protected TitleScreen(Screens screens) {
        super(screens);
    }

    @Override
    protected final String title() {
        return "";
    }

    @Override
    protected void build(Table root) {
        root.add(ui.label(screens.setup.title(), Size.HEADING, Tone.ACCENT))
                .padBottom(30)
                .row();
        root.add(entries()).width(ENTRIES_WIDTH).row();
        root.add(keys()).padTop(24);
    }

    /** A button for each way to play, for the replays, and to quit. */
    protected final Table entries() {
        Table entries = Widgets.column();
        entries.defaults().height(42).spaceBottom(6);
        for (WayToPlay way : screens.menu().ways()) {
            addEntry(entries, way.title.text(), way == WayToPlay.HOST, back -> screens.setup(way, back));
        }
        addEntry(entries, Phrase.WATCH_REPLAY.text(), true, screens::replays);
        addOwnEntries(entries);
        entries.add(ui.button(Phrase.QUIT.text(), Gdx.app::exit).left());
        return entries;
    }

    /** The place for more entries, before Quit. */
    protected void addOwnEntries(Table entries) {}

    /** {@code next} makes the screen that the entry leads to, given the way back here. */
    protected final void addEntry(Table entries, String text, boolean beginsGroup, Function<Runnable, Screen> next) {
        Runnable back = () -> {
            screens.show(screens.title());
            screens.stage.focusNext(text);
        };
        Control button = ui.button(text, () -> screens.show(next.apply(back))).preferIf(true);
        entries.add(button.left()).padTop(beginsGroup ? 12 : 0).row();
    }

    /** The line that names the menus' keys. */
    protected final Label keys() {
        return ui.label(Phrase.MENU_KEYS.text(), Size.SMALL, Tone.DIM);
    }

    /** Esc leads out of every other screen, and one press too many should not quit. */
    @Override
    protected final void back() {}
}
