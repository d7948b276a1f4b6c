package dev.evenstep.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.scenes.scene2d.ui.Skin;
import com.badlogic.gdx.utils.I18NBundle;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.SharedKeyboard;
import dev.evenstep.gdx.GatedControls.Person;
import dev.evenstep.net.Home;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.Settings;
import dev.evenstep.session.CreateKey;
import dev.evenstep.session.LanSearch;
import dev.evenstep.session.Menu;
import dev.evenstep.session.Menu.Field;
import dev.evenstep.session.OptIns;
import dev.evenstep.session.Phrase;
import dev.evenstep.session.ReplayLibrary;
import dev.evenstep.session.WayToPlay;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What the screens need to know of a game: its type, its controls and a way to draw it. The rest is optional. Nothing here touches libGDX
 * until the screens are made, so it can be set up before there is a window.
 */
public final class ScreensConfig<G extends Game> {
    private final GameType<G> type;
    private final Controls<? super G> controls;
    private Optional<Function<G, SharedKeyboard>> keyboard = Optional.empty();
    private final Supplier<? extends Renderer<G>> renderers;
    private String title;
    private String help = "";
    private List<Person<G>> twoPeople = List.of();
    private Optional<Rules> rules = Optional.empty();
    private Consumer<Options> options = unchanged -> {};
    private Network network = Network.defaults();
    private Optional<ServerAddress> server = Optional.empty();
    private Optional<Supplier<Skin>> skin = Optional.empty();
    private Optional<Supplier<I18NBundle>> bundle = Optional.empty();
    private ShortcutKeys shortcuts = ShortcutKeys.NONE;
    private boolean lanRooms;
    private boolean liveInspector;
    private boolean isPair;
    private boolean records = true;

    private ScreensConfig(GameType<G> type, Controls<? super G> controls, Supplier<? extends Renderer<G>> renderers) {
        this.type = type;
        this.controls = controls;
        this.renderers = renderers;
        title = type.info().name();
    }

    /**
     * The controls are not read while a menu has the keys. If they are also an {@link com.badlogic.gdx.InputProcessor}, they get the keys, touches and clicks
     * that no menu takes.
     */
    public static <G extends Game> ScreensConfig<G> of(
            GameType<G> type, Controls<? super G> controls, Supplier<? extends Renderer<G>> renderers) {
        return new ScreensConfig<>(type, controls, renderers);
    }

    /**
     * For a game that has a {@link SharedKeyboard}, which needs no controls of its own. A player may use any seat's keys, and two may still
     * share one machine.
     */
    public static <G extends Game> ScreensConfig<G> ofSharedKeyboard(
            GameType<G> type, Function<G, SharedKeyboard> keyboard, Supplier<? extends Renderer<G>> renderers) {
        var config = new ScreensConfig<>(type, (game, input) -> {}, renderers);
        config.keyboard = Optional.of(keyboard);
        return config;
    }

    /** The name on the title screen and the window. By default it is the type's. */
    public ScreensConfig<G> title(String title) {
        this.title = title;
        return this;
    }

    /** One line that names the keys, which is shown under the game. */
    public ScreensConfig<G> help(String help) {
        this.help = help;
        return this;
    }

    /** Offers a local match for two people, each with their own controls and line of keys. */
    public ScreensConfig<G> twoOnOneKeyboard(
            Controls<? super G> first, String firstHelp, Controls<? super G> second, String secondHelp) {
        twoPeople = List.of(new Person<>(first, firstHelp), new Person<>(second, secondHelp));
        return this;
    }

    /** A key that pauses a match and resumes it, as the menu under Esc does. */
    public ScreensConfig<G> pauseKey(int key) {
        shortcuts = new ShortcutKeys(key, shortcuts.rematch());
        return this;
    }

    /** A key that asks for another match once one has ended, as the result's button does. */
    public ScreensConfig<G> rematchKey(int key) {
        shortcuts = new ShortcutKeys(shortcuts.pause(), key);
        return this;
    }

    /** The rules that a new room starts from, in place of the type's defaults. */
    public ScreensConfig<G> rules(Rules rules) {
        this.rules = Optional.of(type.info().check(rules));
        return this;
    }

