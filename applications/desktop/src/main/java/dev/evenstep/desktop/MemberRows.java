package dev.evenstep.desktop;

import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.Lobby;
import dev.evenstep.Lobby.Member;
import dev.evenstep.desktop.draw.Canvas;
import dev.evenstep.desktop.draw.Palette;
import dev.evenstep.desktop.ui.Control;
import dev.evenstep.desktop.ui.Message;
import dev.evenstep.desktop.ui.Message.Choice;
import dev.evenstep.desktop.ui.Widgets;
import dev.evenstep.session.LobbyOwnerActions;
import dev.evenstep.session.RoomSession;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A lobby's seats and spectators, with their ping and ready marks. The owner presses one to move or remove its member. */
final class MemberRows {
    private static final int NO_SEAT = -1;

    private final Widgets ui;
    private final RoomSession<?> roomSession;
    private final LobbyOwnerActions ownerActions;
    private @Nullable Row asked;

    /** A member on a seat, or watching. */
    private record Row(int seat, int member) {}

    MemberRows(Widgets ui, RoomSession<?> roomSession, LobbyOwnerActions ownerActions) {
        this.ui = ui;
        this.roomSession = roomSession;
        this.ownerActions = ownerActions;
    }

    /** Leaves out pings and ready marks, which change without new rows. */
    Object shape() {
        return List.of(
                rows(),
                roomSession.lobby().players(),
                roomSession.lobby().owner(),
                roomSession.lobby().rules().views().bots());
    }

    private List<Row> rows() {
        return roomSession.lobby().members().stream()
                .flatMap(member -> (member.isSpectator() ? Stream.of(NO_SEAT) : member.seats().stream())
                        .map(seat -> new Row(seat, member.id())))
                .sorted(Comparator.comparingInt(row -> row.seat() == NO_SEAT ? Integer.MAX_VALUE : row.seat()))
                .toList();
    }

    Table build() {
        Table table = Widgets.column();
        table.defaults().height(44).spaceBottom(6);
        List<Row> rows = rows();
        Lobby lobby = roomSession.lobby();
        int seats = lobby.rules().memberSeats();
        int next = 0;
        for (Row row : rows.stream().filter(row -> row.seat() != NO_SEAT).toList()) {
            addFree(table, next, row.seat());
            table.add(row(row)).row();
            next = row.seat() + 1;
        }
        addFree(table, next, seats);
        int bots = lobby.rules().views().bots();
        if (bots > 0) {
            addRun(table, seats, seats + bots, bots == 1 ? "A bot" : bots + " bots");
        }
        rows.stream()
                .filter(row -> row.seat() == NO_SEAT)
                .forEach(row -> table.add(row(row)).row());
        return table;
    }

    /** A few free seats get a row each, and many share one. */
    private void addFree(Table table, int from, int to) {
        if (to - from > 4) {
            addRun(table, from, to, (to - from) + " free seats");
        } else {
            IntStream.range(from, to).forEach(seat -> addRun(table, seat, seat + 1, "Free seat"));
        }
    }

    private void addRun(Table table, int from, int to, String text) {
        var row = new Table().background(ui.box(Palette.WELL, 10, 0)).pad(0, 18, 0, 18);
        row.add(ui.label(to - from == 1 ? Integer.toString(to) : "", Widgets.BODY, Palette.DIM))
                .minWidth(44)
                .padRight(8);
        row.add(ui.label(text, Widgets.BODY, Palette.DIM)).growX();
        table.add(row).row();
    }

    private Control row(Row row) {
        boolean seated = row.seat() != NO_SEAT;
        String name = seated ? roomSession.lobby().players().get(row.seat()) : about(row, Member::name);
        var control = new Control(ui, row.toString(), () -> asked = row).fill(Palette.PANEL);
        control.add(ui.label(
                        seated ? Integer.toString(row.seat() + 1) : "",
                        Widgets.BODY,
                        Palette.seat(Math.max(0, row.seat()))))
                .width(44)
                .padRight(8);
        control.add(ui.line(() -> name, Widgets.BODY, Palette.TEXT)).growX().minWidth(0);
        control.add(ui.label(about(row, member -> role(member, row)), Widgets.SMALL, Palette.ACCENT))
                .pad(0, 10, 0, 20);
        control.add(ui.label(() -> about(row, member -> member.pingMillis() + " ms"), Widgets.SMALL, Palette.DIM))
                .width(66);
        control.add(ui.picture((canvas, area) -> drawMark(canvas, area, row))).size(26, 20);
        control.add(ui.label(() -> about(row, this::state), Widgets.SMALL, Palette.TEXT))
                .width(76);
        if (roomSession.net().isOwner()) {
            control.add(ui.label("•••", Widgets.SMALL, Palette.DIM)).padLeft(10);
        }
        return control;
    }

    private String about(Row row, Function<Member, String> words) {
        return roomSession.lobby().member(row.member()).map(words).orElse("");
    }

    private String role(Member member, Row row) {
        if (member.seats().indexOf(row.seat()) > 0) {
            return "";
        }
        boolean me =
                roomSession.net().me().filter(own -> own.id() == member.id()).isPresent();
        return member.id() != roomSession.lobby().owner() ? (me ? "you" : "") : me ? "you, owner" : "owner";
    }

    private String state(Member member) {
        if (!member.online()) {
            return "offline";
        } else if (member.isSpectator()) {
            return "watching";
        }
        return roomSession.stage() == RoomSession.Stage.MATCH ? "playing" : member.ready() ? "ready" : "not ready";
    }

    private void drawMark(Canvas canvas, Rectangle area, Row row) {
        float x = area.x + 9;
        float y = area.y + area.height / 2;
        switch (about(row, this::state)) {
            case "ready", "playing" -> {
                canvas.circle(x, y, 9, Palette.GREEN);
                canvas.line(x - 4, y, x - 1, y - 3, 2, Palette.WELL);
                canvas.line(x - 1, y - 3, x + 4, y + 3, 2, Palette.WELL);
            }
            case "offline" -> canvas.circle(x, y, 9, Palette.RED);
            case "not ready" -> canvas.ring(x, y, 9, 2, Palette.DIM);
            default -> {}
        }
    }

    Optional<Message> question() {
        if (!roomSession.net().isOwner() || !rows().contains(asked)) {
            dropQuestion();
        }
        return Optional.ofNullable(asked)
                .flatMap(row -> roomSession.lobby().member(row.member()).map(member -> question(row, member)));
    }

    private Message question(Row row, Member member) {
        var choices = new ArrayList<>(List.of(new Choice("Cancel", this::dropQuestion)));
        int seats = roomSession.lobby().rules().memberSeats();
        if (row.seat() != NO_SEAT && seats > 1) {
            choices.add(choice("Next seat", () -> ownerActions.swap(row.seat(), (row.seat() + 1) % seats)));
        }
        if (!member.isSpectator() || !roomSession.lobby().isFull()) {
            choices.add(choice(
                    member.isSpectator() ? "Give a seat" : "Send to watch", () -> ownerActions.toggleWatching(member)));
        }
        if (member.id() != roomSession.lobby().owner()) {
            choices.add(choice("Kick", () -> roomSession.net().kick(member.id())));
        }
        return new Message(
                Message.Kind.ASKED,
                member.name(),
                row.seat() == NO_SEAT ? "Watching" : "Seat " + (row.seat() + 1),
                choices);
    }

    private Choice choice(String label, Runnable action) {
        return new Choice(label, () -> {
            dropQuestion();
            action.run();
        });
    }

    void dropQuestion() {
        asked = null;
    }
}
