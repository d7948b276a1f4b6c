package dev.evenstep.desktop;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.desktop.ui.Chooser;
import dev.evenstep.desktop.ui.Control;
import dev.evenstep.desktop.ui.TextEntry;
import dev.evenstep.desktop.ui.Widgets;
import dev.evenstep.net.Invite;
import dev.evenstep.presentation.LobbyModel;
import dev.evenstep.presentation.Message;
import dev.evenstep.presentation.draw.Canvas;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.session.Chat;
import dev.evenstep.session.HostReachability;
import dev.evenstep.session.QrModules;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.Wording;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The lobby: the invite, who is here, the rules and the chat. During a match it can be called up in place of the game. */
final class LobbyPanel {
    private static final int CHAT_LINES = 8;

    private final Page page;
    private final Widgets ui;
    private final RoomSession<?> roomSession;
    private final LobbyModel model;
    private List<Invite> invites = List.of();
    private int address;

    /** With a web link, whether the rules and the chat are shown in place of its QR code. */
    private boolean showsRules;

    LobbyPanel(Page page, RoomSession<?> roomSession) {
        this.page = page;
        this.roomSession = roomSession;
        ui = page.ui;
        model = new LobbyModel(roomSession);
    }

    /** Leaves out pings and ready marks, which change without new rows. */
    Object shape() {
        return List.of(
                model.rows(),
                roomSession.lobby().players(),
                roomSession.lobby().owner(),
                isInMatch(),
                roomSession.invites(),
                roomSession.reach(),
                showsRules,
                address);
    }

    Optional<Message> question() {
        return model.question();
    }

    void dropQuestion() {
        model.dropQuestion();
    }

    private boolean isInMatch() {
        return roomSession.stage() == RoomSession.Stage.MATCH;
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
        left.add(page.list(new MemberRows(ui, model, roomSession.net().isOwner()).build()))
                .growY()
                .row();
        Label prompt = ui.paragraph(model::prompt, Widgets.BODY, Color.WHITE);
        prompt.addAction(Actions.forever(
                Actions.run(() -> prompt.setColor(roomSession.notice().isEmpty() ? Palette.DIM : Palette.YELLOW))));
        left.add(prompt).pad(10, 4, 0, 0);
        var body = new Table();
        body.add(left).width(690).growY().padRight(24);
        Table heading = invite();
        body.add(showsRules || webLinks().isEmpty() ? rulesAndChat() : webLink())
                .grow()
                .minWidth(0);
        Page.frame(
                root,
                heading,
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
        if (!webLinks().isEmpty()) {
            card.add(ui.button(() -> showsRules ? "QR code" : "Rules and chat", () -> showsRules = !showsRules));
        }
        card.add(ui.button("Copy invite", () -> {
            Gdx.app.getClipboard().setContents(invites.get(address).toString());
            roomSession.announce("The invite is copied. Send it to a friend.");
        }));
        return card;
    }

    private List<String> webLinks() {
        return roomSession.reach().webLinks();
    }

    private Table webLink() {
        String link = webLinks().get(address);
        var modules = new QrModules(link);
        Table card = ui.panel().pad(14, 16, 14, 16);
        card.add(ui.label("Scan to play on your phone", Widgets.BODY, Palette.TEXT))
                .row();
        card.add(ui.picture((canvas, area) -> drawQrCode(canvas, area, modules)))
                .size(360)
                .pad(10, 0, 10, 0)
                .row();
        card.add(Widgets.centred(ui.line(() -> link.substring(0, link.indexOf('#')), Widgets.BODY, Palette.ACCENT)))
                .growX()
                .minWidth(0)
                .row();
        card.add(Widgets.centred(ui.paragraph(() -> HostReachability.WEB_WARNING, Widgets.SMALL, Palette.DIM)))
                .growX();
        return card;
    }

    private static void drawQrCode(Canvas canvas, Rectangle area, QrModules modules) {
        float side = canvas.snap(area.width / modules.size() - canvas.pixel() / 2);
        float whole = side * modules.size();
        float left = canvas.snap(area.x + (area.width - whole) / 2);
        float bottom = canvas.snap(area.y + (area.height - whole) / 2);
        canvas.box(left, bottom, whole, whole, side, Color.WHITE);
        for (int y = 0; y < modules.size(); y++) {
            for (int x = 0; x < modules.size(); x++) {
                if (modules.isDark(x, y)) {
                    canvas.rect(left + x * side, bottom + whole - (y + 1) * side, side, side, Color.BLACK);
                }
            }
        }
    }

    private Table rulesAndChat() {
        Table column = Widgets.column();
        column.defaults().height(40).spaceBottom(6);
        for (LobbyModel.Setting setting : model.settings()) {
            column.add(new Chooser(ui, setting.title(), setting.value(), setting.step()).enabledIf(setting.enabled()))
                    .row();
        }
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
                    ui.button("Start with free seats", roomSession.net()::start).enabledIf(model::canStartShort), ready
                }
                : new Control[] {ready};
    }
}
