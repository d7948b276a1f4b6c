package dev.evenstep.cli.terminal;

import dev.evenstep.session.ChoiceCycle;
import dev.evenstep.session.Menu;
import dev.evenstep.session.Menu.Field;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.RoomList;
import dev.evenstep.session.TypedLine;
import dev.evenstep.session.WayToPlay;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jline.utils.AttributedStyle;
import org.jspecify.annotations.Nullable;

/** The menu: first the ways to play, and then the choices for one of them. */
public final class MenuScreen implements Screen {
    private static final int COLUMNS = 80;
    private static final int ROWS = 20;

    private final Menu menu;
    private boolean inForm;
    private int row;
    private boolean quit;
    private @Nullable RoomEntry<?> chosen;

    public MenuScreen(Menu menu) {
        this.menu = menu;
    }

    /** Runs until there is a room to enter. It is empty if the person would rather quit. */
    public Optional<RoomEntry<?>> choose(Console console) {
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
            formKey(key, selected());
        } else {
            menu.way(ChoiceCycle.step(List.of(WayToPlay.values()), menu.way(), step));
            inForm = key.is("enter");
            quit |= key.is("q", "escape");
            row = 0;
        }
    }

    private void roomsKey(Key key) {
        boolean refresh = key.is("r") && !menu.isSearching();
        if (refresh || key.is("escape")) {
            menu.forgetRooms();
        }
        if (refresh || key.is("enter")) {
            menu.start();
        }
    }

    private void formKey(Key key, Field field) {
        if (key.is("enter") && field == Field.NEARBY) {
            menu.search();
        } else if (key.is("enter")) {
            menu.start();
        } else if (key.is("escape")) {
            inForm = false;
        } else if (key.repeats("left", "right")) {
            menu.change(field, key.repeats("left") ? -1 : 1);
        } else {
            menu.draft(field).ifPresent(draft -> LineEditor.edit(draft, key));
        }
    }

    @Override
    public boolean update() {
        chosen = menu.poll().orElse(null);
        if (inForm) {
            menu.optIns().takeTrouble().ifPresent(menu::message);
        }
        return chosen == null && !quit;
    }

    @Override
    public void draw(Canvas canvas) {
        var page = new Canvas(Math.min(COLUMNS, canvas.width), Math.min(ROWS, canvas.height));
        int end = page.text(2, 0, "E V E N S T E P", Palette.OWN);
        page.text(end + 3, 0, inForm ? menu.way().title.text() : "", Palette.TITLE);
        page.text(2, 1, "─".repeat(Math.max(0, page.width - 4)), Palette.DIM);
        if (menu.rooms().isPresent()) {
            drawRooms(page, menu.rooms().get());
        } else if (inForm) {
            drawForm(page);
        } else {
            int y = 3;
            for (WayToPlay way : WayToPlay.values()) {
                drawChoice(page, y, way.title.text(), way == menu.way());
                y += page.height < ROWS ? 1 : 2;
            }
        }
        page.text(2, page.height - 1, keys(), Palette.DIM);
        canvas.paste((canvas.width - page.width) / 2, (canvas.height - page.height) / 2, page);
    }

    private void drawRooms(Canvas page, RoomList list) {
        int rows = Math.max(1, page.height - 9);
        int first = Math.max(0, list.picked() - rows + 1);
        page.text(4, 3, list.line(list.titles()), Palette.DIM);
        int y = 4;
        for (int i = first; i < Math.min(list.rooms().size(), first + rows); i++) {
            drawChoice(page, y++, list.line(list.rooms().get(i).cells()), i == list.picked());
        }
        drawLines(page, y + 1, wrap(page, message().isEmpty() ? menu.searchStatus() : ""), Palette.DIM);
        drawMessage(page, y + 1);
    }

    private static void drawChoice(Canvas page, int y, String text, boolean selected) {
        page.text(2, y, (selected ? "› " : "  ") + text, selected ? Palette.OWN : Palette.PLAIN);
    }

    /** On a small screen the fields scroll, so that there is room for a message or for what an opt-in reveals. */
    private void drawForm(Canvas page) {
        List<Field> fields = menu.fields();
        List<String> meaning =
                wrap(page, selected().optIn().map(optIn -> optIn.meaning.text()).orElse(""));
        int needed = meaning.size() + wrap(page, message()).size();
        int rows = Math.max(1, page.height - 5 - needed);
        int first = Math.max(0, row - rows + 1);
        int column =
                fields.stream().mapToInt(field -> field.title().length()).max().orElse(0) + 6;
        int y = 3;
        for (Field field : fields.subList(first, Math.min(fields.size(), first + rows))) {
            drawField(page, column, y++, field);
        }
        List<String> about = meaning.isEmpty()
                ? about().stream()
                        .limit(Math.max(0, page.height - 2 - y - needed))
                        .toList()
                : meaning;
        y = drawLines(page, y + 1, about, meaning.isEmpty() ? Palette.DIM : Palette.PLAIN);
        drawMessage(
                page, Math.min(y + 1, page.height - 1 - wrap(page, message()).size()));
    }

    private Field selected() {
        return menu.fields().get(row);
    }

    private void drawField(Canvas page, int x, int y, Field field) {
        boolean selected = field == selected();
        drawChoice(page, y, field.title(), selected);
        Optional<TypedLine> draft = menu.draft(field);
        if (selected && draft.isPresent()) {
            LineEditor.draw(page, x + 2, page.width, y, draft.get());
            return;
        }
        String value = Canvas.fit(menu.value(field), page.width - x - 4);
        boolean arrows = selected && field != Field.NEARBY;
        page.text(x, y, arrows ? "‹ " + value + " ›" : "  " + value, selected ? Palette.OWN : Palette.PLAIN);
        field.optIn()
                .ifPresent(optIn -> page.text(
                        x + 9,
                        y,
                        Canvas.fit(optIn.gist, page.width - x - 9),
                        menu.optIns().isOn(optIn) ? Palette.WARNING : Palette.DIM));
    }

    private String message() {
        return menu.isBusy() ? "Asking the host…" : menu.message();
    }

    private void drawMessage(Canvas page, int top) {
        drawLines(page, top, wrap(page, message()), menu.isBusy() ? Palette.WARNING : Palette.BAD);
    }

    private static List<String> wrap(Canvas page, String text) {
        return text.isEmpty() ? List.of() : Canvas.wrap(text, Math.max(2, page.width - 6));
    }

    /** Returns the row after them. */
    private static int drawLines(Canvas page, int top, List<String> lines, AttributedStyle style) {
        int y = top;
        for (String line : lines) {
            page.text(4, y++, line, style);
        }
        return y;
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
        } else if (menu.isSearching()) {
            return "↑↓ select  Enter join  Esc stop";
        } else if (menu.rooms().isPresent()) {
            return "↑↓ select  Enter join  R refresh  Esc back";
        } else if (!inForm) {
            return "↑↓ select  Enter choose  Q quit";
        } else if (selected() == Field.NEARBY) {
            return "↑↓ select  Enter search  Esc back";
        }
        boolean typed = menu.draft(selected()).isPresent();
        return "↑↓ select  " + (typed ? "Ctrl+U clear" : "←→ change") + "  Enter start  Esc back";
    }
}
