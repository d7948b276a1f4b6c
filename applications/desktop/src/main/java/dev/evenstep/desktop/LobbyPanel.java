package dev.evenstep.desktop;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.desktop.draw.Palette;
import dev.evenstep.desktop.ui.Chooser;
import dev.evenstep.desktop.ui.Control;
import dev.evenstep.desktop.ui.Message;
import dev.evenstep.desktop.ui.TextEntry;
import dev.evenstep.desktop.ui.Widgets;
import dev.evenstep.net.Invite;
import dev.evenstep.session.Chat;
import dev.evenstep.session.LobbyOwnerActions;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.Wording;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lobby: the invite, who is here, the rules and the chat. During a match it can be called up in place of the game. */
final class LobbyPanel {
    private static final int CHAT_LINES = 8;

    private final Page page;
    private final Widgets ui;
    private final RoomSession<?> roomSession;
    private final LobbyOwnerActions ownerActions;
    private final MemberRows members;
    private List<Invite> invites = List.of();
    private int address;

    LobbyPanel(Page page, RoomSession<?> roomSession) {
        this.page = page;
        this.roomSession = roomSession;
        ui = page.ui;
        ownerActions = new LobbyOwnerActions(roomSession.net(), roomSession.game());
        members = new MemberRows(ui, roomSession, ownerActions);
    }

    Object shape() {
        return List.of(
                members.shape(), roomSession.net().isOwner(), isInMatch(), roomSession.invites(), roomSession.reach());
    }

    Optional<Message> question() {
        return members.question();
    }

    void dropQuestion() {
        members.dropQuestion();
    }

    private boolean isInMatch() {
        return roomSession.stage() == RoomSession.Stage.MATCH;
    }

    private Rules rules() {
        return roomSession.lobby().rules();
    }

    void build(Table root) {
        var left = new Table();
        left.defaults().growX().minWidth(0);
        for (String line : roomSession.reach().lines()) {
            left.add(ui.paragraph(() -> line, Widgets.SMALL, Palette.YELLOW))
                    .pad(0, 4, 8, 0)
                    .row();
        }
        left.add(ui.line(() -> Wording.attendance(roomSession.lobby()), Widgets.SMALL, Palette.DIM))
                .pad(0, 4, 8, 0)
                .row();
        left.add(page.list(members.build())).growY().row();
        Label prompt = ui.paragraph(this::prompt, Widgets.BODY, Color.WHITE);
        prompt.addAction(Actions.forever(
                Actions.run(() -> prompt.setColor(roomSession.notice().isEmpty() ? Palette.DIM : Palette.YELLOW))));
        left.add(prompt).pad(10, 4, 0, 0);
        var body = new Table();
        body.add(left).width(690).growY().padRight(24);
        body.add(rulesAndChat()).grow().minWidth(0);
        Page.frame(
                root,
                invite(),
                body,
                ui.button(isInMatch() ? "Back to the game" : "Leave", page::back)
                        .preferIf(isInMatch()),
                actions());
    }

    private Table invite() {
        // A public invite that has just come is the one to show.
        List<Invite> before = invites;
        invites = roomSession.invites();
        address = invites.equals(before) ? address : 0;
        var about = new Table();
        about.defaults().growX().minWidth(0);
        about.add(ui.line(
                        () -> roomSession.game().name() + "  ·  "
                                + Wording.access(roomSession.lobby().access(), roomSession.reach()),
                        Widgets.BODY,
                        Palette.TEXT))
                .row();
        about.add(ui.line(() -> invites.get(address).toString(), Widgets.SMALL, Palette.DIM));
        Table card = ui.panel().pad(0, 20, 0, 15);
        card.add(ui.label(invites.get(0).code().toString(), Widgets.HEADING, Palette.ACCENT))
                .padRight(24);
        card.add(about).growX().minWidth(0);
        card.defaults().height(Widgets.ROW).padLeft(12);
        if (invites.size() > 1) {
            card.add(ui.button("Other address", () -> address = (address + 1) % invites.size()));
        }
        card.add(ui.button("Copy invite", () -> {
            Gdx.app.getClipboard().setContents(invites.get(address).toString());
            roomSession.announce("The invite is copied. Send it to a friend.");
        }));
        return card;
    }

