package dev.evenstep.desktop;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.scenes.scene2d.ui.Value;
import dev.evenstep.Game;
import dev.evenstep.Text;
import dev.evenstep.desktop.draw.GdxCanvas;
import dev.evenstep.desktop.ui.Chooser;
import dev.evenstep.desktop.ui.Control;
import dev.evenstep.desktop.ui.TextEntry;
import dev.evenstep.desktop.ui.Widgets;
import dev.evenstep.presentation.GameDescriptions;
import dev.evenstep.presentation.Message;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.presentation.games.Presentation;
import dev.evenstep.session.Menu;
import dev.evenstep.session.Menu.Field;
import dev.evenstep.session.OptIn;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.RoomList;
import dev.evenstep.session.TypedLine;
import dev.evenstep.session.WayToPlay;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@link Menu}'s choices for one way to play, and the rooms that browsing or a search finds. */
final class SetupPage extends Page {
    private static final int ROOMS_WIDTH = 1020;
    private static final float FORM_WIDTH = 450;

    private final Menu menu;
    private Object previewed = "";
    private @Nullable BotMatchPreview<?> preview;
    /** Stands for the room that is being opened, which is closed again if it is no longer wanted by then. */
    private @Nullable Object opening;

    private boolean toWatch;

    SetupPage(App app) {
        super(app);
        menu = app.menu;
    }

    @Override
    String title() {
        return menu.way().title;
    }

    @Override
    Object shape() {
        return List.of(menu.rooms().map(RoomList::rooms), gameAndRule());
    }

    private Object gameAndRule() {
        return choosesGame() ? List.of(menu.game(), menu.value(Field.RULE)) : "";
    }

    private boolean choosesGame() {
        return menu.fields().contains(Field.GAME);
    }

    @Override
    void build(Table root) {
        menu.rooms().ifPresentOrElse(rooms -> buildRooms(root, rooms), () -> buildForm(root));
    }

    private void buildForm(Table root) {
        Table form = Widgets.column();
        var optIns = new Table();
        for (Field field : menu.fields()) {
            field.optIn()
                    .ifPresentOrElse(
                            optIn -> addOptIn(optIns, field, optIn),
                            () -> form.add(row(field)).row());
        }
        form.add(ui.paragraph(this::advice, Widgets.SMALL, Palette.DIM))
                .height(Value.prefHeight)
                .pad(8, 4, 0, 4);
        var choices = new Table().left();
        choices.add(form).width(choosesGame() ? FORM_WIDTH : 900).growY();
        if (choosesGame()) {
            choices.add(aboutTheGame()).grow().padLeft(30);
        }
        var body = new Table();
        body.add(choices).grow().row();
        body.add(optIns).growX().padTop(optIns.hasChildren() ? Widgets.GAP : 0);
        String verb = switch (menu.way()) {
            case SOLO, BOTS, TWO -> "Play";
            case HOST, CREATE -> "Open the room";
            case BROWSE -> "Find rooms";
            case JOIN -> "Join";
        };
        Control main = ui.mainButton(() -> verb, this::start);
        if (menu.way() == WayToPlay.JOIN) {
            frame(root, body, ui.button("Watch", () -> start(true)), main);
        } else {
            frame(root, body, main);
        }
    }

    /** What it reveals is always in sight, and stands out while it is on. */
    private void addOptIn(Table rows, Field field, OptIn optIn) {
        Label meaning = ui.paragraph(() -> optIn.meaning, Widgets.SMALL, Color.WHITE);
        meaning.addAction(Actions.forever(
                Actions.run(() -> meaning.setColor(menu.optIns().isOn(optIn) ? Palette.YELLOW : Palette.DIM))));
        rows.add(row(field)).size(FORM_WIDTH, Widgets.ROW).padTop(Widgets.GAP);
        rows.add(meaning).growX().pad(Widgets.GAP, 30, 0, 0).row();
    }

    private void start() {
        start(false);
    }

    private void start(boolean watch) {
        toWatch = watch;
        menu.start();
    }

    private Table row(Field field) {
        String title = field.title();
        TypedLine draft = menu.draft(field).orElse(null);
        if (field == Field.NEARBY) {
            return ui.button(menu.value(field), () -> {
                menu.search();
                app.transition();
            });
        } else if (draft == null) {
            return new Chooser(ui, title, () -> menu.value(field), steps -> menu.change(field, steps));
        } else if (field == Field.NAME) {
            return new TextEntry(ui, title, "What others call you", draft, this::start);
        }
        var row = new Table();
        String example = field == Field.INVITE ? "evenstep://HOST:PORT/CODE" : "HOST:PORT";
        row.add(new TextEntry(ui, title, example, draft, this::start)
                        .preferIf(field == Field.INVITE || draft.text().isEmpty()))
                .grow();
        row.add(ui.button("Paste", () -> draft.replace(clipboard()))).growY().padLeft(Widgets.GAP);
        return row;
    }

    private static String clipboard() {
        return Text.clean(Objects.requireNonNullElse(Gdx.app.getClipboard().getContents(), ""), 1000);
    }

