package dev.evenstep.gdx;

import com.badlogic.gdx.Screen;
import com.badlogic.gdx.utils.Disposable;
import dev.evenstep.GameInfo;
import dev.evenstep.Options;
import dev.evenstep.gdx.draw.GdxCanvas;
import dev.evenstep.gdx.ui.Widgets;
import dev.evenstep.session.Menu;
import dev.evenstep.session.MenuSound;
import dev.evenstep.session.ReplayLibrary;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.WayToPlay;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Makes the screens, and holds what they share. Each is an ordinary {@link Screen}, so a game with menus of its own shows just those that
 * it wants, and is called {@code back} when the player leaves one. {@link OnlineGame} shows them all.
 *
 * <p>A screen is shown once: hiding it closes it, and leaves its room. Make this once there is a window, and use it on the render thread.
 */
public class Screens implements Disposable {
    private static final Duration FAREWELL_TIMEOUT = Duration.ofSeconds(5);

    final ClientSetup setup;
    final BackgroundTasks backgroundTasks = new BackgroundTasks();
    final ScreenStage stage;
    private final Consumer<Screen> setScreen;

    /** {@code setScreen} shows a screen, as {@link com.badlogic.gdx.Game#setScreen} does. */
    public Screens(ScreensConfig<?> config, Consumer<Screen> setScreen) {
        this(config.load(), setScreen);
    }

    /** For a program with several games. */
    protected Screens(ClientSetup setup, Consumer<Screen> setScreen) {
        this.setup = setup;
        this.setScreen = setScreen;
        stage = new ScreenStage(this, setup);
    }

    /** The game's name, and every way to play it. */
    public MenuScreen title() {
        return new TitleScreen(this);
    }

    /** Opens a room on this machine, and goes on to its lobby. */
    public SetupScreen host(Runnable back) {
        return setup(WayToPlay.HOST, back);
    }

    /** Asks for an invite, and goes on to its room. */
    public SetupScreen join(Runnable back) {
        return setup(WayToPlay.JOIN, back);
    }

    /** Lists a server's rooms, and goes on to the one that is picked. */
    public SetupScreen browse(Runnable back) {
        return setup(WayToPlay.BROWSE, back);
    }

    /** Asks what any of the ways to play needs, and goes on to its room. */
    public SetupScreen setup(WayToPlay way, Runnable back) {
        return new SetupScreen(this, way, back);
    }

    /**
     * Enters a room with no questions, such as one that your own matchmaking has found, and shows it: the lobby, loading, the match, pauses,
     * reconnecting and the ending. If it cannot be entered, that is said, and then {@code back} is called.
     */
    public MenuScreen room(RoomEntry<?> entry, Runnable back) {
        return room(entry, options(entry), back);
    }

    /** The same, with options of your own. Start from {@link #options}. */
    public MenuScreen room(RoomEntry<?> entry, Options options, Runnable back) {
        return new EnteringScreen(this, entry, options, back);
    }

    /** The matches that have been recorded, each of which leads to the replay viewer. */
    public MenuScreen replays(Runnable back) {
        return new ReplayListScreen(this, back);
    }

    /**
     * The replay viewer. It reads the file at once.
     *
     * @throws IOException with one line for the player, if the file is no replay of this game
     */
    public MenuScreen replay(Path file, Runnable back) throws IOException {
        return ReplayScreen.of(this, ReplayLibrary.read(file), back);
    }

    /** What the menu and the player's settings call for: the name, a recording, and a lobby that waits until all are ready. */
    public final Options options(RoomEntry<?> entry) {
        Options options = setup.menu().options().autoStart(false);
        if (setup.settings().records()) {
            options.record(setup.replays()::record);
        }
        setup.settings().applyTo(options, entry);
        return options;
    }

    /** What players know a game as. */
    final String nameOf(GameInfo game) {
        return menu().games().size() == 1 ? setup.title() : game.name();
    }

    public final void show(Screen screen) {
        setScreen.accept(screen);
    }

    /** Says something over whichever of these screens is showing, until it is dismissed. */
    public final void tell(String heading, String text) {
        stage.tell(heading, text, () -> {});
    }

    /** The choices that lead into a room, such as the player's name. */
    public final Menu menu() {
        return setup.menu();
    }

    /** For widgets of your own in the same style. */
    public final Widgets widgets() {
        return stage.widgets();
    }

    public final GdxCanvas canvas() {
        return stage.canvas();
    }

    /** The one of these screens that is showing, if any is. */
    public final Optional<MenuScreen> current() {
        return stage.current();
    }

    /** Works the menus as an arrow, Enter or Esc would. It is the way in for a gamepad. */
    public final void menuKey(int key, boolean down) {
        stage.input().menuKey(key, down);
    }

    /** Call it when the window gains or loses the focus. Losing it pauses a local match. */
    public void focused(boolean focused) {
        if (!focused) {
            current().ifPresent(MenuScreen::unattended);
        }
    }

    /** Called before each frame of any of these screens. */
    protected void update() {}

    /** Draws what is behind the menus. By default that is nothing but the background. */
    protected void drawBackdrop(float seconds) {}

    /** By default the menus are silent. */
    protected void play(MenuSound sound) {}

    /** Leaves the room, and waits until the others have been told and the settings are saved. It needs no window, and may be called twice. */
    public final void shutDown() {
        stage.closeAll();
        backgroundTasks.finish(FAREWELL_TIMEOUT);
        setup.settings().flush(FAREWELL_TIMEOUT);
    }

    /** Also {@linkplain #shutDown shuts down}. */
    @Override
    public void dispose() {
        current().ifPresent(MenuScreen::hide);
        shutDown();
        stage.dispose();
    }
}
