package dev.evenstep.cli.terminal;

import dev.evenstep.Game;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.net.RefusedException;
import dev.evenstep.session.EventBuffer;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.RoomSession.Stage;
import java.io.IOException;
import java.util.List;

/** Shows a {@link RoomSession}, and gives each key to the part of the screen that it is for. */
public final class RoomScreen<G extends Game> implements Screen {
    private final RoomSession<G> roomSession;
    private final Frontend<G> frontend;
    private final ChatPane chat;
    private final LobbyPanel lobby;
    private final MatchPanel<G> match;
    private boolean lobbyCalledUp;
    private boolean askingToLeave;
    /** A line of chat that was begun in a pause keeps the keys until it is sent or given up. */
    private boolean typingSincePause;

    private boolean steering;
    private boolean done;
    private String summary = "";

    /**
     * What is left to tell once a room has been left.
     *
     * @param summary the latest match's result
     */
    public record Farewell(Netplay<?> net, EventBuffer eventBuffer, String summary) {}

    RoomScreen(RoomSession<G> roomSession, Frontend<G> frontend) {
        this.roomSession = roomSession;
        this.frontend = frontend;
        chat = new ChatPane(roomSession.chat(), roomSession.net());
        lobby = new LobbyPanel(roomSession, chat, frontend.help().get(0));
        match = new MatchPanel<>(roomSession, frontend, chat);
    }

    /** Enters a room, and returns once it has been left. */
    public static <G extends Game> Farewell enterRoom(Console console, RoomEntry<G> roomEntry, Options options)
            throws IOException, RefusedException {
        Frontend<G> frontend = Frontend.of(roomEntry.type(), roomEntry.people());
        var eventBuffer = new EventBuffer(frontend);
        RoomEntry.Entered<G> entered = roomEntry
                .opener()
                .open(frontend.controls(), options.autoStart(false).events(eventBuffer));
        try (Netplay<G> net = entered.net()) {
            var screen = new RoomScreen<>(new RoomSession<>(roomEntry, entered, eventBuffer), frontend);
            console.run(screen);
            return new Farewell(net, eventBuffer, screen.summary.isEmpty() ? "You left the match." : screen.summary);
        }
    }

    private boolean isOpen() {
        return roomSession.stage() != Stage.CONNECTING && roomSession.net().phase() != Netplay.Phase.CLOSED;
    }

    private boolean showsLobby() {
        return roomSession.stage() == Stage.LOBBY || lobbyCalledUp;
    }

    private boolean isAtTheGame() {
        return roomSession.stage() == Stage.MATCH
                && !match.isWatching()
                && !lobbyCalledUp
                && !roomSession.isPaused()
                && !typingSincePause;
    }

    @Override
    public void key(Key key) {
        if (askingToLeave) {
            done |= key.is("y");
            askingToLeave = !key.is("y", "n", "escape");
        } else if (lobby.isAsking()) {
            lobby.key(key);
        } else if (isOpen() && !roomSession.isLocal() && !isAtTheGame() && chat.key(key)) {
            return;
        } else if (roomSession.stage() == Stage.MATCH
                && !roomSession.isLocal()
                && (key.is("tab") || (lobbyCalledUp && key.is("escape")))) {
            lobbyCalledUp = !lobbyCalledUp;
        } else if (key.is("q", "escape")) {
            askingToLeave = roomSession.hasGuests() || (roomSession.isLeavingCostly() && !match.isWatching());
            done |= !askingToLeave;
        } else if (isOpen()) {
            roomKey(key);
        }
    }

    private void roomKey(Key key) {
        boolean delayKeys = roomSession.stage() == Stage.MATCH && !roomSession.isLocal() && !roomSession.isSpectator();
        if (delayKeys && key.is("+", "=", "-")) {
            roomSession.changeDelay(key.is("-") ? -1 : 1);
        } else if (delayKeys && key.is("0")) {
            roomSession.automaticDelay();
        } else if (showsLobby()) {
            lobby.key(key);
        } else if (roomSession.stage() == Stage.MATCH && !roomSession.isLocal() && key.is("p")) {
            roomSession.togglePause();
        } else if (roomSession.takesInput()) {
            frontend.key(key);
        } else if (roomSession.stage() == Stage.RESULT && key.is("r")) {
            roomSession.rematch();
        } else if (key.is("l")) {
            roomSession.showLobby();
        }
    }

    @Override
    public boolean update() {
        Stage before = roomSession.stage();
        typingSincePause = chat.isTyping() && (typingSincePause || roomSession.isPaused());
        // A local room runs inside this call, so leaving it out is all that a pause takes.
        if (!(askingToLeave && roomSession.isLocal())) {
            roomSession.update();
        }
        if ((before == Stage.MATCH) != (roomSession.stage() == Stage.MATCH)) {
            frontend.reset();
            lobby.dropQuestion();
            askingToLeave = false;
            lobbyCalledUp = false;
            summary = before == Stage.MATCH ? String.join(". ", match.outcome()) : "";
        }
        if (isAtTheGame() || !isOpen()) {
            chat.stopTyping();
        }
        // Once keys stop reaching the game, their releases do too.
        boolean wasSteering = steering;
        steering = isAtTheGame() && roomSession.takesInput() && !askingToLeave;
        if (wasSteering && !steering) {
            frontend.reset();
        }
        return !done && roomSession.stage() != Stage.OVER;
    }

    @Override
    public void draw(Canvas canvas) {
        List<String> message = List.of();
        if (roomSession.stage() == Stage.CONNECTING) {
            message = roomSession.isLocal() ? message : List.of("Connecting…", "Q gives up");
        } else if (showsLobby()) {
            lobby.draw(canvas);
        } else {
            match.draw(canvas);
            message = match.message(canvas.height);
        }
        message = askingToLeave ? question() : message;
        if (!message.isEmpty()) {
            canvas.box(message);
        }
    }

    private List<String> question() {
        if (roomSession.isLocal()) {
            return List.of("Paused", "Esc play on   Y leave");
        }
        return List.of(roomSession.hasGuests() ? "Close the room?" : "Leave the match?", "Y leave   N stay");
    }
}
