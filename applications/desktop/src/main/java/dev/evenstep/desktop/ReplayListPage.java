package dev.evenstep.desktop;

import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.GameType;
import dev.evenstep.desktop.ui.Control;
import dev.evenstep.desktop.ui.Widgets;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.Replay;
import dev.evenstep.session.ReplayLibrary;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** The list of recorded matches. */
final class ReplayListPage extends Page {
    static final String TITLE = "Watch a replay";

    private static final List<Integer> COLUMNS = List.of(220, 240, 510, 80);
    private static final DateTimeFormatter WHEN =
            DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm", Locale.ENGLISH).withZone(ZoneId.systemDefault());

    private List<ReplayLibrary.Entry> entries = List.of();
    private String instead = "Reading…";

    ReplayListPage(App app) {
        super(app);
        app.backgroundTasks.fetch(
                app.library::list,
                found -> {
                    entries = found;
                    instead = "Nothing is recorded yet. Play a match, and it will be here.";
                },
                failure -> instead = "The replays cannot be listed: " + failure);
    }

    @Override
    String title() {
        return TITLE;
    }

    @Override
    Object shape() {
        return entries;
    }

    @Override
    void build(Table root) {
        var body = new Table();
        if (entries.isEmpty()) {
            body.add(ui.label(() -> instead, Widgets.BODY, Palette.TEXT))
                    .expand()
                    .row();
        } else {
            Table rows = Widgets.column();
            for (ReplayLibrary.Entry entry : entries) {
                Control row = new Control(ui, entry.file().toString(), () -> open(entry.file()))
                        .fill(Palette.PANEL)
                        .preferIf(true);
                rows.add(columns(
                                row,
                                Palette.TEXT,
                                COLUMNS,
                                WHEN.format(entry.time()),
                                entry.game(),
                                entry.players(),
                                entry.length()))
                        .row();
            }
            body.add(columns(new Table(), Palette.DIM, COLUMNS, "When", "Game", "Players", "Length"))
                    .growX()
                    .height(36)
                    .row();
            body.add(list(rows)).grow().row();
        }
        body.add(ui.line(
                        () -> "The files are in " + app.library.folder() + ". Rename one to keep it for good.",
                        Widgets.SMALL,
                        Palette.DIM))
                .growX()
                .minWidth(0)
                .padTop(10);
        frame(root, body);
    }

    private void open(Path file) {
        app.backgroundTasks.fetch(() -> ReplayLibrary.read(file), this::watch, this::refuse);
    }

    private void watch(Replay replay) {
        String name = replay.game().name();
        GameType<?> type = app.menu.games().stream()
                .filter(one -> one.info().name().equals(name))
                .findFirst()
                .orElse(null);
        try {
            if (type == null) {
                refuse("It is a replay of " + name + ", which this program does not have. Give its jar with --games.");
            } else if (equals(app.page())) {
                app.show(new ReplayPage<>(app, type, replay));
            }
        } catch (BadReplayException e) {
            refuse("It " + e.getMessage() + ".");
        }
    }

    private void refuse(String why) {
        app.tell("The replay cannot be shown", why);
    }

    @Override
    void back() {
        app.show(new TitlePage(app, TITLE));
    }
}
