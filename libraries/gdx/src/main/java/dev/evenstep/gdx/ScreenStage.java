package dev.evenstep.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.InputMultiplexer;
import com.badlogic.gdx.math.Interpolation;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.Touchable;
import com.badlogic.gdx.scenes.scene2d.ui.ScrollPane;
import com.badlogic.gdx.scenes.scene2d.ui.Skin;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.evenstep.Text;
import dev.evenstep.gdx.draw.FontSource;
import dev.evenstep.gdx.draw.GdxCanvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.gdx.ui.DefaultSkin;
import dev.evenstep.gdx.ui.FocusNavigator;
import dev.evenstep.gdx.ui.MessageLayer;
import dev.evenstep.gdx.ui.Theme;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.gdx.ui.Widgets;
import dev.evenstep.session.Message;
import dev.evenstep.session.Phrase;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The scene2d stage that the screens take turns on. It updates and draws one {@link MenuScreen}, with a message over it. */
final class ScreenStage implements Disposable {
    private static final float TRANSITION_SECONDS = 0.25f;

    /** Motion does not leap after a long frame. The engine has its own clock. */
    private static final float LONGEST_FRAME_SECONDS = 0.1f;

    private final Screens screens;
    private final ClientSetup setup;
    private final GdxCanvas canvas;
    private final Widgets ui;
    private final Stage stage;
    private final Table root = new Table();
    private final FocusNavigator navigator;
    private final MessageLayer messages;
    private final InputRouter input;
    private final InputMultiplexer processor;
    private final Deque<MenuScreen> hidden = new ArrayDeque<>();
    private @Nullable MenuScreen screen;
    private @Nullable Object builtShape;
    private @Nullable Message told;
    private String nextFocus = "";
    private String windowTitle = "";
    private float sinceTransition;
    private boolean minimised;
    private boolean rendering;

    ScreenStage(Screens screens, ClientSetup setup) {
        this.screens = screens;
        this.setup = setup;
        canvas = setup.skin().isPresent() ? GdxCanvas.withoutTypeface() : GdxCanvas.withBundledTypeface();
        canvas.resize(Gdx.graphics.getWidth(), Gdx.graphics.getHeight());
        ui = new Widgets(canvas, theme(), screens::play);
        setup.skin().ifPresent(skin -> canvas.fonts(FontSource.of(ui.theme().font(Size.HEADING))));
        stage = new Stage(canvas.viewport(), canvas.batch());
        navigator = new FocusNavigator(ui, root);
        messages = new MessageLayer(ui);
        root.setFillParent(true);
        stage.addActor(root);
        stage.addActor(messages);
        input = new InputRouter(this, stage, navigator, messages);
        processor = new InputMultiplexer(input, stage);
    }

    private Theme theme() {
        return new Theme(setup.skin().orElseGet(() -> DefaultSkin.create(canvas)), canvas);
    }

    GdxCanvas canvas() {
        return canvas;
    }

    Widgets widgets() {
        return ui;
    }

    InputRouter input() {
        return input;
    }

    Optional<MenuScreen> current() {
        return Optional.ofNullable(screen);
    }

    void attach(MenuScreen next) {
        screen = next;
        Gdx.input.setInputProcessor(processor);
        transition();
        next.opened();
    }

    /** A screen may be hidden from within its own room's update, as by a renderer's event. It is then closed once that frame is over. */
    void detach(MenuScreen shown) {
        if (!shown.equals(screen)) {
            return;
        }
        screen = null;
        told = null;
        entitle("");
        if (processor.equals(Gdx.input.getInputProcessor())) {
            Gdx.input.setInputProcessor(null);
        }
        hidden.add(shown);
        if (!rendering) {
            closeHidden();
        }
    }

    private void closeHidden() {
        for (MenuScreen gone = hidden.poll(); gone != null; gone = hidden.poll()) {
            gone.close();
            gone.dispose();
            setup.settings().save();
        }
    }

    /** Closes whatever is still open, and touches no graphics, since after a crash there is no window. */
    void closeAll() {
        current().ifPresent(hidden::add);
        screen = null;
        if (!hidden.isEmpty()) {
            hidden.forEach(MenuScreen::close);
            hidden.clear();
            setup.settings().save();
        }
    }

