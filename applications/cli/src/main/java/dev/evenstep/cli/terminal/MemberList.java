package dev.evenstep.cli.terminal;

import dev.evenstep.Lobby;
import dev.evenstep.session.LobbyOwnerActions;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.Wording;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jline.utils.AttributedStyle;

/** The seats and the spectators, and the owner's keys that pick one and move it. */
final class MemberList {
    private static final int SEATS_IN_A_COLUMN = 8;
    private static final int SEATS_ON_A_PAGE = 2 * SEATS_IN_A_COLUMN;
    private static final int FULL_COLUMNS = 56;

    private final RoomSession<?> roomSession;
    private final LobbyOwnerActions ownerActions;
    /** A seat, or past the seats a spectator. */
    private int cursor;

    MemberList(RoomSession<?> roomSession, LobbyOwnerActions ownerActions) {
        this.roomSession = roomSession;
        this.ownerActions = ownerActions;
    }

    /** The room's own bots are counted in one line, and cannot be selected. */
    private int seats() {
        return roomSession.lobby().rules().memberSeats();
    }

    private List<Lobby.Member> spectators() {
        return roomSession.lobby().members().stream()
                .filter(Lobby.Member::isSpectator)
                .toList();
    }

    private int cursor() {
        return Math.min(cursor, seats() + spectators().size() - 1);
    }

    Optional<Lobby.Member> selected() {
        return cursor() < seats()
                ? roomSession.lobby().holderOf(cursor())
                : Optional.of(spectators().get(cursor() - seats()));
    }

    /** Anyone may move through a list that has several pages. */
    void key(Key key) {
        if (key.repeats("up", "down")) {
            cursor = Math.floorMod(
                    cursor() + (key.repeats("up") ? -1 : 1),
                    seats() + spectators().size());
        } else if (!roomSession.net().isOwner()) {
            return;
        } else if (key.is("left", "right") && cursor() < seats() && selected().isPresent()) {
            int from = cursor();
            cursor = Math.floorMod(from + (key.is("left") ? -1 : 1), seats());
            ownerActions.swap(from, cursor);
        } else if (key.is("w")) {
            selected().ifPresent(ownerActions::toggleWatching);
        }
    }

    /** Returns the row after the list. */
    int draw(Canvas canvas, int top) {
        boolean split = seats() > SEATS_IN_A_COLUMN;
        int rows = split ? Math.min((seats() + 1) / 2, SEATS_IN_A_COLUMN) : seats();
        int first = Math.max(0, Math.min(cursor(), seats() - 1)) / SEATS_ON_A_PAGE * SEATS_ON_A_PAGE;
        int end = Math.min(seats(), first + SEATS_ON_A_PAGE);
        int columns = Math.min(FULL_COLUMNS, (canvas.width - 2) / (split ? 2 : 1));
        for (int seat = first; seat < end; seat++) {
            drawSeat(canvas, 1 + (seat - first) / rows * columns, top + (seat - first) % rows, columns, seat);
        }
        if (seats() > SEATS_ON_A_PAGE || roomSession.lobby().rules().views().bots() > 0) {
            String page = seats() > SEATS_ON_A_PAGE ? " · ↑↓ for more" : "";
            canvas.text(2, top + rows++, Wording.attendance(roomSession.lobby()) + page, Palette.DIM);
        }
        if (spectators().isEmpty()) {
            return top + rows;
        }
        drawSpectators(canvas, top + rows);
        return top + rows + 1;
    }

    private void drawSeat(Canvas canvas, int x, int y, int columns, int seat) {
        // The hundredth seat's number takes the mark's column.
        int numberAt = seat < 99 ? x + 1 : x;
        canvas.text(numberAt - 1, y, mark(seat), Palette.OWN);
        canvas.text(numberAt, y, String.format(Locale.ROOT, "%2d", seat + 1), Palette.DIM);
        Lobby.Member member = roomSession.lobby().holderOf(seat).orElse(null);
        if (member == null) {
            canvas.text(x + 4, y, "free", Palette.DIM);
            return;
        }
        boolean mine = isMe(member);
        String role =
                (mine ? roomSession.ownSeats().contains(seat) : member.seats().get(0) == seat) ? role(member) : "";
        int stateAt = x + columns - 18;
        String name = Canvas.fit(roomSession.lobby().players().get(seat), stateAt - x - 5 - role.length());
        canvas.text(canvas.text(x + 4, y, name, style(seat)), y, role, Palette.DIM);
        if (!member.online()) {
            canvas.text(stateAt, y, "offline", Palette.BAD);
            return;
        } else if (roomSession.stage() != RoomSession.Stage.MATCH) {
            canvas.text(
                    stateAt,
                    y,
                    member.ready() ? "ready" : "not ready",
                    member.ready() ? Palette.GOOD : Palette.WARNING);
        }
        canvas.text(stateAt + 9, y, String.format(Locale.ROOT, "%4d ms", member.pingMillis()), Palette.DIM);
    }

    private void drawSpectators(Canvas canvas, int y) {
        List<Lobby.Member> spectators = spectators();
        int x = canvas.text(2, y, "Watching (" + spectators.size() + "):", Palette.DIM);
        // The row starts just before the selected one, so that any number of them can be reached.
        for (int i = Math.max(0, cursor() - seats() - 1); i < spectators.size(); i++) {
            x = canvas.text(x + 1, y, mark(seats() + i), Palette.OWN);
            x = canvas.text(x, y, spectators.get(i).name(), style(seats() + i));
            x = canvas.text(x, y, role(spectators.get(i)), Palette.DIM);
        }
    }

    private boolean isMe(Lobby.Member member) {
        return roomSession.net().me().equals(Optional.of(member));
    }

    private String role(Lobby.Member member) {
        return isMe(member) ? " (you)" : member.id() == roomSession.lobby().owner() ? " (owner)" : "";
    }

    private boolean isSelected(int entry) {
        return (roomSession.net().isOwner() || seats() > SEATS_ON_A_PAGE) && entry == cursor();
    }

    private String mark(int entry) {
        return isSelected(entry) ? "›" : " ";
    }

    private AttributedStyle style(int entry) {
        return isSelected(entry) ? Palette.OWN : Palette.PLAIN;
    }
}
