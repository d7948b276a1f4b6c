package dev.evenstep.gdx;

import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.Options;
import dev.evenstep.session.EventBuffer;
import dev.evenstep.session.Message;
import dev.evenstep.session.Phrase;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.RoomSession;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.IntStream;

/** What shows while a room is being opened, which may block. It gives way to the {@link RoomScreen}, or says why there is none. */
final class EnteringScreen extends MenuScreen {
    private final RoomEntry<?> entry;
    private final Options options;
    private final Runnable back;
    private boolean begun;

    EnteringScreen(Screens screens, RoomEntry<?> entry, Options options, Runnable back) {
        super(screens);
        this.entry = entry;
        this.options = options;
        this.back = back;
    }

    @Override
    protected void update(float seconds) {
        if (!begun) {
            begun = true;
            open(entry);
        }
    }

    private <G extends Game> void open(RoomEntry<G> typed) {
        FrontEnd<G> frontEnd = screens.setup.frontEnds().create(typed.type(), typed.people());
        Controls<G> controls = Controls.perSeat(IntStream.range(0, typed.people())
                .mapToObj(frontEnd.input()::controls)
                .toList());
        var events = new EventBuffer(frontEnd.renderer());
        Options watching = options.copy().spectate(Duration.ZERO);
        Optional<Runnable> watchInstead = options.seats().isEmpty()
                ? Optional.empty()
                : Optional.of(() -> screens.show(screens.room(typed, watching, back)));
        screens.backgroundTasks.fetch(
                () -> typed.opener().open(controls, options.events(events)),
                entered -> {
                    var session = new RoomSession<>(typed, entered, events);
                    var room = new RoomScreen<>(screens, session, events, frontEnd, back, watchInstead);
                    if (isShowing()) {
                        screens.show(room);
                    } else {
                        room.close();
                        room.dispose();
                    }
                },
                failure -> {
                    frontEnd.renderer().dispose();
                    if (isShowing()) {
                        screens.stage.tell(Phrase.CANNOT_OPEN_ROOM.text(), failure, back);
                    }
                });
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
