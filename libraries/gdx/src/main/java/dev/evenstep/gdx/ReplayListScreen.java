package dev.evenstep.gdx;

import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.gdx.ui.Control;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.gdx.ui.Widgets;
import dev.evenstep.replay.Replay;
import dev.evenstep.session.Phrase;
import dev.evenstep.session.ReplayLibrary;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.List;

/** The list of recorded matches. */
final class ReplayListScreen extends MenuScreen {

    private static final List<Integer> COLUMNS = List.of(240, 240, 490, 80);
    private static final DateTimeFormatter WHEN = DateTimeFormatter.ofLocalizedDateTime(
                    FormatStyle.MEDIUM, FormatStyle.SHORT)
            .withZone(ZoneId.systemDefault());

    private final Runnable back;
    private List<ReplayLibrary.Entry> entries = List.of();
    private String instead = Phrase.REPLAYS_READING.text();

    ReplayListScreen(Screens screens, Runnable back) {
        super(screens);
        this.back = back;
        screens.backgroundTasks.fetch(
                screens.setup.replays()::list,
                found -> {
                    entries = found;
                    instead = Phrase.REPLAYS_NONE.text();
                },
                failure -> instead = Phrase.REPLAYS_UNLISTED.text(failure));
    }

    @Override
    protected String title() {
        return Phrase.WATCH_REPLAY.text();
    }

    @Override
    protected Object shape() {
        return entries;
    }

    @Override
    protected void build(Table root) {
        var body = new Table();
        if (entries.isEmpty()) {
            body.add(ui.label(() -> instead, Size.BODY, Tone.TEXT)).expand().row();
        } else {
            Table rows = Widgets.column();
            for (ReplayLibrary.Entry entry : entries) {
                Control row = ui.row(entry.file().toString(), () -> open(entry.file()))
                        .preferIf(true);
                rows.add(columns(
                                row,
                                Tone.TEXT,
                                COLUMNS,
                                WHEN.format(entry.time()),
                                entry.game(),
                                entry.players(),
                                entry.length()))
                        .row();
            }
            body.add(columns(
                            new Table(),
                            Tone.DIM,
                            COLUMNS,
                            Phrase.WHEN.text(),
                            Phrase.GAME.text(),
                            Phrase.PLAYERS.text(),
                            Phrase.LENGTH.text()))
                    .growX()
                    .height(36)
                    .row();
            body.add(list(rows)).grow().row();
        }
        body.add(ui.line(
                        () -> Phrase.REPLAYS_FOLDER.text(screens.setup.replays().folder()), Size.SMALL, Tone.DIM))
                .growX()
                .minWidth(0)
                .padTop(10);
        layOut(root, body);
    }

    private void open(Path file) {
        screens.backgroundTasks.fetch(() -> ReplayLibrary.read(file), this::watch, this::refuse);
    }

    private void watch(Replay replay) {
        try {
            if (isShowing()) {
                screens.show(ReplayScreen.of(screens, replay, () -> screens.show(screens.replays(back))));
            }
        } catch (IOException e) {
            refuse(String.valueOf(e.getMessage()));
        }
    }

    private void refuse(String why) {
        screens.tell(Phrase.CANNOT_SHOW_REPLAY.text(), why);
    }

    @Override
    protected void back() {
        back.run();
    }
}
