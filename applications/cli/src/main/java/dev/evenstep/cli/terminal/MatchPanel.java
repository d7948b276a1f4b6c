package dev.evenstep.cli.terminal;

import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A match and its result: the game, the status line, and the messages over them. */
final class MatchPanel<G extends Game> {
    private static final int CHAT_ROWS = 6;
    private static final int MAX_RANKING_ROWS = 20;
    // The frame, the result, the keys, and the blank lines between them.
    private static final int ROWS_AROUND_RANKING = 12;

    private final RoomSession<G> roomSession;
    private final Netplay<G> net;
    private final Frontend<G> frontend;
    private final ChatPane chat;

    MatchPanel(RoomSession<G> roomSession, Frontend<G> frontend, ChatPane chat) {
        this.roomSession = roomSession;
        this.frontend = frontend;
        this.chat = chat;
        net = roomSession.net();
    }

    private boolean isOver() {
        return roomSession.stage() == RoomSession.Stage.RESULT;
    }

    boolean isWatching() {
        return roomSession.matchPlayers().own().isEmpty() || frontend.isOut(net.game(), roomSession.matchPlayers());
    }

    void draw(Canvas canvas) {
        frontend.draw(canvas, canvas.height - 1, net.game(), roomSession.matchPlayers(), net.tick());
        if (chat.isTyping()
                || ((isOver() || roomSession.isPaused())
                        && !roomSession.chat().lines().isEmpty())) {
            chat.draw(canvas, canvas.height - 1 - CHAT_ROWS, canvas.height - 1);
        }
        drawStatus(canvas);
    }

    private void drawStatus(Canvas canvas) {
        int end = roomSession.isLocal()
                ? 0
                : StatusLine.draw(
                        canvas,
                        1,
                        canvas.height - 1,
                        net.stats(),
                        net.setup().rules().mode());
        if (chat.isTyping()) {
            StatusLine.hint(canvas, end, ChatPane.TYPING_KEYS);
        } else if (!roomSession.notice().isEmpty()) {
            StatusLine.notice(canvas, end, roomSession.notice());
        } else if (isOver() || roomSession.isPaused()) {
            return;
        } else if (isWatching()) {
            StatusLine.hint(
                    canvas,
                    end,
                    roomSession.isLocal() ? "Watching  Q menu" : "Watching  T chat  Tab room  Q leave",
                    "Q leave");
        } else {
            String more = roomSession.isLocal()
                    ? "  Esc pause"
                    : roomSession.offersPause() ? "  P pause  Tab room" : "  Tab room";
            String full = String.join("  │  ", frontend.help());
            StatusLine.hint(canvas, end, full + more, frontend.hint() + more, frontend.hint(), more);
        }
    }

    /** What goes in a box over the game; often nothing. */
    List<String> message(int screenRows) {
        var lines = new ArrayList<String>();
        if (isOver()) {
            lines.addAll(outcome());
            lines.add("");
            List<String> ranking = frontend.ranking(
                    net.game(),
                    roomSession.matchPlayers(),
                    Math.max(2, Math.min(screenRows - ROWS_AROUND_RANKING, MAX_RANKING_ROWS)));
            if (!ranking.isEmpty()) {
                lines.addAll(ranking);
                lines.add("");
            }
            lines.addAll(afterwards());
        } else if (!roomSession.clockStop().isEmpty()) {
            lines.addAll(roomSession.clockStop());
            if (roomSession.isPaused()) {
                lines.add("");
                lines.add((roomSession.offersPause() ? "P resume   " : "") + "T chat   Tab room   Q leave");
            }
        } else if (net.phase() == Netplay.Phase.COUNTDOWN) {
            lines.add(Long.toString(Math.max(1, (net.countdown().toMillis() + 999) / 1000)));
            if (!roomSession.matchPlayers().own().isEmpty()) {
                lines.addAll(frontend.help());
                lines.addAll(frontend.ruleHelp(net.setup().rules().variant()));
            }
        }
        return lines;
    }

    /** How the latest match ended. */
    List<String> outcome() {
        Ending ending = net.ending().orElseThrow();
        return frontend.result(net.game(), roomSession.matchPlayers())
                .filter(result -> ending.reason() == Ending.Reason.FINISHED)
                .map(List::of)
                .orElseGet(() -> List.of(Wording.title(ending.reason()), ending.message()));
    }

    private List<String> afterwards() {
        String keys = "T chat   L lobby   Q leave";
        if (net.phase() == Netplay.Phase.CLOSED) {
            String why = net.refusal().map(Refusal::message).orElse("");
            return why.equals(net.ending().orElseThrow().message()) ? List.of("Q leave") : List.of(why, "Q leave");
        } else if (roomSession.isLocal()) {
            return List.of("R play again   Q menu");
        } else if (roomSession.isSpectator()) {
            return List.of(keys);
        } else if (!roomSession.lobby().isFull()) {
            return List.of("There is a free seat.", keys);
        } else if (roomSession.isReady()) {
            return List.of("Waiting for the others to agree…", "R cancel   " + keys);
        }
        Stream<String> keen = roomSession.lobby().members().stream()
                .filter(Lobby.Member::ready)
                .limit(1)
                .map(member -> member.name() + " wants a rematch.");
        return Stream.concat(keen, Stream.of("R rematch   " + keys)).toList();
    }
}
