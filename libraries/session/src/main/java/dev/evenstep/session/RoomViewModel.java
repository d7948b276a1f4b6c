package dev.evenstep.session;

import dev.evenstep.Game;
import dev.evenstep.Netplay;
import dev.evenstep.session.RoomSession.Stage;
import java.util.Optional;
import java.util.function.Supplier;

/** What a graphical client shows of a room: the lobby or the game, and which message over it. It also decides what Esc does. */
public final class RoomViewModel<G extends Game> {
    private final RoomSession<G> roomSession;
    private final RoomMessages<G> messages;
    private final LobbyModel lobby;
    private final Supplier<String> help;
    private final Runnable leave;
    private boolean askingToLeave;
    private boolean lobbyCalledUp;

    /**
     * Starts with what the room's stage calls for.
     *
     * @param help the game's keys, which the pause of a local match shows
     * @param watchInstead empty for someone who came to watch
     */
    public RoomViewModel(
            RoomSession<G> roomSession,
            MatchResults<G> results,
            Supplier<String> help,
            Runnable leave,
            Optional<Runnable> watchInstead) {
        this.roomSession = roomSession;
        this.help = help;
        this.leave = leave;
        lobby = new LobbyModel(roomSession);
        messages = new RoomMessages<>(roomSession, results, leave, () -> askingToLeave = true, watchInstead);
    }

    /** Advances the room, and returns whether a match has begun. */
    public boolean update() {
        boolean wasInMatch = isInMatch();
        // A local room runs inside this call, so leaving it out is all that a pause takes.
        if (!isPausedLocally()) {
            roomSession.update();
        }
        if (wasInMatch == isInMatch()) {
            return false;
        }
        askingToLeave = false;
        lobbyCalledUp = false;
        lobby.dropQuestion();
        return isInMatch();
    }

    private boolean isInMatch() {
        return roomSession.stage() == Stage.MATCH;
    }

    public LobbyModel lobby() {
        return lobby;
    }

    public boolean isPausedLocally() {
        return askingToLeave && roomSession.isLocal();
    }

    /** Does nothing in an online room, where others are playing. */
    public void pauseLocalMatch() {
        askingToLeave |= roomSession.isLocal() && isInMatch();
    }

    /** Pauses the match that is showing or ends its pause, if this member may. */
    public void togglePause() {
        if (roomSession.isLocal() && isInMatch()) {
            askingToLeave = !askingToLeave;
        } else if (showsGame() && roomSession.offersPause()) {
            roomSession.togglePause();
        }
    }

    /** Does what the result's first button does, if a result is showing and its room is still there. */
    public void rematch() {
        if (roomSession.stage() == Stage.RESULT && !askingToLeave && !isClosed()) {
            roomSession.rematch();
        }
    }

    public boolean showsLobby() {
        return roomSession.stage() == Stage.LOBBY || lobbyCalledUp;
    }

    public boolean showsGame() {
        return !lobbyCalledUp && (isInMatch() || roomSession.stage() == Stage.RESULT);
    }

    /** Whether the keys are the game's, and not a menu's. */
    public boolean gameTakesInput() {
        return roomSession.takesInput() && !askingToLeave && !lobbyCalledUp && !roomSession.isHeldUp();
    }

    public Optional<Message> message() {
        if (askingToLeave && !isClosed()) {
            return Optional.of(
                    roomSession.isLocal()
                            ? localPause()
                            : messages.leaveQuestion(() -> askingToLeave = false, () -> lobbyCalledUp = true));
        }
        // The lobby stays in reach while the match is held up, since that is when its owner may want to remove someone.
        return lobbyCalledUp
                ? lobby.question()
                : messages.current().or(() -> showsLobby() ? lobby.question() : Optional.empty());
    }

    private Message localPause() {
        return Message.asked(
                Phrase.PAUSED.text(),
                help.get(),
                new Message.Choice(Phrase.PLAY_ON.text(), this::back),
                new Message.Choice(Phrase.LEAVE.text(), leave));
    }

    private boolean isClosed() {
        return roomSession.net().phase() == Netplay.Phase.CLOSED;
    }

    /** Closes whatever is foremost, or else asks whether to leave. It leaves at once where nothing would be lost. */
    public void back() {
        if (isClosed()
                || roomSession.stage() == Stage.CONNECTING
                || (roomSession.isLocal() && roomSession.stage() == Stage.RESULT)) {
            leave.run();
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
}