    private Table rulesAndChat() {
        Table column = Widgets.column();
        column.defaults().height(40).spaceBottom(6);
        BooleanSupplier mayRule = () -> roomSession.net().isOwner() && !isInMatch();
        Stream.of(
                        new Chooser(ui, "Rule", () -> rules().variant(), ownerActions::stepRule).enabledIf(mayRule),
                        new Chooser(ui, "Seats", () -> Integer.toString(rules().seats()), ownerActions::addSeats)
                                .enabledIf(mayRule),
                        new Chooser(ui, "Bots", () -> Integer.toString(ownerActions.bots()), this::addBots)
                                .enabledIf(mayRule),
                        new Chooser(ui, "Mode", () -> Text.slug(rules().mode()), ownerActions::stepMode)
                                .enabledIf(mayRule),
                        new Chooser(
                                        ui,
                                        "Late input",
                                        () -> rules().late() == Late.WAIT ? "is waited for" : "is filled in",
                                        steps -> ownerActions.nextLatePolicy())
                                .enabledIf(() -> mayRule.getAsBoolean()
                                        && !rules().mode().hasViews()),
                        new Chooser(
                                        ui,
                                        "Spectators",
                                        () -> Wording.spectators(rules().spectators()),
                                        ownerActions::stepSpectators)
                                .enabledIf(mayRule),
                        new Chooser(
                                        ui,
                                        "Access",
                                        () -> Text.slug(roomSession.lobby().access()),
                                        steps -> ownerActions.stepAccess(!roomSession.isHost(), steps))
                                .enabledIf(roomSession.net()::isOwner))
                .forEach(row -> column.add(row).row());
        Label said = ui.paragraph(this::chat, Widgets.SMALL, Palette.TEXT);
        said.setAlignment(Align.bottomLeft);
        Table log = ui.panel().pad(10, 18, 10, 18).bottom().clip();
        Label empty = ui.label(() -> chat().isEmpty() ? "No chat messages yet." : "", Widgets.SMALL, Palette.DIM);
        log.stack(empty, said).growX();
        column.add(log).height(134).padTop(8).row();
        column.add(new TextEntry(
                ui,
                "Chat",
                "Type, then press Enter",
                roomSession.chat().draft(),
                () -> roomSession.chat().send(roomSession.net())));
        return column;
    }

    private void addBots(int more) {
        if (!ownerActions.addBots(more)) {
            roomSession.announce(
                    "In this mode, bots are chosen before the room opens. Authoritative mode takes them at any time.");
        }
    }

    private String chat() {
        List<Chat.Line> lines = roomSession.chat().lines();
        return lines.stream()
                .skip(Math.max(0, lines.size() - CHAT_LINES))
                .map(line -> line.name() + ": " + line.text())
                .collect(Collectors.joining("\n"));
    }

    private Control[] actions() {
        if (isInMatch()) {
            return new Control[0];
        }
        Control ready = ui.mainButton(() -> roomSession.isReady() ? "Not ready" : "Ready", roomSession::toggleReady)
                .enabledIf(() -> !roomSession.isSpectator());
        return roomSession.net().isOwner()
                ? new Control[] {
                    ui.button("Start with free seats", roomSession.net()::start).enabledIf(ownerActions::canStartShort),
                    ready
                }
                : new Control[] {ready};
    }

    private String prompt() {
        if (!roomSession.notice().isEmpty()) {
            return roomSession.notice();
        } else if (isInMatch()) {
            return roomSession.isPaused() ? "The match is paused." : "The match goes on meanwhile.";
        } else if (roomSession.net().isOwner() && ownerActions.canStartShort()) {
            return "All are ready. Wait for more, or start with free seats.";
        } else if (roomSession.hasLostReadyMark()) {
            return "The room has changed since you were ready. Get ready again.";
        }
        return "The match starts when every seat is taken and ready.";
    }
}
