package dev.evenstep.desktop;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3WindowAdapter;
import dev.evenstep.Options;
import dev.evenstep.desktop.draw.GdxCanvas;
import dev.evenstep.net.Home;
import dev.evenstep.net.Network;
import dev.evenstep.net.Settings;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.session.Menu;
import dev.evenstep.session.ReplayLibrary;
import dev.evenstep.session.RoomEntry;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.glfw.GLFW;

/** Opens the window, and passes on to the {@link App} what happens to it. */
public final class Desktop {
    private static final String INSTEAD = " Use 'evenstep play --terminal' instead.";
    private static final boolean LINUX = System.getProperty("os.name").startsWith("Linux");
    private static final int FAREWELL_SECONDS = 5;

    private final Home home;
    private final Preferences preferences;
    private final BadLinkSwitch badLink = new BadLinkSwitch();
    private final BackgroundTasks saver = new BackgroundTasks();
    private @Nullable App app;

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
        return !LINUX || !isUnset("DISPLAY") || !isUnset("WAYLAND_DISPLAY");
    }

    private static boolean isUnset(String variable) {
        return System.getenv().getOrDefault(variable, "").isBlank();
    }

    /** The network for the menu, which the window's toggle can then make bad. */
    public Network withBadLink(Network network) {
        return network.withImpairment(badLink::impairment);
    }

    /** Saves settings away from the render thread, and finishes before the program does. */
    public Executor saver() {
        return saver::run;
    }

    /** Returns once the window has closed, and its room has been told. */
    public void open(Menu menu) throws IOException {
        open(menu, opened -> {});
    }

    /** As {@link #open(Menu)}, but it starts in a room, which it enters with {@code options}. */
    public void openInRoom(Menu menu, RoomEntry<?> roomEntry, Options options) throws IOException {
        open(
                menu,
                opened -> RoomPage.open(
                        opened,
                        roomEntry,
                        options,
                        opened::show,
                        failure -> opened.tell("The room cannot be opened", failure)));
    }

    private void open(Menu menu, Consumer<App> atStart) throws IOException {
        var closed = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> closeOnSignal(closed), "evenstep-farewell"));
        try {
            new Lwjgl3Application(listener(menu, atStart), configuration());
        } catch (RuntimeException | LinkageError e) {
            if (app == null) {
                throw new IOException(
                        "No window can be opened: there is no display, or it has no OpenGL." + INSTEAD, e);
            }
            throw e;
        } finally {
            if (app != null) {
                app.leave(Duration.ofSeconds(FAREWELL_SECONDS));
            }
            closed.countDown();
        }
    }

    private static void closeOnSignal(CountDownLatch closed) {
        try {
            if (closed.getCount() > 0 && Gdx.app != null) {
                Gdx.app.exit();
                closed.await(FAREWELL_SECONDS, TimeUnit.SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Lwjgl3ApplicationConfiguration configuration() {
        // GLFW would print a stack trace beside the one line that this program gives.
        Lwjgl3ApplicationConfiguration.errorStream = new PrintStream(OutputStream.nullOutputStream());
        if (LINUX && isUnset("WAYLAND_DISPLAY")) {
            // Otherwise GLFW tries Wayland, whose library complains on standard error.
            GLFW.glfwInitHint(GLFW.GLFW_PLATFORM, GLFW.GLFW_PLATFORM_X11);
        }
        // The launcher starts macOS's JVM on the first thread. A JVM that was started otherwise needs this GLFW.
        if (System.getenv("JAVA_STARTED_ON_FIRST_THREAD_"
                        + ProcessHandle.current().pid())
                == null) {
            Lwjgl3ApplicationConfiguration.useGlfwAsync();
        }
        var config = new Lwjgl3ApplicationConfiguration();
        config.setTitle("Evenstep");
        config.setWindowedMode(GdxCanvas.WIDTH, GdxCanvas.HEIGHT);
        config.setWindowSizeLimits(GdxCanvas.WIDTH / 2, GdxCanvas.HEIGHT / 2, -1, -1);
        config.setInitialBackgroundColor(Palette.BACKGROUND);
        config.setBackBufferConfig(8, 8, 8, 0, 0, 0, 0);
        // A limit for when vsync gives none.
        config.setForegroundFPS(Math.max(60, Lwjgl3ApplicationConfiguration.getDisplayMode().refreshRate + 1));
        config.setWindowListener(new Lwjgl3WindowAdapter() {
            @Override
            public void iconified(boolean minimised) {
                ifOpen(open -> open.minimised(minimised));
            }

            @Override
            public void focusLost() {
                ifOpen(open -> open.focused(false));
            }

            @Override
            public void focusGained() {
                ifOpen(open -> open.focused(true));
            }
        });
        return config;
    }

    private ApplicationAdapter listener(Menu menu, Consumer<App> atStart) {
        return new ApplicationAdapter() {
            @Override
            public void create() {
                // The gamepad library would announce itself on standard output.
                Gdx.app.setLogLevel(Application.LOG_ERROR);
                app = new App(menu, preferences, new ReplayLibrary(home), badLink, saver);
                atStart.accept(app);
            }

            @Override
            public void resize(int width, int height) {
                ifOpen(open -> open.resize(width, height));
            }

            @Override
            public void render() {
                ifOpen(App::render);
            }

            @Override
            public void dispose() {
                ifOpen(App::dispose);
            }
        };
    }

    private void ifOpen(Consumer<App> call) {
        if (app != null) {
            call.accept(app);
        }
    }
}
