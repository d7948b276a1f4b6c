package dev.evenstep.cli.terminal;

import dev.evenstep.Text;
import dev.evenstep.session.Cycle;
import dev.evenstep.session.Draft;
import dev.evenstep.session.Entrance;
import dev.evenstep.session.Menu;
import dev.evenstep.session.Menu.Field;
import dev.evenstep.session.RoomList;
import dev.evenstep.session.Way;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The menu: first the ways to play, and then the choices for one of them. */
public final class MenuScreen implements Screen {
    private static final int COLUMNS = 80;
    private static final int ROWS = 20;

    private final Menu menu;
    private boolean inForm;
    private int row;
    private boolean quit;
    private @Nullable Entrance<?> chosen;

    public MenuScreen(Menu menu) {
        this.menu = menu;
    }

    /** Runs until there is a room to enter. It is empty if the person would rather quit. */
    public Optional<Entrance<?>> choose(Console console) {
        chosen = null;
        console.run(this);
        return Optional.ofNullable(chosen);
    }

    @Override
    public void key(Key key) {
        int step = key.repeats("down", "tab") ? 1 : key.repeats("up") ? -1 : 0;
        if (menu.isBusy()) {
            if (key.is("escape")) {
                menu.cancel();
            }
        } else if (menu.rooms().isPresent()) {
            menu.rooms().get().move(step);
            roomsKey(key);
        } else if (inForm) {
            row = Math.floorMod(row + step, menu.fields().size());
            formKey(key, menu.fields().get(row));
        } else {
            menu.way(Cycle.step(List.of(Way.values()), menu.way(), step));
            inForm = key.is("enter");
            quit |= key.is("q", "escape");
            row = 0;
        }
    }

    private void roomsKey(Key key) {
        if (key.is("r", "escape")) {
            menu.forgetRooms();
        }
        if (key.is("r", "enter")) {
            menu.start();
        }
    }

    private void formKey(Key key, Field field) {
        if (key.is("enter")) {
            menu.start();
        } else if (key.is("escape")) {
            inForm = false;
        } else if (key.repeats("left", "right")) {
            menu.change(field, key.repeats("left") ? -1 : 1);
        } else {
            menu.draft(field).ifPresent(draft -> Typing.edit(draft, key));
        }
    }

    @Override
    public boolean update() {
        chosen = menu.poll().orElse(null);
        return chosen == null && !quit;
    }

    @Override
    public void draw(Canvas canvas) {
        var page = new Canvas(Math.min(COLUMNS, canvas.width), Math.min(ROWS, canvas.height));
        int end = page.text(2, 0, "E V E N S T E P", Palette.OWN);
        page.text(end + 3, 0, inForm ? menu.way().title : "", Palette.TITLE);
        page.text(2, 1, "─".repeat(Math.max(0, page.width - 4)), Palette.DIM);
        if (menu.rooms().isPresent()) {
            drawRooms(page, menu.rooms().get());
        } else if (inForm) {
            drawForm(page);
        } else {
            int y = 3;
            for (Way way : Way.values()) {
                page.text(
                        2,
                        y,
                        (way == menu.way() ? "› " : "  ") + way.title,
                        way == menu.way() ? Palette.OWN : Palette.PLAIN);
                y += page.height < ROWS ? 1 : 2;
            }
        }
        page.text(2, page.height - 1, keys(), Palette.DIM);
        canvas.paste((canvas.width - page.width) / 2, (canvas.height - page.height) / 2, page);
    }

    private void drawRooms(Canvas page, RoomList list) {
        int rows = Math.max(1, page.height - 9);
        int first = Math.max(0, list.picked() - rows + 1);
        page.text(4, 3, RoomList.HEADING, Palette.DIM);
        int y = 4;
        for (int i = first; i < Math.min(list.rooms().size(), first + rows); i++) {
            boolean picked = i == list.picked();
            page.text(
                    2,
                    y++,
                    (picked ? "› " : "  ") + RoomList.row(list.rooms().get(i)),
                    picked ? Palette.OWN : Palette.PLAIN);
        }
        drawMessage(page, y);
    }

    private void drawForm(Canvas page) {
        int y = 3;
        for (Field field : menu.fields()) {
            boolean selected = field == menu.fields().get(row);
            String label = field.name().charAt(0) + Text.slug(field).substring(1);
            page.text(2, y, (selected ? "› " : "  ") + label, selected ? Palette.OWN : Palette.PLAIN);
            Optional<Draft> draft = menu.draft(field);
            if (selected && draft.isPresent()) {
                Typing.draw(page, 15, page.width, y, draft.get());
            } else {
                String value = Canvas.fit(menu.value(field), page.width - 17);
                page.text(13, y, selected ? "‹ " + value + " ›" : "  " + value, selected ? Palette.OWN : Palette.PLAIN);
            }
            y++;
        }
        y++;
        for (String line : about()) {
            page.text(4, y++, line, Palette.DIM);
        }
        drawMessage(page, y);
    }

    private void drawMessage(Canvas page, int top) {
        int y = top;
        String message = menu.isBusy() ? "Asking the host…" : menu.message();
        for (String line : Canvas.wrap(message, Math.max(2, page.width - 6))) {
            page.text(4, ++y, line, menu.isBusy() ? Palette.WARNING : Palette.BAD);
        }
    }

    private List<String> about() {
        return switch (menu.way()) {
            case JOIN ->
                List.of(
                        "Paste the invite from the host's screen, or type HOST/CODE.",
                        "The CODE is enough for a room on your server.");
            case CREATE, BROWSE ->
                List.of("Paste the server's address. To have it filled in, run:", "evenstep default-server ADDRESS");
            default -> {
                Frontend<?> frontend = Frontend.of(menu.game(), menu.people());
                yield Stream.concat(frontend.help().stream(), frontend.ruleHelp(menu.value(Field.RULE)).stream())
                        .toList();
            }
        };
    }

    private String keys() {
        if (menu.isBusy()) {
            return "Esc give up";
        } else if (menu.rooms().isPresent()) {
            return "↑↓ select  Enter join  R refresh  Esc back";
        } else if (!inForm) {
            return "↑↓ select  Enter choose  Q quit";
        }
        boolean typed = menu.draft(menu.fields().get(row)).isPresent();
        return "↑↓ select  " + (typed ? "Ctrl+U clear" : "←→ change") + "  Enter start  Esc back";
    }
}
