package dev.evenstep.desktop;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.Game;
import dev.evenstep.Stats;
import dev.evenstep.desktop.Preferences.Dial;
import dev.evenstep.desktop.ui.Widgets;
import dev.evenstep.presentation.Countdown;
import dev.evenstep.presentation.draw.Canvas;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.presentation.games.Presentation;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.Wording;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What surrounds a match: the line of keys and news under it, the countdown, and the network overlay. */
final class Hud<G extends Game> {
    private static final float FOOT = 36;

    private final App app;
    private final RoomSession<G> roomSession;
    private final Presentation<G> presentation;
    private final NetOverlay overlay;
    private final Countdown countdown;

    Hud(App app, RoomSession<G> roomSession, Presentation<G> presentation) {
        this.app = app;
        this.roomSession = roomSession;
        this.presentation = presentation;
        overlay = new NetOverlay(roomSession, app.badLink);
        countdown = new Countdown(roomSession, app.sounds);
    }

    /** A line of keys for each of the people. */
    static String help(Presentation<?> presentation, int people, String rule) {
        return IntStream.range(0, people)
                .mapToObj(person ->
                        (people > 1 ? "Player " + (person + 1) + ":  " : "") + presentation.help(person, rule))
                .collect(Collectors.joining("\n"));
    }

    String help() {
        return help(
                presentation,
                roomSession.matchPlayers().own().size(),
                roomSession.net().setup().rules().variant());
    }

    private boolean showsOverlay() {
        return !roomSession.isLocal() && app.preferences.isOn(Dial.OVERLAY);
    }

    /** The game makes room for the overlay, which would otherwise hide some of it. */
    Rectangle gameArea() {
        float below = FOOT + (showsOverlay() ? NetOverlay.HEIGHT : 0);
        return new Rectangle(0, below, app.canvas.width(), app.canvas.height() - below);
    }

    void update(float seconds) {
        overlay.update(seconds);
        countdown.update();
    }

    boolean key(int key) {
        if (roomSession.isLocal() || (key != Keys.F3 && key != Keys.F4)) {
            return false;
        } else if (key == Keys.F3) {
            app.preferences.turn(Dial.OVERLAY, 1);
        } else if (roomSession.isHost()) {
            roomSession.announce("The room runs here, so there is no link to spoil. Press F4 in a guest's window.");
        } else {
            app.badLink.set(!app.badLink.isOn());
            roomSession.announce(
                    app.badLink.isOn()
                            ? "The bad link is on: " + BadLinkSwitch.DESCRIPTION + "."
                            : "The bad link is off.");
        }
        return true;
    }

    void build(Table root) {
        Widgets ui = app.ui;
        var foot = new Table().background(ui.box(Palette.WELL, 0, 0)).pad(0, 16, 0, 16);
        foot.add(ui.label(this::news, Widgets.SMALL, Palette.YELLOW)).minWidth(0);
        foot.add(ui.line(() -> news().isEmpty() ? keys() : "", Widgets.SMALL, Palette.DIM))
                .growX()
                .minWidth(0);
        foot.add(ui.label(this::windowKeys, Widgets.SMALL, Palette.DIM)).padLeft(24);
        root.add(ui.picture(this::drawOver)).grow().row();
        root.add(foot).growX().height(FOOT);
    }

    private String news() {
        return roomSession.isHeldUp() || roomSession.stage() != RoomSession.Stage.MATCH
                ? ""
                : app.canvas.fit(roomSession.notice(), Widgets.SMALL, 900);
    }

    private String keys() {
        if (roomSession.matchPlayers().own().isEmpty()
                || presentation.isOut(roomSession.net().game(), roomSession.matchPlayers())) {
            return "Watching";
        }
        return help().replace("\n", "      ");
    }

    private String windowKeys() {
        if (roomSession.stage() != RoomSession.Stage.MATCH) {
            return "";
        }
        return roomSession.isLocal()
                ? "Esc pause"
                : (app.badLink.isOn() ? "Bad link on    " : "") + path() + "F3 network    Esc menu";
    }

    /** The usual path goes without saying. */
    private String path() {
        Stats.Path path = roomSession.net().stats().path();
        return path == Stats.Path.UDP ? "" : "Path: " + Wording.path(path) + "    ";
    }

    private void drawOver(Canvas canvas, Rectangle area) {
        if (showsOverlay()) {
            overlay.draw(canvas, new Rectangle(area.x, area.y, area.width, NetOverlay.HEIGHT));
        }
        countdown.draw(canvas, gameArea());
    }
}
