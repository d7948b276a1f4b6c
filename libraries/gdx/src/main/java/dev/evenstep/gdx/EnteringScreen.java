package dev.evenstep.gdx;

import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.session.EventBuffer;
import dev.evenstep.session.Message;
import dev.evenstep.session.Phrase;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.RoomSession;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What shows while a room is being opened, which may block. It gives way to the {@link RoomScreen}, or says why there is none. */
final class EnteringScreen extends MenuScreen {
    private final RoomEntry<?> entry;
    private final Options options;
    private final Runnable back;

    /** Null until the first frame, and again once the room's screen has taken it over. */
    private @Nullable Renderer<?> renderer;

    /** It is set on the background thread. */
    private volatile @Nullable Netplay<?> entered;

    private Runnable mute = () -> {};

    EnteringScreen(Screens screens, RoomEntry<?> entry, Options options, Runnable back) {
        super(screens);
        this.entry = entry;
        this.options = options;
        this.back = back;
    }

    /** By the first frame, the room of the screen before has been told to close, and so frees its port first. */
    @Override
    protected void update(float seconds) {
        if (renderer == null) {
            open(entry.onEntered(room -> entered = room.net()));
        }
    }

    private <G extends Game> void open(RoomEntry<G> typed) {
        FrontEnd<G> frontEnd = screens.setup.frontEnds().create(typed.type(), typed.people());
        Controls<G> controls = Controls.perSeat(IntStream.range(0, typed.people())
                .mapToObj(frontEnd.input()::controls)
                .toList());
        var events = new EventBuffer(frontEnd.renderer());
        renderer = frontEnd.renderer();
        mute = events::mute;
        Options watching = options.copy().spectate(Duration.ZERO);
        Optional<Runnable> watchInstead = options.seats().isEmpty()
                ? Optional.empty()
                : Optional.of(() -> screens.show(screens.room(typed, watching, back)));
        screens.backgroundTasks.fetch(
                () -> typed.opener().open(controls, options.events(events)),
                room -> {
                    if (isShowing()) {
                        renderer = null;
                        var session = new RoomSession<>(typed, room, events);
                        screens.show(new RoomScreen<>(screens, session, events, frontEnd, back, watchInstead));
                    }
                },
                failure -> {
                    if (isShowing()) {
                        screens.stage.tell(Phrase.CANNOT_OPEN_ROOM.text(), failure, back);
                    }
                });
    }

    /** The background tasks run in turn, so this one finds the room if it was opened after all. */
    @Override
    protected void close() {
        if (renderer != null) {
            mute.run();
            screens.backgroundTasks.run(() -> Optional.ofNullable(entered).ifPresent(Netplay::close));
        }
    }

    @Override
    public void dispose() {
        if (renderer != null) {
            renderer.dispose();
        }
    }

    @Override
    protected Optional<Message> message() {
        return Optional.of(Message.passing(
                Phrase.ONE_MOMENT.text(),
                entry.local() ? Phrase.SETTING_UP_MATCH.text() : Phrase.OPENING_ROOM.text(),
                new Message.Choice(Phrase.CANCEL.text(), back)));
    }

    @Override
    protected String title() {
        return "";
    }

    @Override
    protected void build(Table root) {}

    @Override
    protected void back() {
        back.run();
    }
}
