package dev.evenstep.desktop;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Screen;
import dev.evenstep.Options;
import dev.evenstep.gdx.BackgroundTasks;
import dev.evenstep.gdx.BadLinkSwitch;
import dev.evenstep.gdx.ClientSetup;
import dev.evenstep.gdx.DesktopWindow;
import dev.evenstep.gdx.OnlineGame;
import dev.evenstep.gdx.Screens;
import dev.evenstep.gdx.ShortcutKeys;
import dev.evenstep.net.Home;
import dev.evenstep.net.Network;
import dev.evenstep.net.Settings;
import dev.evenstep.session.Menu;
import dev.evenstep.session.ReplayLibrary;
import dev.evenstep.session.RoomEntry;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/** Opens the bundled client's window. */
public final class Desktop {
    private static final String TITLE = "Evenstep";
    private static final String INSTEAD = " Use 'evenstep play --terminal' instead.";

    private final Home home;
    private final Preferences preferences;
    private final BadLinkSwitch badLink = new BadLinkSwitch();

    /** Apart from the rooms' tasks, since a save waits for as long as another program has the settings locked. */
    private final BackgroundTasks saver = new BackgroundTasks();

    /** Reads the settings, and sets a damaged file aside. Throws if there is plainly no display. */
    public Desktop(Home home) throws IOException {
        if (!hasDisplay()) {
            throw new IOException("There is no display to open a window on." + INSTEAD);
        }
        this.home = home;
        preferences = new Preferences(new Settings(home));
    }

    /** False if there is plainly none. */
    public static boolean hasDisplay() {
        return DesktopWindow.hasDisplay();
    }

    /** The network for the menu, which the window's toggle can then make bad. */
    public Network withBadLink(Network network) {
        return badLink.applyTo(network);
    }

    /** Saves settings away from the render thread, and finishes before the program does. */
    public Executor saver() {
        return saver::run;
    }

    /** Returns once the window has closed, and its room has been told. */
    public void open(Menu menu) throws IOException {
        open(menu, Screens::title);
    }

    /** As {@link #open(Menu)}, but it starts in a room, which it enters with {@code options}. */
    public void openInRoom(Menu menu, RoomEntry<?> roomEntry, Options options) throws IOException {
        open(menu, screens -> screens.room(roomEntry, options.autoStart(false), () -> screens.show(screens.title())));
    }

    private void open(Menu menu, Function<Screens, Screen> first) throws IOException {
        try {
            DesktopWindow.open(
                    new OnlineGame(setScreen -> screens(menu, setScreen), first),
                    TITLE,
                    window -> window.setBackBufferConfig(8, 8, 8, 0, 0, 0, 0));
        } catch (IOException e) {
            throw new IOException(e.getMessage() + INSTEAD, e);
        }
    }

    private Screens screens(Menu menu, Consumer<Screen> setScreen) {
        // The gamepad library would announce itself on standard output.
        Gdx.app.setLogLevel(Application.LOG_ERROR);
        var frontEnds = new BundledFrontEnds(preferences);
        var settings = new BundledPlayerSettings(preferences, menu, saver);
        var setup = new ClientSetup(
                TITLE,
                menu,
                frontEnds,
                settings,
                new ReplayLibrary(home),
                badLink,
                Optional.empty(),
                ShortcutKeys.NONE,
                /* liveInspector= */ false);
        return new BundledScreens(setup, preferences, frontEnds, setScreen);
    }
}
