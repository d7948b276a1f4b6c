package dev.evenstep.desktop;

import com.badlogic.gdx.Screen;
import dev.evenstep.gdx.ClientSetup;
import dev.evenstep.gdx.MenuScreen;
import dev.evenstep.gdx.Screens;
import dev.evenstep.gdx.SetupScreen;
import dev.evenstep.session.MenuSound;
import dev.evenstep.session.WayToPlay;
import java.util.function.Consumer;

/** The library's screens, with what the bundled client adds: its title and previews, a backdrop, sounds and gamepads. */
final class BundledScreens extends Screens {
    private final Preferences preferences;
    private final BundledFrontEnds frontEnds;
    private final Backdrop backdrop = new Backdrop();
    private final GamepadRouter gamepads;
    private boolean focused = true;

    BundledScreens(ClientSetup setup, Preferences preferences, BundledFrontEnds frontEnds, Consumer<Screen> setScreen) {
        super(setup, setScreen);
        this.preferences = preferences;
        this.frontEnds = frontEnds;
        gamepads = new GamepadRouter(this, frontEnds);
    }

    Preferences preferences() {
        return preferences;
    }

    BundledFrontEnds frontEnds() {
        return frontEnds;
    }

    @Override
    public MenuScreen title() {
        return new BundledTitleScreen(this);
    }

    @Override
    public SetupScreen setup(WayToPlay way, Runnable back) {
        return new BundledSetupScreen(this, way, back);
    }

    @Override
    public void focused(boolean now) {
        super.focused(now);
        focused = now;
    }

    @Override
    protected void update() {
        gamepads.poll(focused);
    }

    @Override
    protected void drawBackdrop(float seconds) {
        canvas().begin();
        backdrop.draw(canvas(), seconds);
        canvas().end();
    }

    @Override
    protected void play(MenuSound sound) {
        frontEnds.sounds().play(sound);
    }

    @Override
    public void dispose() {
        super.dispose();
        frontEnds.dispose();
    }
}
