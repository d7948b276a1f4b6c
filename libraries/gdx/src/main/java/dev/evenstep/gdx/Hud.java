package dev.evenstep.gdx;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.Game;
import dev.evenstep.Stats;
import dev.evenstep.gdx.draw.GdxCanvas;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.gdx.ui.Widgets;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.session.Phrase;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.Wording;
import java.util.List;

/** What surrounds a match: the line of keys and news under it, the countdown, the network overlay and the state inspector. */
final class Hud<G extends Game> extends InputAdapter {
    private static final float FOOT = 36;

    private final Screens screens;
    private final Widgets ui;
    private final RoomSession<G> roomSession;
    private final FrontEnd<G> frontEnd;
    private final BadLinkSwitch badLink;
    private final NetOverlay overlay;
    private final StateInspector inspector;
    private final Countdown countdown;

    Hud(Screens screens, RoomSession<G> roomSession, FrontEnd<G> frontEnd) {
        this.screens = screens;
        this.roomSession = roomSession;
        this.frontEnd = frontEnd;
        ui = screens.widgets();
        badLink = screens.setup.badLink();
        overlay = new NetOverlay(ui, roomSession.net());
        inspector = new StateInspector(ui, roomSession.net());
        countdown = new Countdown(roomSession, ui::play);
        if (!roomSession.isHost()) {
            overlay.addBadLinkSwitch(badLink);
        }
        if (screens.setup.liveInspector()) {
            overlay.addInspectorSwitch(inspector);
        }
    }

    String help() {
        return frontEnd.input()
                .helpForAll(
                        roomSession.matchPlayers().own().size(),
                        roomSession.net().setup().rules().variant());
    }

    private boolean showsOverlay() {
        return !roomSession.isLocal() && screens.setup.settings().showsOverlay();
    }

    /** The game makes room for the overlay and the inspector, which would otherwise hide some of it. */
    Rectangle gameArea() {
        GdxCanvas canvas = screens.canvas();
        float below = FOOT + (showsOverlay() ? NetOverlay.HEIGHT : 0);
        return new Rectangle(0, below, canvas.width() - inspector.width(), canvas.height() - below);
    }

    void update(float seconds) {
        overlay.update(seconds);
        inspector.update();
        countdown.update();
    }

    float inspectorWidth() {
        return inspector.width();
    }

    @Override
    public boolean keyDown(int key) {
        if (key == Keys.F5 && screens.setup.liveInspector()) {
            inspector.toggle();
        } else if (roomSession.isLocal() || (key != Keys.F3 && key != Keys.F4)) {
            return false;
        } else if (key == Keys.F3) {
            screens.setup.settings().toggleOverlay();
        } else if (roomSession.isHost()) {
            roomSession.announce(Phrase.BAD_LINK_AT_HOST.text());
        } else {
            badLink.set(!badLink.isOn());
            roomSession.announce(
                    badLink.isOn()
                            ? Phrase.BAD_LINK_IS_ON.text(Phrase.BAD_LINK_AMOUNT.text())
                            : Phrase.BAD_LINK_IS_OFF.text());
        }
        return true;
    }

    Object shape() {
        return List.of(
                showsOverlay(),
                inspector.isShown(),
                roomSession.net().setup().rules().mode());
    }

    void build(Table root) {
        Table foot = ui.box(Tone.WELL, 0).pad(0, 16, 0, 16);
        Label line = ui.line(() -> news().isEmpty() ? keys() : news(), Size.SMALL, Tone.DIM);
        foot.add(ui.tinted(line, () -> news().isEmpty() ? Tone.DIM : Tone.WARNING))
                .growX()
                .minWidth(0);
        foot.add(ui.label(this::windowKeys, Size.SMALL, Tone.DIM)).padLeft(24);
        root.add(inspector.beside(ui.picture(this::drawCountdown))).grow().row();
        if (showsOverlay()) {
            root.add(overlay.build()).growX().height(NetOverlay.HEIGHT).row();
        }
        root.add(foot).growX().height(FOOT);
    }

    private String news() {
        return roomSession.isHeldUp() || roomSession.stage() != RoomSession.Stage.MATCH ? "" : roomSession.notice();
    }

    private String keys() {
        MatchPlayers players = roomSession.matchPlayers();
        if (players.own().isEmpty()
                || frontEnd.renderer().isOut(roomSession.net().game(), players)) {
            return Phrase.WATCHING.text();
        }
        boolean namesSeat = frontEnd.input().namesSeat() && players.own().size() == 1;
        return (namesSeat ? Phrase.YOUR_SEAT.text(players.own().get(0) + 1) + "    " : "")
                + help().replace("\n", "      ");
    }

    private String windowKeys() {
        if (roomSession.stage() != RoomSession.Stage.MATCH) {
            return "";
        }
        return roomSession.isLocal()
                ? Phrase.LOCAL_KEYS.text()
                : (badLink.isOn() ? Phrase.BAD_LINK_MARK.text() + "    " : "") + path() + Phrase.ONLINE_KEYS.text();
    }

    /** The usual path goes without saying. */
    private String path() {
        Stats.Path path = roomSession.net().stats().path();
        return path == Stats.Path.UDP ? "" : Phrase.PATH_IS.text(Wording.path(path)) + "    ";
    }

    private void drawCountdown(GdxCanvas canvas, Rectangle area) {
        countdown.draw(canvas, area, ui.colour(Tone.WELL), ui.colour(Tone.ACCENT), ui.colour(Tone.TEXT));
    }
}
