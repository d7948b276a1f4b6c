package dev.evenstep.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Window;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3WindowAdapter;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3WindowListener;
import dev.evenstep.gdx.draw.GdxCanvas;
import dev.evenstep.gdx.draw.Palette;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.lwjgl.glfw.GLFW;

/** Runs an {@link OnlineGame} in a window on LWJGL3, and sees to it that its room is told however the program ends. */
public final class DesktopWindow {
    private static final boolean LINUX = System.getProperty("os.name").startsWith("Linux");
    private static final int FAREWELL_SECONDS = 5;

    private DesktopWindow() {}

    /** False if there is plainly none. */
    public static boolean hasDisplay() {
        return !LINUX || !isUnset("DISPLAY") || !isUnset("WAYLAND_DISPLAY");
    }

    private static boolean isUnset(String variable) {
        return System.getenv().getOrDefault(variable, "").isBlank();
    }

    /**
     * Returns once the window has closed. {@code adjust} may change the usual configuration.
     *
     * @throws IOException with one line for the player, if no window can be opened
     */
    public static void open(OnlineGame game, String title, Consumer<Lwjgl3ApplicationConfiguration> adjust)
            throws IOException {
        if (!hasDisplay()) {
            throw new IOException("There is no display to open a window on.");
        }
        var closed = new CountDownLatch(1);
        var opened = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> closeOnSignal(closed), "evenstep-farewell"));
        try {
            Lwjgl3ApplicationConfiguration config = configuration(title);
            config.setWindowListener(listener(game, opened));
            adjust.accept(config);
            new Lwjgl3Application(game, config);
        } catch (RuntimeException | LinkageError e) {
            if (opened.getCount() > 0) {
                throw new IOException("No window can be opened: there is no display, or it has no OpenGL.", e);
            }
            throw e;
        } finally {
            game.screens().ifPresent(Screens::shutDown);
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

    private static Lwjgl3ApplicationConfiguration configuration(String title) {
        // GLFW would print a stack trace beside the one line that this program gives.
        Lwjgl3ApplicationConfiguration.errorStream = new PrintStream(OutputStream.nullOutputStream());
        if (LINUX && isUnset("WAYLAND_DISPLAY")) {
            // Otherwise GLFW tries Wayland, whose library complains on standard error.
            GLFW.glfwInitHint(GLFW.GLFW_PLATFORM, GLFW.GLFW_PLATFORM_X11);
        }
        // On macOS, a JVM that was not started with -XstartOnFirstThread needs this GLFW.
        if (System.getenv("JAVA_STARTED_ON_FIRST_THREAD_"
                        + ProcessHandle.current().pid())
                == null) {
            Lwjgl3ApplicationConfiguration.useGlfwAsync();
        }
        var config = new Lwjgl3ApplicationConfiguration();
        config.setTitle(title);
        config.setWindowedMode(GdxCanvas.WIDTH, GdxCanvas.HEIGHT);
        config.setWindowSizeLimits(GdxCanvas.WIDTH / 2, GdxCanvas.HEIGHT / 2, -1, -1);
        config.setInitialBackgroundColor(Palette.BACKGROUND);
        // A limit for when vsync gives none.
        config.setForegroundFPS(Math.max(60, Lwjgl3ApplicationConfiguration.getDisplayMode().refreshRate + 1));
        return config;
    }

    private static Lwjgl3WindowListener listener(OnlineGame game, CountDownLatch opened) {
        return new Lwjgl3WindowAdapter() {
            @Override
            public void created(Lwjgl3Window window) {
                opened.countDown();
            }

            @Override
            public void focusLost() {
                game.screens().ifPresent(screens -> screens.focused(false));
            }

            @Override
            public void focusGained() {
                game.screens().ifPresent(screens -> screens.focused(true));
            }
        };
    }
}
