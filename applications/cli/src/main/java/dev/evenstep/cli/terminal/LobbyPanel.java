package dev.evenstep.cli.terminal;

import dev.evenstep.Lobby;
import dev.evenstep.Rules;
import dev.evenstep.net.Invite;
import dev.evenstep.session.LobbyOwnerActions;
import dev.evenstep.session.Phrase;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.Wording;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lobby: the rules, who is here, the invites and the chat. During a match it can be called up over the game. */
final class LobbyPanel {
    private static final int MIN_CHAT_ROWS = 5;
    private static final int MIN_COLUMNS = 80;

    private final RoomSession<?> roomSession;
    private final LobbyOwnerActions ownerActions;
    private final MemberList members;
    private final ChatPane chat;
    private final String gameKeys;
    private final @Nullable WebLinkPanel web;
    private Lobby.@Nullable Member toKick;

    /** On a terminal that is too narrow for both, whether the web link's QR code is shown in place of the lobby. */
    private boolean showsQrCode = true;

    LobbyPanel(RoomSession<?> roomSession, ChatPane chat, String gameKeys) {
        this.roomSession = roomSession;
        this.chat = chat;
        this.gameKeys = gameKeys;
        ownerActions = new LobbyOwnerActions(roomSession.net(), roomSession.game());
        members = new MemberList(roomSession, ownerActions);
        web = roomSession.reach().webLinks().stream()
                .findFirst()
                .map(WebLinkPanel::new)
                .orElse(null);
    }

    private boolean isInMatch() {
        return roomSession.stage() == RoomSession.Stage.MATCH;
    }

    /** Whether it has asked something, and so needs the next key whatever that is. */
    boolean isAsking() {
        return toKick != null;
    }

    void dropQuestion() {
        toKick = null;
    }

    void key(Key key) {
        if (toKick != null) {
            if (key.is("y")) {
                roomSession.net().kick(toKick.id());
            }
            toKick = key.is("y", "n", "escape", "q") ? null : toKick;
        } else if (key.is("enter") && !isInMatch()) {
            roomSession.toggleReady();
        } else if (key.is("c")) {
            showsQrCode = !showsQrCode;
        } else if (roomSession.net().isOwner() && key.is("k")) {
            toKick = members.selected()
                    .filter(member -> member.id() != roomSession.lobby().owner())
                    .orElse(null);
        } else if (roomSession.net().isOwner() && key.is("a")) {
            ownerActions.nextAccess(!roomSession.isHost());
        } else {
            members.key(key);
            if (roomSession.net().isOwner() && !isInMatch()) {
                rulesKey(key);
            }
        }
    }

    private void rulesKey(Key key) {
        if (key.is("r")) {
            ownerActions.nextRule();
        } else if (key.repeats("+", "=", "-")) {
            ownerActions.addSeats(key.repeats("-") ? -1 : 1);
        } else if (key.repeats("[", "]")) {
            ownerActions.addSeats(key.repeats("[") ? -10 : 10);
        } else if (key.is("b")) {
            ownerActions.toggleBots();
        } else if (key.is("m")) {
            ownerActions.nextMode();
        } else if (key.is("p")) {
            ownerActions.nextLatePolicy();
        } else if (key.is("v")) {
            ownerActions.stepSpectators(1);
        } else if (key.is("s")) {
            roomSession.net().start();
        }
    }

    void draw(Canvas canvas) {
        if (web == null || !web.fits(canvas)) {
            drawLobby(canvas, "");
        } else if (canvas.width >= MIN_COLUMNS + web.width()) {
            var left = new Canvas(canvas.width - web.width(), canvas.height);
            drawLobby(left, "");
            canvas.paste(0, 0, left);
            web.drawAtTheRight(canvas);
        } else if (showsQrCode && !chat.isTyping() && toKick == null) {
            String room = roomSession.game().name() + ", room "
                    + roomSession.invites().get(0).code();
            web.drawAlone(
                    canvas,
                    List.of(room, Wording.attendance(roomSession.lobby()), prompt(), roomSession.notice()),
                    readyKey() + "C the whole lobby  Q leave");
        } else {
            drawLobby(canvas, "C QR code  ");
        }
    }

    private String readyKey() {
        return roomSession.isSpectator() || isInMatch()
                ? ""
                : roomSession.isReady() ? "Enter not ready  " : "Enter ready  ";
    }