    private String advice() {
        return switch (menu.way()) {
            case SOLO, BOTS -> "";
            case TWO -> "You each have a set of keys, or may use a gamepad.";
            case HOST ->
                "The room runs on this machine. Friends must be able to reach its TCP port. Play is smoother with UDP too.";
            case CREATE -> "The room runs on the server, so nobody needs an open port.";
            case BROWSE -> "To have the address filled in, run: evenstep default-server ADDRESS";
            case JOIN ->
                "Paste the invite from the host's lobby, or type HOST/CODE. The code is enough for a room on your server.";
        };
    }

    private Table aboutTheGame() {
        var about = new Table();
        String rule = menu.value(Field.RULE);
        about.defaults().growX().spaceBottom(6);
        about.add(ui.picture(this::drawPreview)).minHeight(0).prefHeight(380).row();
        about.add(ui.label(GameDescriptions.of(menu.game().info().name(), rule), Widgets.BODY, Palette.TEXT))
                .padTop(6)
                .row();
        Presentation<?> presentation = app.presentation(menu.game(), app.input(menu.people()));
        about.add(ui.paragraph(() -> Hud.help(presentation, menu.people(), rule), Widgets.SMALL, Palette.DIM));
        return about.top();
    }

    private void drawPreview(GdxCanvas canvas, Rectangle area) {
        if (preview != null) {
            preview.draw(canvas, area);
        }
    }

    private void buildRooms(Table root, RoomList rooms) {
        List<Integer> widths = widths(rooms.columns());
        Table rows = Widgets.column();
        for (int i = 0; i < rooms.rooms().size(); i++) {
            int index = i;
            RoomList.Room room = rooms.rooms().get(i);
            var row = new Control(ui, room.invite().toString(), () -> {
                rooms.move(index - rooms.picked());
                start();
            });
            rows.add(columns(
                            row.fill(Palette.PANEL).preferIf(i == 0),
                            Palette.TEXT,
                            widths,
                            room.cells().toArray(String[]::new)))
                    .row();
        }
        var body = new Table();
        body.add(columns(new Table(), Palette.DIM, widths, rooms.titles().toArray(String[]::new)))
                .growX()
                .height(36)
                .row();
        body.add(list(rows)).grow().row();
        if (menu.isSearching()) {
            body.add(ui.paragraph(menu::searchStatus, Widgets.BODY, Palette.DIM))
                    .growX()
                    .pad(10, 4, 0, 0);
            frame(root, body);
        } else {
            frame(root, body, ui.button("Refresh", () -> {
                menu.forgetRooms();
                menu.start();
            }));
        }
    }

    /** Shares out the list's width. A short column gets more than its share, for its title's sake. */
    private static List<Integer> widths(List<RoomList.Column> columns) {
        List<Integer> shares =
                columns.stream().map(column -> column.characters() + 4).toList();
        int total = shares.stream().mapToInt(Integer::intValue).sum();
        return shares.stream().map(share -> ROOMS_WIDTH * share / total).toList();
    }

    @Override
    void update(float seconds) {
        if (!gameAndRule().equals(previewed)) {
            closePreview();
            previewed = gameAndRule();
            preview = menu.game().hasBot() ? new BotMatchPreview<>(app, menu.game(), menu.value(Field.RULE)) : null;
        }
        if (preview != null) {
            preview.update();
        }
        menu.poll().ifPresent(roomEntry -> enter(roomEntry, toWatch));
        if (!menu.message().isEmpty()) {
            app.tell(menu.messageTitle(), menu.message());
            menu.message("");
        }
    }

    <G extends Game> void enter(RoomEntry<G> roomEntry, boolean watch) {
        if (menu.way() == WayToPlay.JOIN) {
            app.preferences.invite = menu.value(Field.INVITE);
        }
        Object ticket = new Object();
        opening = ticket;
        RoomPage.open(
                app,
                roomEntry,
                watch,
                room -> {
                    if (ticket.equals(opening)) {
                        app.show(room);
                    } else {
                        room.close();
                    }
                },
                failure -> {
                    opening = null;
                    app.tell("The room cannot be opened", failure);
                });
    }

    private boolean isBusy() {
        return menu.isBusy() || opening != null;
    }

    @Override
    Optional<Message> message() {
        String text = switch (menu.way()) {
            case SOLO, BOTS, TWO -> "Setting up the match.";
            case HOST -> "Opening the room.";
            case CREATE, BROWSE, JOIN -> "Asking the host.";
        };
        return isBusy()
                ? Optional.of(new Message(
                        Message.Kind.PASSING, "One moment…", text, List.of(new Message.Choice("Cancel", this::back))))
                : Optional.empty();
    }

    @Override
    void back() {
        if (isBusy()) {
            menu.cancel();
            opening = null;
        } else if (menu.rooms().isPresent()) {
            menu.forgetRooms();
            app.transition();
        } else {
            app.show(new TitlePage(app, title()));
        }
    }

    private void closePreview() {
        if (preview != null) {
            preview.close();
        }
    }

    @Override
    void close() {
        opening = null;
        menu.forgetRooms();
        closePreview();
    }
}
