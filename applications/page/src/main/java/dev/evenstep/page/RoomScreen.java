package dev.evenstep.page;

import com.badlogic.gdx.math.Rectangle;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Text;
import dev.evenstep.games.blocks.AutoRepeat;
import dev.evenstep.gdx.Countdown;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.page.PageMain.Role;
import dev.evenstep.presentation.games.Presentation;
import dev.evenstep.presentation.input.AutoRepeatSettings;
import dev.evenstep.presentation.input.Bindings;
import dev.evenstep.presentation.input.GameInput;
import dev.evenstep.presentation.sound.Sounds;
import dev.evenstep.session.EventBuffer;
import dev.evenstep.session.HostReachability;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.RoomSession.Stage;
import dev.evenstep.session.RoomViewModel;
import dev.evenstep.time.Nanos;
import dev.evenstep.web.JoinedRoom;
import dev.evenstep.web.RoomLink;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A stay in a room. This is where the page meets the engine: it advances that once a frame, and shows the lobby or the game. */
final class RoomScreen<G extends Game> {
    /** Text is brought up to date this often, and at once after any event of the person's. */
    private static final long TEXT_INTERVAL = 100 * Nanos.MILLI;

    /** A connection that is lost this soon after the page was hidden, or asleep, was lost for that reason. */
    private static final long AWAY_GRACE = 15 * Nanos.SECOND;

    private static final long ASLEEP_FROM = 5 * Nanos.SECOND;
    private static final float LONGEST_FRAME_SECONDS = 0.1f;

    private final PageMain page;
    private final PageMain.Services services;
    private final Role role;
    private final GameInput input = new GameInput(new Bindings(), 1);
    private final Presentation<G> presentation;
    private final JoinedRoom<G> joined;
    private final Netplay<G> net;
    private final RoomSession<G> roomSession;
    private final RoomViewModel<G> view;
    private final Countdown countdown;
    private final LobbyScreen lobby;

    private boolean keepsScreenOn;
    private long updatedAt = System.nanoTime();
    private long drawnAt = updatedAt;
    private long textAt = updatedAt - TEXT_INTERVAL;
    private long awayAt = updatedAt - AWAY_GRACE;

    RoomScreen(PageMain page, PageMain.Services services, RoomLink link, GameType<G> type, Role role, String name) {
        this.page = page;
        this.services = services;
        this.role = role;
        var sounds = new Sounds(services.audio(), services.audio()::volume);
        var autoRepeat = new AutoRepeatSettings(AutoRepeat.DEFAULT_DAS, AutoRepeat.DEFAULT_ARR);
        presentation = Presentation.of(type, new Presentation.Kit(input.people(), input, autoRepeat, sounds));
        var events = new EventBuffer(presentation);
        Options options = new Options().name(name).autoStart(role == Role.BOT).events(events);
        if (role == Role.SPECTATOR) {
            options.spectate(Duration.ZERO);
        }
        joined = services.client().join(link, type, role == Role.BOT ? type.bot() : presentation.controls(0), options);
        net = joined.netplay();
        var entered = new RoomEntry.Entered<>(net, List::of, RoomEntry.Role.GUEST, () -> HostReachability.NONE);
        roomSession =
                new RoomSession<>(new RoomEntry<>(type, 1, false, (controls, unused) -> entered), entered, events);
        Optional<Runnable> watchInstead =
                role == Role.SPECTATOR ? Optional.empty() : Optional.of(() -> page.enter(link, type, Role.SPECTATOR));
        view = new RoomViewModel<>(roomSession, presentation, this::help, () -> page.showHome(""), watchInstead);
        countdown = new Countdown(roomSession, sounds::play);
        lobby = new LobbyScreen(roomSession, view.lobby(), joined::link, view::back);

        services.devices().attach(input, TouchLayout.of(type), services.canvas(), view::back);
        Dom.on(Dom.get("menu"), "click", view::back);
        BrowserServices.setAddress("#" + link, Text.slug(role));
    }

    void update() {
        long now = System.nanoTime();
        if (BrowserServices.isHidden() || now - updatedAt > ASLEEP_FROM) {
            awayAt = now;
        }
        updatedAt = now;

        Stage before = roomSession.stage();
        if (view.update()) {
            presentation.reset();
        }
        if (before != roomSession.stage()) {
            textAt -= TEXT_INTERVAL;
        }
        countdown.update();
        // The browser lets the screen sleep again whenever the page has been hidden.
        boolean needsScreen = roomSession.stage() == Stage.MATCH && awayAt != now;
        if (needsScreen && !keepsScreenOn) {
            BrowserServices.keepScreenOn();
        }
        keepsScreenOn = needsScreen;
        input.open(view.gameTakesInput());

        if (now - awayAt < AWAY_GRACE && hasLostItsPlace() && !BrowserServices.isHidden()) {
            page.open(joined.link());
        }
    }

    private boolean hasLostItsPlace() {
        return net.refusal()
                .map(Refusal::reason)
                .filter(why -> why == Refusal.Reason.HOST_LOST || why == Refusal.Reason.WRONG_TOKEN)
                .isPresent();
    }

    void draw() {
        long now = System.nanoTime();
        // Drawing asks for the canvas's size. After a change of text, the browser would have to lay the page out to
        // answer.
        if (view.showsGame() && services.canvas().isShown()) {
            Rectangle area = services.canvas().begin();
            presentation.draw(
                    services.canvas(),
                    area,
                    net,
                    roomSession.matchPlayers(),
                    Math.min(LONGEST_FRAME_SECONDS, (float) (now - drawnAt) / Nanos.SECOND));
            countdown.draw(services.canvas(), area, Palette.WELL, Palette.ACCENT, Palette.TEXT);
        }
        drawnAt = now;
        if (services.devices().takeActivity() || now - textAt >= TEXT_INTERVAL) {
            textAt = now;
            refreshText();
        }
    }

    private void refreshText() {
        Dom.showScreen(view.showsLobby() ? "lobby" : view.showsGame() ? "match" : "loading");
        if (view.showsLobby()) {
            lobby.refresh();
        } else if (view.showsGame()) {
            refreshBar();
        }
        services.messages().show(view.message());

        // For scripts and tests.
        Dom.setData("stage", Text.slug(roomSession.stage()));
        Dom.setData("tick", Integer.toString(net.tick()));
        Dom.setData("seats", net.seats().toString());
        Dom.setData(
                "hash",
                net.ending()
                        .filter(ending -> ending.hash().isPresent())
                        .map(Ending::hashText)
                        .orElse(""));
        Dom.setData("path", joined.usesWebTransport() ? "webtransport" : "websocket");
    }

    private void refreshBar() {
        boolean inMatch = roomSession.stage() == Stage.MATCH;
        boolean hasSeat = !roomSession.matchPlayers().own().isEmpty();
        boolean isOut = hasSeat && presentation.isOut(net.game(), roomSession.matchPlayers());
        String notice = inMatch && !roomSession.isHeldUp() ? roomSession.notice() : "";
        Dom.toggleClass(Dom.get("match"), "steered", hasSeat && !isOut && role == Role.PLAYER);
        // When a player goes out, its touch controls give way to the picture. The keys' line keeps its height.
        Dom.setText("news", isOut && notice.isEmpty() ? "Watching" : notice);
        Dom.setText("keys", !hasSeat ? "Watching" : role == Role.BOT ? "A bot plays this seat" : help());
    }

    private String help() {
        return presentation.help(0, net.setup().rules().variant());
    }

    void close() {
        services.devices().detach();
        Dom.setData("stage", "");
        net.close();
    }
}
