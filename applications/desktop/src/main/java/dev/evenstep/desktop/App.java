package dev.evenstep.desktop;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.InputMultiplexer;
import com.badlogic.gdx.math.Interpolation;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.Touchable;
import com.badlogic.gdx.scenes.scene2d.ui.ScrollPane;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Text;
import dev.evenstep.desktop.draw.GdxCanvas;
import dev.evenstep.desktop.sound.GdxSoundOutput;
import dev.evenstep.desktop.ui.FocusNavigator;
import dev.evenstep.desktop.ui.MessageLayer;
import dev.evenstep.desktop.ui.Widgets;
import dev.evenstep.presentation.Message;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.presentation.games.Presentation;
import dev.evenstep.presentation.input.GameInput;
import dev.evenstep.presentation.sound.Sounds;
import dev.evenstep.session.Menu;
import dev.evenstep.session.ReplayLibrary;
import dev.evenstep.session.TypedLine;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The window's loop: it updates and draws one {@link Page}, with a message over it, and holds what all pages share. */
final class App {
    private static final float TRANSITION_SECONDS = 0.25f;
    /** Motion does not leap after a long frame. The engine has its own clock. */
    private static final float LONGEST_FRAME_SECONDS = 0.1f;

    final Menu menu;
    final Preferences preferences;
    final ReplayLibrary library;
    final BadLinkSwitch badLink;
    final BackgroundTasks backgroundTasks = new BackgroundTasks();
    final GdxCanvas canvas = new GdxCanvas();
    final Backdrop backdrop = new Backdrop();
    final Widgets ui;

    /** Apart from the rooms, since a save waits for as long as another program has the settings locked. */
    private final BackgroundTasks saver;

    private final GdxSoundOutput soundOutput = new GdxSoundOutput();
    final Sounds sounds;
    private final Stage stage = new Stage(canvas.viewport(), canvas.batch());
    private final Table root = new Table();
    private final FocusNavigator navigator;
    private final MessageLayer messages;
    private final InputRouter switchboard;
    private Page page;
    private @Nullable Object builtShape;
    private @Nullable Message told;
    private String title = "";
    private float sinceTransition;
    private boolean minimised;
    private boolean focused = true;

    App(Menu menu, Preferences preferences, ReplayLibrary library, BadLinkSwitch badLink, BackgroundTasks saver) {
        this.menu = menu;
        this.preferences = preferences;
        this.library = library;
        this.badLink = badLink;
        this.saver = saver;
        sounds = new Sounds(soundOutput, () -> preferences.get(Preferences.Dial.VOLUME) / 100.0);
        ui = new Widgets(canvas, sounds);
        navigator = new FocusNavigator(ui, root);
        messages = new MessageLayer(ui);
        root.setFillParent(true);
        stage.addActor(root);
        stage.addActor(messages);
        draft(Menu.Field.NAME).replace(preferences.name);
        draft(Menu.Field.INVITE).replace(preferences.invite);
        switchboard = new InputRouter(this, navigator, messages);
        Gdx.input.setInputProcessor(new InputMultiplexer(switchboard, stage));
        page = new TitlePage(this, "");
    }

    TypedLine draft(Menu.Field field) {
        return menu.draft(field).orElseThrow();
    }

    GameInput input(int people) {
        return new GameInput(preferences.bindings, people);
    }

    <G extends Game> Presentation<G> presentation(GameType<G> type, GameInput input) {
        return Presentation.of(type, new Presentation.Kit(input.people(), input, preferences.handling(), sounds));
    }

    Page page() {
        return page;
    }

    void show(Page next) {
        closePage();
        page = next;
        transition();
    }

    private void closePage() {
        page.close();
        preferences.name = menu.value(Menu.Field.NAME);
        preferences.save(saver::run);
    }

    /** Fades in what the page shows next. It takes no clicks meanwhile, or a double click would act on both. */
    void transition() {
        root.clearChildren();
        root.setTouchable(Touchable.disabled);
        navigator.settle("");
        navigator.release();
        builtShape = null;
        sinceTransition = 0;
    }

    /** Says something over whichever page is showing, until it is dismissed. */
    void tell(String heading, String text) {
        told = Message.asked(heading, Text.clean(text, 1000), new Message.Choice("OK", this::back));
    }

    void back() {
        if (told == null) {
            page.back();
        } else {
            told = null;
        }
    }

    void render() {
        float seconds = Math.min(Gdx.graphics.getDeltaTime(), LONGEST_FRAME_SECONDS);
        switchboard.update(seconds, focused);
        // A minimised window still updates its room: otherwise its seat would go away, and a match that it runs would
        // stop.
        page.update(seconds);
        if (told == null) {
            preferences
                    .takeTrouble()
                    .or(menu.optIns()::takeTrouble)
                    .ifPresent(trouble -> tell("About your settings", trouble));
        }
        Optional<Message> message = Optional.ofNullable(told).or(page::message);
        messages.show(message);
        entitle(message.map(Message::title).orElseGet(page::title));
        if (!page.shape().equals(builtShape)) {
            build();
        }
        if (!minimised) {
            draw(seconds);
        }
    }

    private void entitle(String next) {
        if (!next.equals(title)) {
            title = next;
            Gdx.graphics.setTitle(next.isEmpty() ? "Evenstep" : next + " - Evenstep");
        }
    }

    private void build() {
        builtShape = page.shape();
        String focus = navigator.focused();
        ScrollPane before = root.findActor(Page.LIST);
        root.reset();
        page.build(root);
        navigator.settle(focus);
        ScrollPane list = root.findActor(Page.LIST);
        stage.setScrollFocus(list);
        if (before != null && list != null) {
            root.validate();
            list.setScrollY(before.getScrollY());
            list.updateVisualScroll();
        }
    }

    private void draw(float seconds) {
        sinceTransition += seconds;
        float veil = 1 - Interpolation.pow2Out.apply(Math.min(1, sinceTransition / TRANSITION_SECONDS));
        root.setY(-14 * veil);
        root.setTouchable(veil > 0 ? Touchable.disabled : Touchable.childrenOnly);
        ScreenUtils.clear(Palette.BACKGROUND);
        canvas.begin();
        page.drawBehind(seconds);
        canvas.end();
        stage.act(seconds);
        stage.draw();
        if (veil > 0) {
            canvas.begin();
            canvas.rect(0, 0, canvas.width(), canvas.height(), Palette.fade(Palette.BACKGROUND, veil));
            canvas.end();
        }
    }

    void resize(int width, int height) {
        if (width > 0 && height > 0) {
            canvas.resize(width, height);
            // The widgets hold the fonts of the old size.
            builtShape = null;
            messages.rebuild();
        }
    }

    void minimised(boolean now) {
        minimised = now;
        // Some systems never finish a hidden window's vsync.
        Gdx.graphics.setVSync(!now);
    }

    void focused(boolean now) {
        focused = now;
        if (!now) {
            page.unattended();
        }
    }

    void dispose() {
        stage.dispose();
        canvas.dispose();
        soundOutput.dispose();
    }

    /** Once the window is gone, whether it was closed or failed: leaves the room, and saves the settings. */
    void leave(Duration timeout) {
        closePage();
        backgroundTasks.finish(timeout);
        saver.finish(timeout);
    }
}
