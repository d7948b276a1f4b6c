package dev.evenstep.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import dev.evenstep.gdx.draw.GdxCanvas;
import dev.evenstep.net.StartArguments;
import dev.evenstep.session.RoomEntry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Two windows side by side, for trying a game out. The left one hosts on loopback and starts a second process, whose window joins through
 * the bad link. Both show the network overlay and offer the state inspector, and closing either closes the other.
 */
final class WindowPair {
    private static final String ARGUMENT = "pair";
    private static final int TITLE_BAR_PIXELS = 40;

    private WindowPair() {}

    /** The second process is given the invite as well. */
    static boolean isAskedFor(String... arguments) {
        return (arguments.length == 1 || arguments.length == 2)
                && arguments[0].strip().equalsIgnoreCase(ARGUMENT);
    }

    static void open(ScreensConfig<?> config, Consumer<Lwjgl3ApplicationConfiguration> window, String... arguments)
            throws IOException {
        boolean isGuest = arguments.length == 2;
        var asked = isGuest
                ? new StartArguments(StartArguments.Action.JOIN, arguments[1], OptionalInt.empty())
                : new StartArguments(StartArguments.Action.HOST, "127.0.0.1", OptionalInt.of(0));
        config.useForPair(isGuest);
        config.network(asked.applyTo(config.network()));
        String mainClass = mainClass();
        var game = new OnlineGame(setScreen -> new Screens(config, setScreen), screens -> {
            screens.setup.settings().toggleOverlay();
            screens.setup.badLink().set(isGuest);
            return DesktopLauncher.firstScreen(screens, asked, room -> startGuest(mainClass, room));
        });
        try {
            DesktopWindow.open(game, config.title(), window.andThen(own -> place(own, isGuest)));
        } finally {
            ProcessHandle.current().children().forEach(ProcessHandle::destroy);
        }
    }

    /** The class whose {@code main} has led here. */
    private static String mainClass() {
        StackTraceElement[] calls = new Throwable().getStackTrace();
        return Stream.of(calls)
                .filter(call -> call.getMethodName().equals("main"))
                .findFirst()
                .orElse(calls[calls.length - 1])
                .getClassName();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Asking the window to close cannot fail.
    private static void startGuest(String mainClass, RoomEntry.Entered<?> room) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String invite = room.invites().get().get(0).toString();
        var guest = new ProcessBuilder(java, mainClass, ARGUMENT, invite).inheritIO();
        // A command line may be too short for a class path.
        guest.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        try {
            guest.start().onExit().thenRun(Gdx.app::exit);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void place(Lwjgl3ApplicationConfiguration window, boolean atTheRight) {
        Graphics.Monitor monitor = Lwjgl3ApplicationConfiguration.getPrimaryMonitor();
        Graphics.DisplayMode display = Lwjgl3ApplicationConfiguration.getDisplayMode(monitor);
        int width = Math.min(GdxCanvas.WIDTH, display.width / 2);
        int height = width * GdxCanvas.HEIGHT / GdxCanvas.WIDTH;
        window.setWindowedMode(width, height);
        window.setWindowPosition(
                monitor.virtualX + display.width / 2 - (atTheRight ? 0 : width),
                monitor.virtualY + Math.max(TITLE_BAR_PIXELS, (display.height - height) / 2));
    }
}
