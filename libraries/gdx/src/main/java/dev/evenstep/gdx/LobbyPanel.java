package dev.evenstep.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.ui.Chooser;
import dev.evenstep.gdx.ui.Control;
import dev.evenstep.gdx.ui.TextEntry;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.gdx.ui.Widgets;
import dev.evenstep.net.Invite;
import dev.evenstep.session.Chat;
import dev.evenstep.session.LobbyModel;
import dev.evenstep.session.Phrase;
import dev.evenstep.session.QrModules;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.Wording;
import java.util.List;
import java.util.stream.Collectors;

/** The lobby: the invite, who is here, the rules and the chat. During a match it can be called up in place of the game. */
final class LobbyPanel {
    private static final int CHAT_LINES = 16;

    private final MenuScreen screen;
    private final Widgets ui;
    private final RoomSession<?> roomSession;
    private final LobbyModel model;
    private List<Invite> invites = List.of();
    private int address;

    /** Whether a QR code is shown in place of the rules and the chat. With a web link it is at first. */
    private boolean showsQrCode;

    LobbyPanel(MenuScreen screen, RoomSession<?> roomSession, LobbyModel model) {
        this.screen = screen;
        this.roomSession = roomSession;
        ui = screen.ui;
        this.model = model;
        showsQrCode = !webLinks().isEmpty();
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
                showsQrCode,
                address);
    }

    /** Closes a QR code that the player has opened, and returns whether there was one. A web link's QR code is the lobby's usual view, and stays. */
    boolean closeQrCode() {
        if (!showsQrCode || !webLinks().isEmpty()) {
            return false;
        }
        showsQrCode = false;
        return true;
    }

    /** The button leaves the lobby at once, where Esc would only close a QR code. */
    private void leave() {
        closeQrCode();
        screen.back();
    }

    private boolean isInMatch() {
        return roomSession.stage() == RoomSession.Stage.MATCH;
    }

    void build(Table root) {
        var left = new Table();
        left.defaults().growX().minWidth(0);
        for (String line : roomSession.reach().lines()) {
            left.add(ui.paragraph(() -> line, Size.SMALL, Tone.WARNING))
                    .pad(0, 4, 8, 0)
                    .row();
        }
        left.add(ui.line(() -> Wording.attendance(roomSession.lobby()), Size.SMALL, Tone.DIM))
                .pad(0, 4, 8, 0)
                .row();
        left.add(screen.list(new MemberRows(ui, model, roomSession.net().isOwner()).build()))
                .growY()
                .row();
        left.add(ui.tinted(
                        ui.paragraph(model::prompt, Size.BODY, Tone.DIM),
                        () -> roomSession.notice().isEmpty() ? Tone.DIM : Tone.WARNING))
                .pad(10, 4, 0, 0);
        var body = new Table();
        body.add(left).width(690).growY().padRight(24);
        Table heading = invite();
        body.add(showsQrCode ? qrCode() : rulesAndChat()).grow().minWidth(0);
        MenuScreen.layOut(
                root,
                heading,
                body,
                ui.button(isInMatch() ? Phrase.BACK_TO_GAME.text() : Phrase.LEAVE.text(), this::leave)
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
                        () -> screen.screens.nameOf(roomSession.game()) + "  ·  "
                                + Wording.accessMeaning(roomSession.lobby().access(), roomSession.reach()),
                        Size.BODY,
                        Tone.TEXT))
                .row();
        about.add(ui.line(() -> invites.get(address).toString(), Size.SMALL, Tone.DIM));
        Table card = ui.panel().pad(0, 20, 0, 15);
        card.add(ui.label(invites.get(0).code().toString(), Size.HEADING, Tone.ACCENT))
                .padRight(24);
        card.add(about).growX().minWidth(0);
        card.defaults().height(Widgets.ROW).padLeft(12);
        if (invites.size() > 1) {
            card.add(ui.button(Phrase.OTHER_ADDRESS.text(), () -> address = (address + 1) % invites.size()));
        }
        card.add(ui.button(
                () -> showsQrCode ? Phrase.RULES_AND_CHAT.text() : Phrase.QR_CODE.text(),
                () -> showsQrCode = !showsQrCode));
        card.add(ui.button(Phrase.COPY_INVITE.text(), () -> {
            Gdx.app.getClipboard().setContents(invites.get(address).toString());
            roomSession.announce(Phrase.INVITE_COPIED.text());
        }));
        return card;
    }

    private List<String> webLinks() {
        return roomSession.reach().webLinks();
    }

    /** It holds the link for a browser, or else the invite. */
    private Table qrCode() {
        boolean isForBrowser = !webLinks().isEmpty();
        String link =
                isForBrowser ? webLinks().get(address) : invites.get(address).toString();
        var modules = new QrModules(link);
        Table card = ui.panel().pad(14, 16, 14, 16);
        card.add(ui.label(isForBrowser ? Phrase.SCAN_TO_PLAY.text() : Phrase.SCAN_INVITE.text(), Size.BODY, Tone.TEXT))
                .row();
        card.add(ui.picture((canvas, area) -> drawQrCode(canvas, area, modules)))
                .size(360)
                .pad(10, 0, 10, 0)
                .row();
        if (isForBrowser) {
            card.add(Widgets.centred(ui.line(() -> link.substring(0, link.indexOf('#')), Size.BODY, Tone.ACCENT)))
                    .growX()
                    .minWidth(0)
                    .row();
            card.add(Widgets.centred(ui.paragraph(() -> Phrase.WEB_WARNING.text(), Size.SMALL, Tone.DIM)))
                    .growX();
        }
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
        Label said = ui.paragraph(this::chat, Size.SMALL, Tone.TEXT);
        said.setAlignment(Align.bottomLeft);
        Table log = ui.panel().pad(10, 18, 10, 18).bottom().clip();
        Label empty = ui.label(() -> chat().isEmpty() ? Phrase.CHAT_EMPTY.text() : "", Size.SMALL, Tone.DIM);
        log.stack(empty, said).growX();
        // It takes the room that the settings leave.
        column.add(log)
                .minHeight(134)
                .prefHeight(134)
                .maxHeight(0)
                .growY()
                .padTop(8)
                .row();
        column.add(new TextEntry(
                ui,
                Phrase.CHAT.text(),
                Phrase.CHAT_EXAMPLE.text(),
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
        Control ready = ui.mainButton(
                        () -> roomSession.isReady() ? Phrase.NOT_READY.text() : Phrase.READY.text(),
                        roomSession::toggleReady)
                .enabledIf(() -> !roomSession.isSpectator());
        return roomSession.net().isOwner()
                ? new Control[] {
                    ui.button(Phrase.START_SHORT.text(), roomSession.net()::start)
                            .enabledIf(model::canStartShort),
                    ready
                }
                : new Control[] {ready};
    }
}