    private void drawLobby(Canvas canvas, String qrKey) {
        int end = canvas.text(2, 0, roomSession.game().name(), Palette.TITLE);
        canvas.text(end + 2, 0, Wording.rules(roomSession.lobby().rules()), Palette.PLAIN);
        drawCode(canvas);
        List<String> keys = keys(qrKey);
        int bottom = canvas.height - keys.size();
        int y = members.draw(canvas, 2);
        Rules.Spectators spectators = roomSession.lobby().rules().spectators();
        canvas.text(
                2,
                y++,
                spectators.equals(Rules.Spectators.DEFAULT) ? "" : "Spectators " + Wording.spectators(spectators),
                Palette.DIM);
        y = drawInvites(canvas, drawReach(canvas, y), bottom - MIN_CHAT_ROWS - 1);
        String notice = roomSession.notice();
        canvas.text(2, y++, notice.isEmpty() ? prompt() : notice, notice.isEmpty() ? Palette.TITLE : Palette.WARNING);
        if (y + MIN_CHAT_ROWS + 2 <= bottom && !roomSession.ownSeats().isEmpty()) {
            canvas.text(2, y, gameKeys, Palette.DIM);
            y += 2;
        }
        chat.draw(canvas, y, bottom);
        for (String line : keys) {
            canvas.text(2, bottom++, line, Palette.DIM);
        }
        if (toKick != null) {
            canvas.box(List.of("Remove " + toKick.name() + "?", "Y remove   N keep"));
        }
    }

    private void drawCode(Canvas canvas) {
        roomSession.invites().stream().findFirst().ifPresent(invite -> {
            int x = canvas.text(2, 1, "Room ", Palette.PLAIN);
            x = canvas.text(x, 1, " " + invite.code() + " ", Palette.OWN.inverse());
            canvas.text(
                    x + 2, 1, Wording.accessMeaning(roomSession.lobby().access(), roomSession.reach()), Palette.DIM);
        });
    }

    /** Returns the row after it. */
    private int drawReach(Canvas canvas, int top) {
        int y = top;
        if (web != null) {
            int x = canvas.text(2, y, "In a browser:  ", Palette.PLAIN);
            y = x + web.link().length() <= canvas.width
                    ? canvas.copyableText(x, y, web.link(), Palette.CALM)
                    : canvas.copyableText(2, y + 1, web.link(), Palette.CALM);
            y = canvas.paragraph(2, y, Phrase.WEB_WARNING.text(), Palette.WARNING);
        }
        for (String text : roomSession.reach().lines()) {
            y = canvas.paragraph(2, y, text, Palette.WARNING);
        }
        return y;
    }

    /** Draws the first, and as many more as end above row {@code limit}. Returns the row after them. */
    private int drawInvites(Canvas canvas, int top, int limit) {
        List<Invite> invites = roomSession.invites();
        if (invites.isEmpty()) {
            return top;
        }
        String how =
                roomSession.lobby().isFull() ? "watches with:  evenstep join --spectate" : "joins with:  evenstep join";
        canvas.text(2, top, "A friend " + how + " INVITE", Palette.PLAIN);
        int y = top + 1;
        for (int i = 0; i < invites.size() && (i == 0 || y < limit); i++) {
            y = canvas.copyableText(4, y, invites.get(i).toString(), Palette.CALM);
        }
        return y < limit ? y + 1 : y;
    }

    private String prompt() {
        if (isInMatch()) {
            return "The match goes on. Tab goes back to it.";
        } else if (roomSession.net().isOwner() && ownerActions.canStartShort()) {
            return "All are ready. Wait for more, or press S to start with free seats.";
        } else if (!roomSession.isSpectator() && !roomSession.isReady()) {
            return (roomSession.hasLostReadyMark() ? "The room has changed since you were ready. " : "")
                    + "Press Enter when you are ready.";
        }
        return "The match starts when every seat is taken and ready.";
    }

    private List<String> keys(String qrKey) {
        var lines = new ArrayList<String>();
        if (roomSession.net().isOwner()) {
            lines.add("↑↓ select  ←→ move seat  W watch or play  K kick  A access");
            if (!isInMatch()) {
                lines.add(
                        roomSession.lobby().rules().mode().hasViews()
                                ? "R rule  +/- seats  [/] ten seats  B bots  M mode  V spectators  S start"
                                : "R rule  +/- seats  M mode  P late policy  V spectators  S start");
            }
        }
        String first = isInMatch() ? "Tab game  +/- input delay  0 automatic delay  " : readyKey();
        lines.add(chat.isTyping() ? ChatPane.TYPING_KEYS : first + qrKey + "T chat  Q leave");
        return lines;
    }
}
