package dev.evenstep.desktop;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.scenes.scene2d.ui.Value;
import dev.evenstep.Game;
import dev.evenstep.Listing;
import dev.evenstep.Text;
import dev.evenstep.desktop.draw.Canvas;
import dev.evenstep.desktop.draw.Palette;
import dev.evenstep.desktop.games.Presentation;
import dev.evenstep.desktop.ui.Chooser;
import dev.evenstep.desktop.ui.Control;
import dev.evenstep.desktop.ui.Entry;
import dev.evenstep.desktop.ui.Message;
import dev.evenstep.desktop.ui.Widgets;
import dev.evenstep.session.Draft;
import dev.evenstep.session.Entrance;
import dev.evenstep.session.Menu;
import dev.evenstep.session.Menu.Field;
import dev.evenstep.session.RoomList;
import dev.evenstep.session.Way;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@link Menu}'s choices for one way to play, and the rooms that browsing finds. */
final class SetupPage extends Page {
    private static final List<Integer> ROOM_COLUMNS = List.of(110, 180, 180, 110, 130, 310);

    private final Menu menu;
    private Object previewed = "";
    private @Nullable Preview<?> preview;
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
        return List.of(menu.rooms(), gameAndRule());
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
        menu.fields().forEach(field -> form.add(row(field)).row());
        form.add(ui.paragraph(this::advice, Widgets.SMALL, Palette.DIM))
                .height(Value.prefHeight)
                .pad(8, 4, 0, 4);
        var body = new Table().left();
        body.add(form).width(choosesGame() ? 450 : 900).growY();
        if (choosesGame()) {
            body.add(aboutTheGame()).grow().padLeft(30);
        }
        String verb = switch (menu.way()) {
            case SOLO, BOTS, TWO -> "Play";
            case HOST, CREATE -> "Open the room";
            case BROWSE -> "Find rooms";
            case JOIN -> "Join";
        };
        Control main = ui.mainButton(() -> verb, this::start);
        if (menu.way() == Way.JOIN) {
            frame(root, body, ui.button("Watch", () -> start(true)), main);
        } else {
            frame(root, body, main);
        }
    }

    private void start() {
        start(false);
    }

    private void start(boolean watch) {
        toWatch = watch;
        menu.start();
    }

    private Table row(Field field) {
        String title = field.name().charAt(0) + Text.slug(field).substring(1);
        Draft draft = menu.draft(field).orElse(null);
        if (draft == null) {
            return new Chooser(ui, title, () -> menu.value(field), steps -> menu.change(field, steps));
        } else if (field == Field.NAME) {
            return new Entry(ui, title, "What others call you", draft, this::start);
        }
        var row = new Table();
        String example = field == Field.INVITE ? "evenstep://HOST:PORT/CODE" : "HOST:PORT";
        row.add(new Entry(ui, title, example, draft, this::start)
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
            case HOST -> "The room runs on this machine. Friends must be able to reach it, over both TCP and UDP.";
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
        about.add(ui.picture(this::drawPreview)).height(380).row();
        about.add(ui.label(Blurbs.of(menu.game().info().name(), rule), Widgets.BODY, Palette.TEXT))
                .padTop(6)
                .row();
        Presentation<?> look = app.presentation(menu.game(), app.input(menu.people()));
        about.add(ui.paragraph(() -> Hud.help(look, menu.people(), rule), Widgets.SMALL, Palette.DIM));
        return about.top();
    }

    private void drawPreview(Canvas canvas, Rectangle area) {
        if (preview != null) {
            preview.draw(canvas, area);
        }
    }

    private void buildRooms(Table root, RoomList rooms) {
        Table rows = Widgets.column();
        for (int i = 0; i < rooms.rooms().size(); i++) {
            int index = i;
            Listing room = rooms.rooms().get(i);
            var row = new Control(ui, room.code().toString(), () -> {
                rooms.move(index - rooms.picked());
                menu.start();
            });
            rows.add(columns(
                            row.fill(Palette.PANEL).preferIf(i == 0),
                            Palette.TEXT,
                            ROOM_COLUMNS,
                            RoomList.cells(room).toArray(String[]::new)))
                    .row();
        }
        var body = new Table();
        body.add(columns(new Table(), Palette.DIM, ROOM_COLUMNS, RoomList.TITLES.toArray(String[]::new)))
                .growX()
                .height(36)
                .row();
        body.add(list(rows)).grow();
        frame(root, body, ui.button("Refresh", () -> {
            menu.forgetRooms();
            menu.start();
        }));
    }

    @Override
    void update(float seconds) {
        if (!gameAndRule().equals(previewed)) {
            closePreview();
            previewed = gameAndRule();
            preview = menu.game().hasBot() ? new Preview<>(app, menu.game(), menu.value(Field.RULE)) : null;
        }
        if (preview != null) {
            preview.update();
        }
        menu.poll().ifPresent(entrance -> enter(entrance, toWatch));
        if (!menu.message().isEmpty()) {
            app.tell(menu.messageTitle(), menu.message());
            menu.message("");
        }
    }

    <G extends Game> void enter(Entrance<G> entrance, boolean watch) {
        if (menu.way() == Way.JOIN) {
            app.preferences.invite = menu.value(Field.INVITE);
        }
        Object ticket = new Object();
        opening = ticket;
        RoomPage.open(
                app,
                entrance,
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
        closePreview();
    }
}
