package dev.evenstep.page;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Refusal;
import dev.evenstep.Text;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.games.football.Football;
import dev.evenstep.presentation.GameDescriptions;
import dev.evenstep.session.Message;
import dev.evenstep.session.Wording;
import dev.evenstep.web.FrameLoop;
import dev.evenstep.web.RoomLink;
import dev.evenstep.web.WebClient;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.browser.Location;
import org.teavm.jso.browser.Window;

/** Leads from the page's address to a room: through the home screen if there is no link, and the name screen unless this is a reload. */
public final class PageMain {
    static final List<GameType<?>> GAMES = List.of(Blocks.TYPE, Bomber.TYPE, Football.TYPE);

    /** What lasts as long as the page does, and serves one room after another. */
    record Services(
            WebClient client, MessageBox messages, InputDevices devices, HtmlCanvas canvas, WebAudioOutput audio) {}

    /** How a member takes part. */
    enum Role {
        PLAYER,
        BOT,
        SPECTATOR
    }

    private final Services services = new Services(
            WebClient.ofPage(), new MessageBox(), new InputDevices(), new HtmlCanvas(), new WebAudioOutput());

    private @Nullable RoomScreen<?> room;
    private String name = BrowserServices.preference("name");

    /** Counts the screens that were shown, so that a late answer to an earlier one is dropped. */
    private int navigations;

    private PageMain() {}

    public static void main(String[] arguments) {
        var page = new PageMain();
        Window.current()
                .addEventListener("hashchange", event -> Location.current().reload());
        FrameLoop.run(page::update, page::draw);
        try {
            WebClient.linkOfPage().ifPresentOrElse(page::open, () -> page.showHome(""));
        } catch (IllegalArgumentException e) {
            page.showHome(String.valueOf(e.getMessage()));
        }
    }

    static Optional<GameType<?>> gameNamed(String name) {
        return GAMES.stream().filter(type -> type.info().name().equals(name)).findFirst();
    }

    private void update() {
        services.devices().update();
        if (room != null) {
            room.update();
        }
    }

    private void draw() {
        if (room != null) {
            room.draw();
        }
    }

    private void show(String screen) {
        navigations++;
        if (room != null) {
            room.close();
            room = null;
        }
        services.messages().show(Optional.empty());
        Dom.showScreen(screen);
    }

    void showHome(String error) {
        show("home");
        BrowserServices.setAddress("", "");
        int shown = navigations;
        new HomeScreen(services.client(), link -> ifCurrent(shown, () -> open(link))).show(error);
    }

    /** Asks the room which game it plays. */
    void open(RoomLink link) {
        show("loading");
        Dom.setText("loading-text", "Looking for room " + link.code() + "…");
        BrowserServices.setAddress("#" + link, BrowserServices.enteredAs());
        int asked = navigations;
        services.client()
                .ask(
                        link,
                        game -> ifCurrent(
                                asked,
                                () -> gameNamed(game.name())
                                        .ifPresentOrElse(
                                                type -> found(link, type),
                                                () -> showHome("Room " + link.code() + " plays " + game.name()
                                                        + ", which this page does not have."))),
                        why -> ifCurrent(asked, () -> refused(link, why)));
    }

    private void ifCurrent(int navigation, Runnable answer) {
        if (navigation == navigations) {
            answer.run();
        }
    }

    private void refused(RoomLink link, Refusal why) {
        Dom.setText("loading-text", "");
        var again = new Message.Choice("Try again", () -> open(link));
        var back = new Message.Choice("Back", () -> showHome(""));
        Message message = why.reason() == Refusal.Reason.NO_SUCH_ROOM
                ? Message.asked(Wording.title(why.reason()), why.message(), back)
                : Message.asked(Wording.title(why.reason()), why.message(), again, back);
        services.messages().show(Optional.of(message));
    }

    private void found(RoomLink link, GameType<?> type) {
        Optional<Role> earlier = List.of(Role.values()).stream()
                .filter(role -> Text.slug(role).equals(BrowserServices.enteredAs()))
                .findFirst();
        if (BrowserServices.hasQuery("bot")) {
            enter(link, type, Role.BOT);
        } else if (earlier.isPresent()) {
            enter(link, type, earlier.get());
        } else {
            askForName(link, type);
        }
    }

    private void askForName(RoomLink link, GameType<?> type) {
        show("entry");
        Dom.setText("entry-game", type.info().name());
        Dom.setText("entry-about", GameDescriptions.of(type.info().name(), ""));
        Dom.setText("entry-code", link.code().text());
        Dom.setValue("name", name);
        Dom.on(Dom.get("entry-form"), "submit", () -> enterByName(link, type, Role.PLAYER));
        Dom.on(Dom.get("watch"), "click", () -> enterByName(link, type, Role.SPECTATOR));
        services.devices().focusField("name");
    }

    private void enterByName(RoomLink link, GameType<?> type, Role role) {
        name = Dom.value("name");
        BrowserServices.savePreference("name", name);
        enter(link, type, role);
    }

    <G extends Game> void enter(RoomLink link, GameType<G> type, Role role) {
        show("loading");
        Dom.setText("loading-text", "");
        room = new RoomScreen<>(this, services, link, type, role, role == Role.BOT ? "" : name);
    }
}
