package dev.evenstep.gdx;

import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.InputMultiplexer;
import com.badlogic.gdx.InputProcessor;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.Game;
import dev.evenstep.Netplay;
import dev.evenstep.session.EventBuffer;
import dev.evenstep.session.Message;
import dev.evenstep.session.Phrase;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.RoomViewModel;
import java.util.Optional;

/**
 * A stay in a room, local or online. This is where the screens meet the engine: {@link #update} advances it once a frame, and {@link
 * #drawBehind} draws whatever state it then has.
 */
final class RoomScreen<G extends Game> extends MenuScreen {
    private final RoomSession<G> roomSession;
    private final Netplay<G> net;
    private final EventBuffer eventBuffer;
    private final Renderer<G> renderer;
    private final PlayerInput<G> playerInput;
    private final RoomViewModel<G> view;
    private final LobbyPanel lobby;
    private final Hud<G> hud;
    private final InputProcessor input;
    private boolean showedLobby;

    RoomScreen(
            Screens screens,
            RoomSession<G> roomSession,
            EventBuffer eventBuffer,
            FrontEnd<G> frontEnd,
            Runnable leave,
            Optional<Runnable> watchInstead) {
        super(screens);
        this.roomSession = roomSession;
        this.eventBuffer = eventBuffer;
        net = roomSession.net();
        renderer = frontEnd.renderer();
        playerInput = frontEnd.input();
        hud = new Hud<>(screens, roomSession, frontEnd);
        view = new RoomViewModel<>(roomSession, renderer, hud::help, leave, watchInstead);
        lobby = new LobbyPanel(this, roomSession, view.lobby());
        input = new InputMultiplexer(hud, shortcuts(screens.setup.shortcuts()), playerInput.processor());
    }

    private InputProcessor shortcuts(ShortcutKeys keys) {
        return new InputAdapter() {
            @Override
            public boolean keyDown(int key) {
                if (key == keys.pause()) {
                    view.togglePause();
                } else if (key == keys.rematch()) {
                    view.rematch();
                }
                return false;
            }
        };
    }

    @Override
    protected void update(float seconds) {
        if (view.update()) {
            renderer.reset();
        }
        if (!isShowing()) {
            // One of the renderer's events has led to another screen.
            return;
        }
        renderer.update(net);
        if (view.showsLobby() != showedLobby) {
            showedLobby = view.showsLobby();
            screens.stage.transition();
        }
        hud.update(seconds);
        playerInput.enable(view.gameTakesInput());
    }

    @Override
    protected void drawBehind(float seconds) {
        if (view.showsGame()) {
            float played = view.isPausedLocally() ? 0 : seconds;
            renderer.draw(new Frame<>(net, roomSession.matchPlayers(), played, screens.canvas(), hud.gameArea()));
        } else {
            super.drawBehind(seconds);
        }
    }

    @Override
    protected String title() {
        String game =
                screens.menu().games().size() == 1 ? "" : roomSession.game().name();
        Phrase phrase = game.isEmpty() ? Phrase.ROOM_TITLE : Phrase.GAME_AND_ROOM_TITLE;
        return roomSession.invites().stream()
                .findFirst()
                .map(invite -> phrase.text(invite.code(), game))
                .orElse(game);
    }

    @Override
    protected Object shape() {
        return view.showsLobby() ? lobby.shape() : view.showsGame() ? hud.shape() : "";
    }

    @Override
    protected void build(Table root) {
        if (view.showsLobby()) {
            lobby.build(root);
        } else if (view.showsGame()) {
            hud.build(root);
        }
    }

    @Override
    protected Optional<Message> message() {
        return view.message();
    }

    @Override
    protected InputProcessor input() {
        return input;
    }

    /** A game that does not say who has won may well show that itself. */
    @Override
    boolean keepsMessageAside() {
        return roomSession.stage() == RoomSession.Stage.RESULT
                && renderer.result(net.game(), roomSession.matchPlayers()).isEmpty();
    }

    @Override
    float uncoveredWidth() {
        return view.showsGame() ? hud.inspectorWidth() : 0;
    }

    @Override
    protected void back() {
        boolean isLobbyForemost = view.showsLobby() && view.message().isEmpty();
        if (!(isLobbyForemost && lobby.closeQrCode())) {
            view.back();
        }
    }

    @Override
    protected void unattended() {
        view.pauseLocalMatch();
    }

    @Override
    public void resize(int width, int height) {
        super.resize(width, height);
        renderer.resize(width, height);
    }

    @Override
    protected void close() {
        screens.setup.badLink().set(false);
        playerInput.enable(false);
        eventBuffer.mute();
        // Closing waits until the others have been told.
        screens.backgroundTasks.run(net::close);
    }

    @Override
    public void dispose() {
        renderer.dispose();
    }
}