    /** Fades in what the screen shows next. It takes no clicks meanwhile, or a double click would act on both. */
    void transition() {
        root.clearChildren();
        root.setTouchable(Touchable.disabled);
        navigator.settle("");
        navigator.release();
        builtShape = null;
        sinceTransition = 0;
    }

    /** The control of this name gets the focus when the screen is built. */
    void focusNext(String name) {
        nextFocus = name;
    }

    void tell(String heading, String text, Runnable afterwards) {
        told = Message.asked(heading, Text.clean(text, 1000), new Message.Choice(Phrase.OK.text(), () -> {
            told = null;
            afterwards.run();
        }));
    }

    void back() {
        if (told != null) {
            told.choices().get(0).action().run();
        } else if (screen != null) {
            screen.back();
        }
    }

    void render(float frameSeconds) {
        float seconds = Math.min(frameSeconds, LONGEST_FRAME_SECONDS);
        rendering = true;
        screens.update();
        input.update(seconds);
        // A minimised window still updates its room: otherwise its seat would go away, and a match that it runs would
        // stop.
        current().ifPresent(shown -> shown.update(seconds));
        // Any of that may have led to another screen, which need not be one of these.
        current().ifPresent(shown -> present(shown, seconds));
        rendering = false;
        closeHidden();
    }

    private void present(MenuScreen shown, float seconds) {
        if (told == null) {
            setup.settings()
                    .takeTrouble()
                    .or(setup.menu().optIns()::takeTrouble)
                    .ifPresent(trouble -> screens.tell(Phrase.SETTINGS_TROUBLE.text(), trouble));
        }
        Optional<Message> message = Optional.ofNullable(told).or(shown::message);
        messages.setSize(canvas.width() - shown.uncoveredWidth(), canvas.height());
        messages.keepAside(shown.keepsMessageAside());
        messages.show(message);
        entitle(message.map(Message::title).orElseGet(shown::title));
        if (!shown.shape().equals(builtShape)) {
            build(shown);
        }
        if (!minimised) {
            draw(shown, seconds);
        }
    }

    private void entitle(String next) {
        if (!next.equals(windowTitle)) {
            windowTitle = next;
            Gdx.graphics.setTitle(next.isEmpty() ? setup.title() : next + " - " + setup.title());
        }
    }

    private void build(MenuScreen shown) {
        builtShape = shown.shape();
        String focus = nextFocus.isEmpty() ? navigator.focused() : nextFocus;
        nextFocus = "";
        ScrollPane before = root.findActor(MenuScreen.LIST);
        root.reset();
        shown.build(root);
        navigator.settle(focus);
        ScrollPane list = root.findActor(MenuScreen.LIST);
        stage.setScrollFocus(list);
        if (before != null && list != null) {
            root.validate();
            list.setScrollY(before.getScrollY());
            list.updateVisualScroll();
        }
    }

    private void draw(MenuScreen shown, float seconds) {
        sinceTransition += seconds;
        float veil = 1 - Interpolation.pow2Out.apply(Math.min(1, sinceTransition / TRANSITION_SECONDS));
        root.setY(-14 * veil);
        root.setTouchable(veil > 0 ? Touchable.disabled : Touchable.childrenOnly);
        ScreenUtils.clear(ui.colour(Tone.BACKGROUND));
        shown.drawBehind(seconds);
        canvas.restoreGlState();
        stage.act(seconds);
        stage.draw();
        if (veil > 0) {
            canvas.begin();
            canvas.rect(0, 0, canvas.width(), canvas.height(), Palette.fade(ui.colour(Tone.BACKGROUND), veil));
            canvas.end();
        }
    }

    void resize(int width, int height) {
        if (width > 0 && height > 0) {
            canvas.resize(width, height);
            // The widgets hold the fonts of the old size.
            ui.theme(theme());
            builtShape = null;
            messages.rebuild();
        }
    }

    void minimised(boolean now) {
        minimised = now;
        // Some systems never finish a hidden window's vsync.
        Gdx.graphics.setVSync(!now);
    }

    @Override
    public void dispose() {
        stage.dispose();
        canvas.dispose();
        setup.skin().ifPresent(Skin::dispose);
    }
}
