package dev.evenstep.examples.pong;

import dev.evenstep.gdx.DesktopLauncher;
import dev.evenstep.gdx.ScreensConfig;
import dev.evenstep.net.Network;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Takes the arguments of {@link DesktopLauncher}. {@code web FOLDER}, in place of {@code host}, also serves the page in that folder. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        var screens = ScreensConfig.of(
                        Pong.TYPE, (game, input) -> input.putByte(Keys.letters() + Keys.arrows()), PongRenderer::new)
                .title("Pong")
                .help("Move with W and S, or the arrows.")
                .twoOnOneKeyboard(
                        (game, input) -> input.putByte(Keys.letters()), "W and S",
                        (game, input) -> input.putByte(Keys.arrows()), "the arrows");
        if (arguments.length >= 2 && arguments[0].equalsIgnoreCase("web")) {
            screens.network(Network.defaults().withWeb(Path.of(arguments[1])));
            Stream<String> host =
                    Stream.concat(Stream.of("host"), Stream.of(arguments).skip(2));
            DesktopLauncher.launch(screens, host.toArray(String[]::new));
        } else {
            DesktopLauncher.launch(screens, arguments);
        }
    }
}
