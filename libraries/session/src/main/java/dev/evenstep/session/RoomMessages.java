package dev.evenstep.session;

import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import dev.evenstep.session.Message.Choice;
import dev.evenstep.session.Message.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a room has to say over the game: that it is held up, how a match ended, or why the room is gone. */
final class RoomMessages<G extends Game> {
    private final RoomSession<G> roomSession;
    private final Netplay<G> net;
    private final MatchResults<G> results;
    private final Runnable leave;
    private final Runnable askToLeave;
    private final Optional<Runnable> watchInstead;

    /** {@code watchInstead} is empty for someone who came to watch. */
    RoomMessages(
            RoomSession<G> roomSession,
            MatchResults<G> results,
            Runnable leave,
            Runnable askToLeave,
            Optional<Runnable> watchInstead) {
        this.roomSession = roomSession;
        this.results = results;
        this.leave = leave;
        this.askToLeave = askToLeave;
        this.watchInstead = watchInstead;
        net = roomSession.net();
    }

    Optional<Message> current() {
        return switch (roomSession.stage()) {
            case CONNECTING ->
                roomSession.isLocal()
                        ? Optional.empty()
                        : Optional.of(Message.passing(
                                Phrase.CONNECTING.text(),
                                Phrase.CONNECTING_TEXT.text(),
                                new Choice(Phrase.CANCEL.text(), leave)));
            case LOBBY, MATCH -> roomSession.isHeldUp() && !roomSession.isLocal() ? Optional.of(holdUp()) : clockStop();
            case RESULT ->
                Optional.of(net.isReconnecting() && net.phase() != Netplay.Phase.CLOSED ? holdUp() : result());
            case OVER ->
                Optional.of(net.refusal()
                        .map(this::refused)
                        .orElseGet(() ->
                                Message.asked(Phrase.ROOM_CLOSED.text(), "", new Choice(Phrase.BACK.text(), leave))));
        };
    }

    /** Asks whether to leave an online room. Every answer but leaving calls {@code dismiss} first. */
    Message leaveQuestion(Runnable dismiss, Runnable showRoom) {
        boolean inMatch = roomSession.stage() == RoomSession.Stage.MATCH;
        String title = roomSession.hasGuests()
                ? Phrase.ASK_CLOSE_ROOM.text()
                : inMatch ? Phrase.ASK_LEAVE_MATCH.text() : Phrase.ASK_LEAVE_ROOM.text();
        String text = roomSession.hasGuests()
                ? Phrase.LEAVING_ENDS_ROOM.text()
                : roomSession.isHost() ? Phrase.LEAVING_CLOSES_ROOM.text() : "";
        var choices = new ArrayList<>(List.of(new Choice(Phrase.STAY.text(), dismiss)));
        if (inMatch && !roomSession.isPaused()) {
            text = (Phrase.MATCH_GOES_ON.text() + " " + text).strip();
            if (roomSession.offersPause()) {
                choices.add(new Choice(Phrase.PAUSE.text(), net::pause).after(dismiss));
            }
        }
        if (inMatch) {
            choices.add(new Choice(Phrase.SHOW_ROOM.text(), showRoom).after(dismiss));
        } else if (text.isEmpty()) {
            text = Phrase.LEAVING_NEEDS_INVITE.text();
        }
        choices.add(new Choice(Phrase.LEAVE.text(), leave));
        return new Message(Kind.ASKED, title, text, choices);
    }

    private Message refused(Refusal refusal) {
        String title = Wording.title(refusal.reason());
        String detail = Wording.detail(refusal.message());
        var back = new Choice(Phrase.BACK.text(), leave);
        return watchInstead
                .filter(watch -> refusal.reason() == Refusal.Reason.ROOM_FULL)
                .map(watch -> Message.asked(
                        title,
                        (detail + " " + Phrase.CAN_STILL_WATCH.text()).strip(),
                        new Choice(Phrase.WATCH.text(), watch),
                        back))
                .orElseGet(() -> Message.asked(title, detail, back));
    }

    private Optional<Message> clockStop() {
        List<String> lines = roomSession.clockStop();
        var leaveChoice = new Choice(Phrase.LEAVE.text(), askToLeave);
        if (lines.isEmpty()) {
            return Optional.empty();
        } else if (!roomSession.isPaused()) {
            return Optional.of(Message.passing(Phrase.LOADING.text(), lines.get(0), leaveChoice));
        }
        List<Choice> choices = roomSession.offersPause() || roomSession.isLocal()
                ? List.of(new Choice(Phrase.RESUME.text(), net::resume), leaveChoice)
                : List.of(leaveChoice);
        return Optional.of(new Message(Kind.SUDDEN, Phrase.PAUSED.text(), String.join("\n", lines), choices));
    }

    private Message holdUp() {
        var choice = new Choice(Phrase.LEAVE.text(), askToLeave);
        if (net.isReconnecting()) {
            return Message.passing(Phrase.RECONNECTING.text(), Phrase.RECONNECTING_TEXT.text(), choice);
        } else if (net.phase() == Netplay.Phase.CATCHING_UP) {
            return Message.passing(Phrase.CATCHING_UP.text(), Phrase.CATCHING_UP_TEXT.text(), choice);
        }
        return Message.passing(Phrase.HELD_UP.text(), roomSession.notice(), choice);
    }

    private Message result() {
        Ending ending = net.ending().orElseThrow();
        Optional<String> verdict = results.result(net.game(), roomSession.matchPlayers())
                .filter(result ->
                        ending.reason() == Ending.Reason.FINISHED || ending.reason() == Ending.Reason.TICK_LIMIT);
        var lines = new ArrayList<String>(verdict.isPresent() ? List.of() : List.of(Wording.detail(ending.message())));
        Ranking ranking = verdict.isPresent() ? results.ranking(net.game(), roomSession.matchPlayers()) : Ranking.NONE;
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
            return net.refusal()
                    .map(refusal -> Wording.detail(refusal.message()))
                    .orElse("");
        } else if (roomSession.isLocal()) {
            return "";
        } else if (!roomSession.lobby().isFull()) {
            return Phrase.REMATCH_HAS_FREE_SEAT.text();
        } else if (roomSession.isReady()) {
            return Phrase.REMATCH_WAITING.text();
        }
        return roomSession.lobby().members().stream()
                .filter(Lobby.Member::ready)
                .findFirst()
                .map(member -> Phrase.REMATCH_WANTED.text(member.name()))
                .orElse(Phrase.REMATCH_NEEDS_ALL.text());
    }

    private List<Choice> afterwards() {
        if (net.phase() == Netplay.Phase.CLOSED) {
            return List.of(new Choice(Phrase.LEAVE.text(), leave));
        } else if (roomSession.isLocal()) {
            return List.of(
                    new Choice(Phrase.PLAY_AGAIN.text(), roomSession::rematch), new Choice(Phrase.LEAVE.text(), leave));
        }
        var choices = new ArrayList<Choice>();
        if (roomSession.lobby().isFull() && !roomSession.isSpectator()) {
            choices.add(new Choice(
                    roomSession.isReady()
                            ? Phrase.NOT_READY.text()
                            : net.isOwner() ? Phrase.REMATCH.text() : Phrase.READY.text(),
                    roomSession::rematch));
        }
        choices.add(new Choice(Phrase.LOBBY.text(), roomSession::showLobby));
        choices.add(new Choice(Phrase.LEAVE.text(), roomSession.isLeavingCostly() ? askToLeave : leave));
        return choices;
    }
}