    /** Adjusts a member's options as it enters each room, as in {@code options -> options.delay(2)}. Events always go to the renderer. */
    public ScreensConfig<G> options(Consumer<Options> options) {
        this.options = options;
        return this;
    }

    /** The port, the home, a web page to serve, and so on. */
    public ScreensConfig<G> network(Network network) {
        this.network = network;
        return this;
    }

    /** Your game's server. Its address is filled in, and a room on it can be joined by its code alone. */
    public ScreensConfig<G> server(String address) {
        server = Optional.of(ServerAddress.parse(address));
        return this;
    }

    /** The game's own skin, by the path of its JSON file among the assets. */
    public ScreensConfig<G> skin(String path) {
        return skin(() -> new Skin(Gdx.files.internal(path)));
    }

    /** The game's own skin, which is asked for once there is a window. The screens dispose of it. */
    public ScreensConfig<G> skin(Supplier<Skin> skin) {
        this.skin = Optional.of(skin);
        return this;
    }

    /** A resource bundle that replaces any {@link Phrase}, by its base path among the assets. The player's locale picks the language. */
    public ScreensConfig<G> bundle(String basePath) {
        return bundle(() -> I18NBundle.createBundle(Gdx.files.internal(basePath)));
    }

    /** A resource bundle that replaces any {@link Phrase}. It is asked for once there is a window. */
    public ScreensConfig<G> bundle(Supplier<I18NBundle> bundle) {
        this.bundle = Optional.of(bundle);
        return this;
    }

    /** Offers to announce rooms on the local network, and to search it. That needs JmDNS among the game's libraries. */
    public ScreensConfig<G> lanRooms(boolean offered) {
        lanRooms = offered;
        return this;
    }

    /** Offers the state inspector in live matches too. It is off by default, since it shows a player all that the game would hide. */
    public ScreensConfig<G> liveInspector(boolean offered) {
        liveInspector = offered;
        return this;
    }

    /** A pair of windows keeps its settings apart, so that it neither asks the router for a port nor replaces the last invite. */
    void useForPair(boolean isGuest) {
        // The host records the same match.
        records = !isGuest;
        isPair = true;
        liveInspector = true;
    }

    String title() {
        return title;
    }

    Network network() {
        return network;
    }

    /** Reads the skin, the bundle and the settings. Each game keeps its settings and replays in a folder of its own in the home. */
    ClientSetup load() {
        bundle.ifPresent(words -> Phrase.translateWith(new BundleTranslation(words.get())));
        Home own = Home.at(
                network.home().path().resolve("games").resolve(type.info().name()));
        var badLink = new BadLinkSwitch();
        var saver = new BackgroundTasks();
        var settings = new Settings(isPair ? Home.at(own.path().resolve("pair")) : own);
        var menu =
                new Menu(List.of(type), badLink.applyTo(network), new OptIns(settings, saver::run), LanSearch::ofLan);
        rules.ifPresent(menu::usualRules);
        menu.server(server, CreateKey.NONE);
        if (!lanRooms) {
            menu.hide(Field.LAN, Field.NEARBY);
        }
        LocalControls<G> local = localControls();
        if (local.two().isEmpty()) {
            menu.hide(WayToPlay.TWO);
        }
        return new ClientSetup(
                title,
                menu,
                frontEnds(local),
                new StoredPlayerSettings(settings, menu, saver, options, records),
                new ReplayLibrary(own),
                badLink,
                skin.map(Supplier::get),
                shortcuts,
                liveInspector);
    }

    private LocalControls<G> localControls() {
        if (keyboard.isEmpty()) {
            return new LocalControls<>(new Person<>(controls, help), twoPeople, false);
        }
        G sample = type.create(Setup.of(rules.orElseGet(type::rules), 0));
        return LocalControls.of(keyboard.get().apply(sample), type.info().input(), help);
    }

    private FrontEnd.Factory frontEnds(LocalControls<G> local) {
        return new FrontEnd.Factory() {
            @Override
            @SuppressWarnings("unchecked") // The menu has only this game.
            public <T extends Game> FrontEnd<T> create(GameType<T> unused, int people) {
                return (FrontEnd<T>) new FrontEnd<>(renderers.get(), local.forPeople(people));
            }
        };
    }
}
