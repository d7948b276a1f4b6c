package dev.evenstep.examples.docs;

import com.badlogic.gdx.ScreenAdapter;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.gdx.DesktopLauncher;
import dev.evenstep.gdx.Frame;
import dev.evenstep.gdx.NetOverlay;
import dev.evenstep.gdx.Renderer;
import dev.evenstep.gdx.Screens;
import dev.evenstep.gdx.ScreensConfig;

/** The code of docs/screens.md, among the things that it takes for granted. */
abstract class ScreensCode extends com.badlogic.gdx.Game {
    interface Pong extends Game {
        GameType<Pong> TYPE =
                GameType.<Pong>builder("pong", setup -> tick -> {}).build();
    }

    static final class PongRenderer implements Renderer<Pong> {
        @Override
        public void draw(Frame<Pong> frame) {}
    }

    static final class MyMenu extends ScreenAdapter {}

    Screens screens;
    NetOverlay overlay;

    void launch(Controls<Pong> controls, String[] arguments) {
        var config = ScreensConfig.of(Pong.TYPE, controls, PongRenderer::new).title("Pong");
        DesktopLauncher.launch(config, arguments);
    }

    void useOneScreen(ScreensConfig<Pong> config) {
        config.skin("ui/uiskin.json").bundle("i18n/screens");
        screens = new Screens(config, this::setScreen);
        setScreen(screens.join(() -> setScreen(new MyMenu())));
    }

    void useTheOverlay(Netplay<Pong> net, Table table, float seconds) {
        overlay = new NetOverlay(screens.widgets(), net);
        table.add(overlay.build()).growX().height(NetOverlay.HEIGHT);
        overlay.update(seconds);
    }
}
