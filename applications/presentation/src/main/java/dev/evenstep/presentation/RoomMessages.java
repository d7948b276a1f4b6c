package dev.evenstep.presentation;

import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import dev.evenstep.presentation.Message.Choice;
import dev.evenstep.presentation.Message.Kind;
import dev.evenstep.presentation.games.Presentation;
import dev.evenstep.presentation.games.Ranking;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a room has to say over the game: that it is held up, how a match ended, or why the room is gone. */
public final class RoomMessages<G extends Game> {
    private final RoomSession<G> roomSession;
    private final Netplay<G> net;
    private final Presentation<G> presentation;
    private final Runnable leave;
    private final Runnable askToLeave;
    private final Optional<Runnable> watchInstead;

    /** {@code watchInstead} is empty for someone who came to watch. */
    public RoomMessages(
            RoomSession<G> roomSession,
            Presentation<G> presentation,
            Runnable leave,
            Runnable askToLeave,
            Optional<Runnable> watchInstead) {
        this.roomSession = roomSession;
        this.presentation = presentation;
        this.leave = leave;
        this.askToLeave = askToLeave;
        this.watchInstead = watchInstead;
        net = roomSession.net();
    }

    public Optional<Message> current() {
        return switch (roomSession.stage()) {
            case CONNECTING ->
                roomSession.isLocal()
                        ? Optional.empty()
                        : Optional.of(
                                passing("Connecting…", "Asking the room to let you in.", new Choice("Cancel", leave)));
            case LOBBY, MATCH -> roomSession.isHeldUp() && !roomSession.isLocal() ? Optional.of(holdUp()) : clockStop();
            case RESULT ->
                Optional.of(net.isReconnecting() && net.phase() != Netplay.Phase.CLOSED ? holdUp() : result());
            case OVER ->
                Optional.of(net.refusal()
                        .map(this::refused)
                        .orElseGet(() -> Message.asked("The room has closed", "", new Choice("Back", leave))));
        };
    }

    /** Asks whether to leave an online room. Every answer but leaving calls {@code dismiss} first. */
    public Message leaveQuestion(Runnable dismiss, Runnable showRoom) {
        boolean inMatch = roomSession.stage() == RoomSession.Stage.MATCH;
        String title = roomSession.hasGuests() ? "Close the room?" : inMatch ? "Leave the match?" : "Leave the room?";
        String text = roomSession.hasGuests()
                ? "The room runs on this machine, so it ends for everyone if you leave."
                : roomSession.isHost() ? "The room closes, and its invite stops working." : "";
        var choices = new ArrayList<>(List.of(new Choice("Stay", dismiss)));
        if (inMatch && !roomSession.isPaused()) {
            text = ("The match goes on meanwhile. " + text).strip();
            if (roomSession.offersPause()) {
                choices.add(new Choice("Pause", net::pause).after(dismiss));
            }
        }
        if (inMatch) {
            choices.add(new Choice("Show the room", showRoom).after(dismiss));
        } else if (text.isEmpty()) {
            text = "You will need its invite to come back.";
        }
        choices.add(new Choice("Leave", leave));
        return new Message(Kind.ASKED, title, text, choices);
    }

    private Message refused(Refusal refusal) {
        String title = Wording.title(refusal.reason());
        var back = new Choice("Back", leave);
        return watchInstead
                .filter(watch -> refusal.reason() == Refusal.Reason.ROOM_FULL)
                .map(watch -> Message.asked(
                        title, refusal.message() + " You can still watch.", new Choice("Watch", watch), back))
                .orElseGet(() -> Message.asked(title, refusal.message(), back));
    }

    private static Message passing(String title, String text, Choice choice) {
        return new Message(Kind.PASSING, title, text, List.of(choice));
    }

    private Optional<Message> clockStop() {
        List<String> lines = roomSession.clockStop();
        var leaveChoice = new Choice("Leave", askToLeave);
        if (lines.isEmpty()) {
            return Optional.empty();
        } else if (!roomSession.isPaused()) {
            return Optional.of(passing("Loading…", lines.get(0), leaveChoice));
        }
        List<Choice> choices = roomSession.offersPause()
                ? List.of(new Choice("Resume", net::resume), leaveChoice)
                : List.of(leaveChoice);
        return Optional.of(new Message(Kind.SUDDEN, "Paused", String.join("\n", lines), choices));
    }

    private Message holdUp() {
        var choice = new Choice("Leave", askToLeave);
        if (net.isReconnecting()) {
            return passing(
                    "Reconnecting…", "The room has gone silent. Your seat is kept while Evenstep tries again.", choice);
        } else if (net.phase() == Netplay.Phase.CATCHING_UP) {
            return passing("Catching up…", "The match has gone on. You will be in it in a moment.", choice);
        }
        return passing("The match is held up", roomSession.notice(), choice);
    }

    private Message result() {
        Ending ending = net.ending().orElseThrow();
        Optional<String> verdict = presentation
                .result(net.game(), roomSession.matchPlayers())
                .filter(result -> ending.reason() == Ending.Reason.FINISHED);
        var lines = new ArrayList<String>(verdict.isPresent() ? List.of() : List.of(ending.message()));
        Ranking ranking =
                verdict.isPresent() ? presentation.ranking(net.game(), roomSession.matchPlayers()) : Ranking.NONE;
        // After a failure the news would only repeat the ending.
        if (ending.reason().isNormal()) {
            lines.add(roomSession.notice());
        }
        lines.add(outlook());
        String text = lines.stream().filter(line -> !line.isEmpty()).distinct().collect(Collectors.joining("\n"));
        return new Message(Kind.SUDDEN, verdict.orElse(Wording.title(ending.reason())), ranking, text, afterwards());
    }

    /** What stands between this match and the next. */
    private String outlook() {
        if (net.phase() == Netplay.Phase.CLOSED) {
            return net.refusal().map(Refusal::message).orElse("");
        } else if (roomSession.isLocal()) {
            return "";
        } else if (!roomSession.lobby().isFull()) {
            return "There is a free seat.";
        } else if (roomSession.isReady()) {
            return "Waiting for the others to agree…";
        }
        return roomSession.lobby().members().stream()
                .filter(Lobby.Member::ready)
                .findFirst()
                .map(member -> member.name() + " wants to play again.")
                .orElse("The next match starts when everyone is ready.");
    }

    private List<Choice> afterwards() {
        if (net.phase() == Netplay.Phase.CLOSED) {
            return List.of(new Choice("Leave", leave));
        } else if (roomSession.isLocal()) {
            return List.of(new Choice("Play again", roomSession::rematch), new Choice("Leave", leave));
        }
        var choices = new ArrayList<Choice>();
        if (roomSession.lobby().isFull() && !roomSession.isSpectator()) {
            choices.add(new Choice(
                    roomSession.isReady() ? "Not ready" : net.isOwner() ? "Rematch" : "Ready", roomSession::rematch));
        }
        choices.add(new Choice("Lobby", roomSession::showLobby));
        choices.add(new Choice("Leave", roomSession.isLeavingCostly() ? askToLeave : leave));
        return choices;
    }
}
