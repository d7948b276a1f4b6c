package dev.evenstep.gdx;

import com.badlogic.gdx.Screen;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A whole program: all the {@link Screens}, from the title on. Give it to any of libGDX's backends, or see {@link DesktopLauncher}. */
public final class OnlineGame extends com.badlogic.gdx.Game {
    private final Function<Consumer<Screen>, Screens> factory;
    private final Function<Screens, Screen> first;
    private @Nullable Screens screens;

    /** Starts at the title screen. */
    public OnlineGame(ScreensConfig<?> config) {
        this(setScreen -> new Screens(config, setScreen), Screens::title);
    }

    /** For screens of your own making, which {@code factory} is asked for once there is a window. */
    public OnlineGame(Function<Consumer<Screen>, Screens> factory, Function<Screens, Screen> first) {
        this.factory = factory;
        this.first = first;
    }

    /** Empty until there is a window. */
    public Optional<Screens> screens() {
        return Optional.ofNullable(screens);
    }

    @Override
    public void create() {
        screens = factory.apply(this::setScreen);
        setScreen(first.apply(screens));
    }

    @Override
    public void dispose() {
        super.dispose();
        screens().ifPresent(Screens::dispose);
    }
}
