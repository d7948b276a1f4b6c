package dev.evenstep.desktop;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.desktop.Preferences.Dial;
import dev.evenstep.presentation.Message;
import dev.evenstep.presentation.Message.Choice;
import dev.evenstep.presentation.RoomMessages;
import dev.evenstep.presentation.games.Presentation;
import dev.evenstep.presentation.input.GameInput;
import dev.evenstep.presentation.input.PadButton;
import dev.evenstep.session.EventBuffer;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.RoomSession.Stage;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A stay in a room, local or online. This is where the window meets the engine: {@link #open} gives it the controls and
 * the events, {@link #update} advances it once a frame, and {@link #drawBehind} draws whatever state it then has.
 */
final class RoomPage<G extends Game> extends Page {
    private final RoomSession<G> roomSession;
    private final Netplay<G> net;
    private final EventBuffer eventBuffer;
    private final Presentation<G> presentation;
    private final GameInput input;
    private final LobbyPanel lobby;
    private final Hud<G> hud;
    private final RoomMessages<G> messages;
    private boolean askingToLeave;
    private boolean lobbyCalledUp;
    private boolean showedLobby;

    private RoomPage(
            App app,
            RoomSession<G> roomSession,
            EventBuffer eventBuffer,
            Presentation<G> presentation,
            GameInput input,
            Optional<Runnable> watchInstead) {
        super(app);
        this.roomSession = roomSession;
        this.eventBuffer = eventBuffer;
        this.presentation = presentation;
        this.input = input;
        net = roomSession.net();
        lobby = new LobbyPanel(this, roomSession);
        hud = new Hud<>(app, roomSession, presentation);
        messages = new RoomMessages<>(roomSession, presentation, this::leave, () -> askingToLeave = true, watchInstead);
    }

    /** Opening a room may block, so the page is given later, on the render thread. */
    static <G extends Game> void open(
            App app, RoomEntry<G> roomEntry, boolean watch, Consumer<Page> opened, Consumer<String> failed) {
        Options options = app.menu.options();
        int delay = app.preferences.get(Dial.DELAY);
        if (delay >= 0 && !roomEntry.local()) {
            options.delay(Math.min(delay, roomEntry.type().info().maxLead()));
        }
        if (app.preferences.isOn(Dial.RECORD)) {
            options.record(app.library::record);
        }
        if (watch) {
            options.spectate(Duration.ZERO);
        }
        open(app, roomEntry, options, opened, failed);
    }

    static <G extends Game> void open(
            App app, RoomEntry<G> roomEntry, Options options, Consumer<Page> opened, Consumer<String> failed) {
        GameInput input = app.input(roomEntry.people());
        Presentation<G> presentation = app.presentation(roomEntry.type(), input);
        Controls<G> controls = Controls.perSeat(IntStream.range(0, roomEntry.people())
                .mapToObj(presentation::controls)
                .toList());
        var eventBuffer = new EventBuffer(presentation);
        options.autoStart(false).events(eventBuffer);
        Optional<Runnable> watchInstead =
                options.seats().isEmpty() ? Optional.empty() : Optional.of(() -> comeBackToWatch(app, roomEntry));
        app.backgroundTasks.fetch(
                () -> roomEntry.opener().open(controls, options),
                entered -> opened.accept(new RoomPage<>(
                        app,
                        new RoomSession<>(roomEntry, entered, eventBuffer),
                        eventBuffer,
                        presentation,
                        input,
                        watchInstead)),
                failed);
    }

    private static void comeBackToWatch(App app, RoomEntry<?> roomEntry) {
        var setup = new SetupPage(app);
        app.show(setup);
        setup.enter(roomEntry, true);
    }

    @Override
    void update(float seconds) {
        Stage before = roomSession.stage();
        // A local room runs inside this call, so leaving it out is all that a pause takes.
        if (!isPausedLocally()) {
            roomSession.update();
        }
        if ((before == Stage.MATCH) != (roomSession.stage() == Stage.MATCH)) {
            askingToLeave = false;
            lobbyCalledUp = false;
            lobby.dropQuestion();
        }
        if (before != Stage.MATCH && roomSession.stage() == Stage.MATCH) {
            presentation.reset();
        }
        if (showsLobby() != showedLobby) {
            showedLobby = showsLobby();
            app.transition();
        }
        hud.update(seconds);
        input.movePointer(app.canvas.unproject(Gdx.input.getX(), Gdx.input.getY()));
        input.open(roomSession.takesInput() && !askingToLeave && !lobbyCalledUp && !roomSession.isHeldUp());
    }

    @Override
    void drawBehind(float seconds) {
        if (showsGame()) {
            presentation.draw(
                    app.canvas, hud.gameArea(), net, roomSession.matchPlayers(), isPausedLocally() ? 0 : seconds);
        } else {
            super.drawBehind(seconds);
        }
    }

    private boolean isPausedLocally() {
        return askingToLeave && roomSession.isLocal();
    }

    private boolean showsLobby() {
        return roomSession.stage() == Stage.LOBBY || lobbyCalledUp;
    }

    private boolean showsGame() {
        return !lobbyCalledUp && (roomSession.stage() == Stage.MATCH || roomSession.stage() == Stage.RESULT);
    }

    @Override
    String title() {
        return roomSession.game().name()
                + roomSession.invites().stream()
                        .findFirst()
                        .map(invite -> ", room " + invite.code())
                        .orElse("");
    }

    @Override
    Object shape() {
        return showsLobby() ? lobby.shape() : showsGame();
    }

    @Override
    void build(Table root) {
        if (showsLobby()) {
            lobby.build(root);
        } else if (showsGame()) {
            hud.build(root);
        }
    }

    @Override
    Optional<Message> message() {
        if (askingToLeave && net.phase() != Netplay.Phase.CLOSED) {
            return Optional.of(question());
        }
        // The room stays in reach while the match is held up, since that is when its owner may want to remove someone.
        return lobbyCalledUp
                ? lobby.question()
                : messages.current().or(() -> showsLobby() ? lobby.question() : Optional.empty());
    }

    private Message question() {
        if (roomSession.isLocal()) {
            return Message.asked(
                    "Paused", hud.help(), new Choice("Play on", this::back), new Choice("Leave", this::leave));
        }
        return messages.leaveQuestion(() -> askingToLeave = false, () -> lobbyCalledUp = true);
    }

    @Override
    void back() {
        if (net.phase() == Netplay.Phase.CLOSED
                || roomSession.stage() == Stage.CONNECTING
                || (roomSession.isLocal() && roomSession.stage() == Stage.RESULT)) {
            leave();
        } else if (askingToLeave) {
            askingToLeave = false;
        } else if (showsLobby() && lobby.question().isPresent()) {
            lobby.dropQuestion();
        } else if (lobbyCalledUp) {
            lobbyCalledUp = false;
        } else {
            askingToLeave = true;
        }
    }

    private void leave() {
        app.show(new SetupPage(app));
    }

    @Override
    void unattended() {
        askingToLeave |= roomSession.isLocal() && roomSession.stage() == Stage.MATCH;
    }

    @Override
    void close() {
        app.badLink.set(false);
        eventBuffer.mute();
        // Closing waits until the others have been told.
        app.backgroundTasks.run(net::close);
    }

    @Override
    public boolean keyDown(int key) {
        return hud.key(key) || input.keyDown(key);
    }

    @Override
    public boolean keyUp(int key) {
        return input.keyUp(key);
    }

    @Override
    public boolean touchDown(int x, int y, int pointer, int button) {
        return input.click(app.canvas.unproject(x, y));
    }

    @Override
    boolean button(int pad, PadButton button, boolean down) {
        return input.button(pad, button, down);
    }

    @Override
    void stick(int pad, Vector2 tilt) {
        input.stick(pad, tilt);
    }
}
