package dev.evenstep.page;

import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.session.Chat;
import dev.evenstep.session.LobbyModel;
import dev.evenstep.session.LobbyModel.MemberRow;
import dev.evenstep.session.LobbyModel.VacantRow;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.Wording;
import dev.evenstep.web.RoomLink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.teavm.jso.dom.html.HTMLElement;

/** Lays a {@link LobbyModel} out in HTML, with the room's code and its chat. */
final class LobbyScreen {
    private final RoomSession<?> roomSession;
    private final LobbyModel model;
    private final Supplier<RoomLink> link;

    /** Each brings the text of one row up to date. */
    private final List<Runnable> memberRefreshers = new ArrayList<>();

    private final List<Runnable> settingRefreshers = new ArrayList<>();
    private List<LobbyModel.Row> shownRows = List.of();
    private List<Chat.Line> shownChat = List.of();

    LobbyScreen(RoomSession<?> roomSession, LobbyModel model, Supplier<RoomLink> link, Runnable back) {
        this.roomSession = roomSession;
        this.link = link;
        this.model = model;
        Dom.cleared("chat");
        HTMLElement settings = Dom.cleared("settings");
        model.settings().forEach(setting -> addSetting(settings, setting));
        Dom.on(Dom.get("leave"), "click", back);
        Dom.on(Dom.get("ready"), "click", roomSession::toggleReady);
        Dom.on(Dom.get("start"), "click", roomSession.net()::start);
        Dom.on(Dom.get("share"), "click", this::copyLink);
        Dom.on(Dom.get("chat-form"), "submit", this::sendChat);
    }

    private void copyLink() {
        roomSession.announce(
                BrowserServices.copyLink("#" + link.get())
                        ? "The link is copied. Send it to a friend."
                        : "Send a friend this page's address.");
    }

    private void sendChat() {
        roomSession.chat().draft().replace(Dom.value("chat-line"));
        roomSession.chat().send(roomSession.net());
        Dom.setValue("chat-line", "");
    }

    private void addSetting(HTMLElement list, LobbyModel.Setting setting) {
        HTMLElement row = Dom.add(list, "div", "row", "");
        Dom.add(row, "span", "name", setting.title());
        HTMLElement previous = addStep(row, setting, "‹", -1);
        HTMLElement value = Dom.add(row, "span", "value", "");
        HTMLElement next = addStep(row, setting, "›", 1);
        settingRefreshers.add(() -> {
            Dom.setText(value, setting.value().get());
            Dom.setEnabled(previous, setting.enabled().getAsBoolean());
            Dom.setEnabled(next, setting.enabled().getAsBoolean());
        });
    }

    private static HTMLElement addStep(HTMLElement row, LobbyModel.Setting setting, String arrow, int steps) {
        HTMLElement button = Dom.add(row, "button", "", arrow);
        button.setAttribute("aria-label", setting.title() + (steps < 0 ? ": previous" : ": next"));
        Dom.on(button, "click", () -> setting.step().accept(steps));
        return button;
    }

    void refresh() {
        boolean inMatch = roomSession.stage() == RoomSession.Stage.MATCH;
        Dom.setText("lobby-code", link.get().code().text());
        Dom.setText("lobby-game", roomSession.game().name());
        Dom.setText("lobby-rules", Wording.rules(roomSession.lobby().rules()));
        Dom.setText("attendance", Wording.attendance(roomSession.lobby()));
        Dom.setText("prompt", model.prompt());
        Dom.toggleClass(Dom.get("prompt"), "error", !roomSession.notice().isEmpty());
        Dom.setText("leave", inMatch ? "Back to the game" : "Leave");
        Dom.setText("ready", roomSession.isReady() ? "Not ready" : "Ready");
        Dom.toggleClass(Dom.get("ready"), "main", !roomSession.isReady());
        Dom.setShown("ready", !inMatch && !roomSession.isSpectator());
        Dom.setShown("start", model.canStartShort());
        Dom.setShown("rules", roomSession.net().isOwner());
        settingRefreshers.forEach(Runnable::run);
        refreshMembers();
        refreshChat();
    }

    private void refreshMembers() {
        List<LobbyModel.Row> rows = model.rows();
        if (!rows.equals(shownRows)) {
            shownRows = rows;
            memberRefreshers.clear();
            HTMLElement list = Dom.cleared("members");
            for (LobbyModel.Row row : rows) {
                if (row instanceof MemberRow member) {
                    addMember(list, member);
                } else if (row instanceof VacantRow vacant) {
                    HTMLElement line = Dom.add(list, "div", "row vacant", "");
                    Dom.add(line, "span", "seat", vacant.number());
                    Dom.add(line, "span", "name", vacant.text());
                }
            }
        }
        memberRefreshers.forEach(Runnable::run);
    }

    private void addMember(HTMLElement list, MemberRow row) {
        HTMLElement line = Dom.add(list, "button", "row", "");
        HTMLElement seat = Dom.add(line, "span", "seat", row.isSeated() ? Integer.toString(row.seat() + 1) : "");
        seat.getStyle().setProperty("color", "#" + Palette.seat(Math.max(0, row.seat())));
        HTMLElement name = Dom.add(line, "span", "name", "");
        HTMLElement role = Dom.add(line, "small", "role", "");
        HTMLElement ping = Dom.add(line, "small", "", "");
        HTMLElement state = Dom.add(line, "small", "state", "");
        Dom.on(line, "click", () -> model.askAbout(row));
        memberRefreshers.add(() -> {
            Dom.setText(name, model.name(row));
            Dom.setText(role, model.role(row));
            Dom.setText(ping, model.ping(row));
            Dom.setText(state, model.state(row).text());
            Dom.setAttribute(state, "data-state", model.state(row).text());
            Dom.setEnabled(line, roomSession.net().isOwner());
        });
    }

    private void refreshChat() {
        if (!roomSession.chat().lines().equals(shownChat)) {
            shownChat = List.copyOf(roomSession.chat().lines());
            HTMLElement log = Dom.cleared("chat");
            for (Chat.Line line : shownChat) {
                HTMLElement said = Dom.add(log, "div", "", "");
                Dom.add(said, "b", "", line.name());
                Dom.add(said, "bdi", "", line.text());
            }
            log.setScrollTop(log.getScrollHeight());
        }
    }
}
