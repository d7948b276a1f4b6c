package dev.evenstep.desktop;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.desktop.Preferences.Dial;
import dev.evenstep.desktop.games.Presentation;
import dev.evenstep.desktop.input.GameInput;
import dev.evenstep.desktop.input.PadButton;
import dev.evenstep.desktop.ui.Message;
import dev.evenstep.desktop.ui.Message.Choice;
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
    private final RoomSession<G> visit;
    private final Netplay<G> net;
    private final EventBuffer inbox;
    private final Presentation<G> look;
    private final GameInput input;
    private final LobbyPanel lobby;
    private final Hud<G> hud;
    private final RoomMessages<G> messages;
    private boolean askingToLeave;
    private boolean lobbyCalledUp;
    private boolean showedLobby;

    private RoomPage(
            App app,
            RoomSession<G> visit,
            EventBuffer inbox,
            Presentation<G> look,
            GameInput input,
            Optional<Runnable> watchInstead) {
        super(app);
        this.visit = visit;
        this.inbox = inbox;
        this.look = look;
        this.input = input;
        net = visit.net();
        lobby = new LobbyPanel(this, visit);
        hud = new Hud<>(app, visit, look);
        messages = new RoomMessages<>(visit, look, this::leave, () -> askingToLeave = true, watchInstead);
    }

    /** Opening a room may block, so the page is given later, on the render thread. */
    static <G extends Game> void open(
            App app, RoomEntry<G> entrance, boolean watch, Consumer<Page> opened, Consumer<String> failed) {
        GameInput input = app.input(entrance.people());
        Presentation<G> look = app.presentation(entrance.type(), input);
        Controls<G> controls = Controls.perSeat(
                IntStream.range(0, entrance.people()).mapToObj(look::controls).toList());
        var inbox = new EventBuffer(look);
        Options options = app.menu.options().autoStart(false).events(inbox);
        int delay = app.preferences.get(Dial.DELAY);
        if (delay >= 0 && !entrance.local()) {
            options.delay(Math.min(delay, entrance.type().info().maxLead()));
        }
        if (app.preferences.isOn(Dial.RECORD)) {
            options.record(app.shelf::record);
        }
        if (watch) {
            options.spectate(Duration.ZERO);
        }
        Optional<Runnable> watchInstead = watch ? Optional.empty() : Optional.of(() -> comeBackToWatch(app, entrance));
        app.backstage.fetch(
                () -> entrance.door().open(controls, options),
                entered -> opened.accept(new RoomPage<>(
                        app, new RoomSession<>(entrance, entered, inbox), inbox, look, input, watchInstead)),
                failed);
    }

    private static void comeBackToWatch(App app, RoomEntry<?> entrance) {
        var setup = new SetupPage(app);
        app.show(setup);
        setup.enter(entrance, true);
    }

    @Override
    void update(float seconds) {
        Stage before = visit.stage();
        // A local room runs inside this call, so leaving it out is all that a pause takes.
        if (!isPaused()) {
            visit.update();
        }
        if ((before == Stage.MATCH) != (visit.stage() == Stage.MATCH)) {
            askingToLeave = false;
            lobbyCalledUp = false;
            lobby.dropQuestion();
        }
        if (before != Stage.MATCH && visit.stage() == Stage.MATCH) {
            look.reset();
        }
        if (showsLobby() != showedLobby) {
            showedLobby = showsLobby();
            app.transition();
        }
        hud.update(seconds);
        input.open(visit.takesInput() && !askingToLeave && !lobbyCalledUp && !visit.isHeldUp());
    }

    @Override
    void drawBehind(float seconds) {
        if (showsGame()) {
            look.draw(app.canvas, hud.gameArea(), net, visit.cast(), isPaused() ? 0 : seconds);
        } else {
            super.drawBehind(seconds);
        }
    }

    private boolean isPaused() {
        return askingToLeave && visit.isLocal();
    }

    private boolean showsLobby() {
        return visit.stage() == Stage.LOBBY || lobbyCalledUp;
    }

    private boolean showsGame() {
        return !lobbyCalledUp && (visit.stage() == Stage.MATCH || visit.stage() == Stage.RESULT);
    }

    @Override
    String title() {
        return visit.game().name()
                + visit.invites().stream()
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
        var leave = new Choice("Leave", this::leave);
        if (visit.isLocal()) {
            return Message.asked("Paused", hud.help(), new Choice("Play on", this::back), leave);
        }
        var stay = new Choice("Stay", this::back);
        String title = visit.hasGuests()
                ? "Close the room?"
                : visit.stage() == Stage.MATCH ? "Leave the match?" : "Leave the room?";
        String cost = visit.hasGuests()
                ? "The room runs on this machine, so it ends for everyone if you leave."
                : visit.isHost() ? "The room closes, and its invite stops working." : "";
        if (visit.stage() != Stage.MATCH) {
            return Message.asked(title, cost.isEmpty() ? "You will need its invite to come back." : cost, stay, leave);
        }
        var showRoom = new Choice("Show the room", () -> {
            askingToLeave = false;
            lobbyCalledUp = true;
        });
        return Message.asked(title, ("The match goes on meanwhile. " + cost).strip(), stay, showRoom, leave);
    }

    @Override
    void back() {
        if (net.phase() == Netplay.Phase.CLOSED
                || visit.stage() == Stage.CONNECTING
                || (visit.isLocal() && visit.stage() == Stage.RESULT)) {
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
        askingToLeave |= visit.isLocal() && visit.stage() == Stage.MATCH;
    }

    @Override
    void close() {
        app.badLink.set(false);
        inbox.mute();
        // Closing waits until the others have been told.
        app.backstage.run(net::close);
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
        return input.touchDown(x, y, pointer, button);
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
