package dev.evenstep.gdx;

import com.badlogic.gdx.Screen;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import dev.evenstep.net.StartArguments;
import dev.evenstep.session.Menu;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.WayToPlay;
import java.io.IOException;
import java.util.function.Consumer;

/** A desktop game's {@code main}. It needs libGDX's LWJGL3 backend among the game's libraries. */
public final class DesktopLauncher {
    private static final String USAGE =
            "The arguments are host [PORT [ADDRESS]], create SERVER, join INVITE or pair, or none for the title screen.";

    private DesktopLauncher() {}

    /** As the other form, in the usual window. */
    public static void launch(ScreensConfig<?> config, String... arguments) {
        launch(config, usual -> {}, arguments);
    }

    /**
     * Opens a window with all the screens, and returns once it has closed. With no argument it shows the title screen. {@code host [PORT
     * [ADDRESS]]}, {@code create SERVER} and {@code join INVITE} go straight to that room, and the first two print its invite. {@code pair}
     * opens two windows side by side, in two processes that are joined through a bad link. Anything else, or a machine without a display,
     * ends the program with one line and status 1.
     *
     * @param window may change the window's configuration, such as its size or its icon
     */
    public static void launch(
            ScreensConfig<?> config, Consumer<Lwjgl3ApplicationConfiguration> window, String... arguments) {
        try {
            if (WindowPair.isAskedFor(arguments)) {
                WindowPair.open(config, window, arguments);
            } else {
                StartArguments asked = StartArguments.parse(USAGE, arguments);
                config.network(asked.applyTo(config.network()));
                var game = new OnlineGame(
                        setScreen -> new Screens(config, setScreen),
                        screens -> firstScreen(screens, asked, DesktopLauncher::print));
                DesktopWindow.open(game, config.title(), window);
            }
        } catch (IOException | StartArguments.Invalid e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    /** {@code opened} is told of the room that the arguments lead to, if this process has opened it. */
    static Screen firstScreen(Screens screens, StartArguments asked, Consumer<RoomEntry.Entered<?>> opened) {
        Runnable back = () -> screens.show(screens.title());
        return switch (asked.action()) {
            case NONE -> screens.title();
            case HOST -> screens.host(back).startAtOnce(opened);
            case CREATE -> {
                screens.menu().draft(Menu.Field.SERVER).orElseThrow().replace(asked.target());
                yield screens.setup(WayToPlay.CREATE, back).startAtOnce(opened);
            }
            case JOIN -> {
                screens.menu().draft(Menu.Field.INVITE).orElseThrow().replace(asked.target());
                yield screens.join(back).startAtOnce(joined -> {});
            }
        };
    }

    private static void print(RoomEntry.Entered<?> room) {
        System.out.println("invite " + room.invites().get().get(0));
        room.reach().get().webLinks().stream().limit(1).forEach(link -> System.out.println("link " + link));
    }
}
