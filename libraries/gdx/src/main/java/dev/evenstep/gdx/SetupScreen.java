package dev.evenstep.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.scenes.scene2d.ui.Value;
import dev.evenstep.Options;
import dev.evenstep.Text;
import dev.evenstep.gdx.ui.Chooser;
import dev.evenstep.gdx.ui.Control;
import dev.evenstep.gdx.ui.TextEntry;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.gdx.ui.Widgets;
import dev.evenstep.session.Menu;
import dev.evenstep.session.Menu.Field;
import dev.evenstep.session.Message;
import dev.evenstep.session.OptIn;
import dev.evenstep.session.Phrase;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.RoomList;
import dev.evenstep.session.TypedLine;
import dev.evenstep.session.WayToPlay;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** The {@link Menu}'s choices for one way to play, and the rooms that browsing or a search finds. */
public class SetupScreen extends MenuScreen {
    private static final int ROOMS_WIDTH = 1020;
    private static final float FORM_WIDTH = 450;

    protected final Menu menu;
    private final WayToPlay way;
    private final Runnable back;
    private Consumer<RoomEntry.Entered<?>> onEntered = entered -> {};
    private boolean startsAtOnce;
    private boolean toWatch;

    protected SetupScreen(Screens screens, WayToPlay way, Runnable back) {
        super(screens);
        this.way = way;
        this.back = back;
        menu = screens.menu();
        if (!menu.ways().contains(way)) {
            throw new IllegalArgumentException(
                    "This game cannot be played in the way " + way + ", but only in " + menu.ways() + ".");
        }
    }

    /** Acts on the menu's choices as they stand. The form is there to correct them if that fails. */
    final SetupScreen startAtOnce(Consumer<RoomEntry.Entered<?>> listener) {
        onEntered = listener;
        startsAtOnce = true;
        return this;
    }

    @Override
    protected final void opened() {
        menu.way(way);
        if (startsAtOnce) {
            start();
        }
    }

    @Override
    protected final String title() {
        return menu.way().title.text();
    }

    @Override
    protected Object shape() {
        return menu.rooms().map(RoomList::rooms);
    }

    /** What goes beside the form, such as a picture of the game. By default that is nothing. */
    protected Optional<Actor> besideTheForm() {
        return Optional.empty();
    }

    @Override
    protected final void build(Table root) {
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
        form.add(ui.paragraph(this::advice, Size.SMALL, Tone.DIM))
                .height(Value.prefHeight)
                .pad(8, 4, 0, 4);
        Optional<Actor> beside = besideTheForm();
        var choices = new Table().left();
        choices.add(form).width(beside.isPresent() ? FORM_WIDTH : 900).growY();
        beside.ifPresent(actor -> choices.add(actor).grow().padLeft(30));
        var body = new Table();
        body.add(choices).grow().row();
        body.add(optIns).growX().padTop(optIns.hasChildren() ? Widgets.GAP : 0);
        String verb = switch (menu.way()) {
            case SOLO, BOTS, TWO -> Phrase.PLAY.text();
            case HOST, CREATE -> Phrase.OPEN_ROOM.text();
            case BROWSE -> Phrase.FIND_ROOMS.text();
            case JOIN -> Phrase.JOIN.text();
        };
        Control main = ui.mainButton(() -> verb, this::start);
        if (menu.way() == WayToPlay.JOIN) {
            layOut(root, body, ui.button(Phrase.WATCH.text(), () -> start(true)), main);
        } else {
            layOut(root, body, main);
        }
    }

    /** What it reveals is always in sight, and stands out while it is on. */
    private void addOptIn(Table rows, Field field, OptIn optIn) {
        Label meaning = ui.tinted(
                ui.paragraph(optIn.meaning::text, Size.SMALL, Tone.DIM),
                () -> menu.optIns().isOn(optIn) ? Tone.WARNING : Tone.DIM);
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
                screens.stage.transition();
            });
        } else if (draft == null) {
            return new Chooser(ui, title, () -> menu.value(field), steps -> menu.change(field, steps));
        } else if (field == Field.NAME) {
            return new TextEntry(ui, title, Phrase.NAME_EXAMPLE.text(), draft, this::start);
        }
        var row = new Table();
        String example = field == Field.INVITE ? Phrase.INVITE_EXAMPLE.text() : Phrase.SERVER_EXAMPLE.text();
        row.add(new TextEntry(ui, title, example, draft, this::start)
                        .preferIf(field == Field.INVITE || draft.text().isEmpty()))
                .grow();
        row.add(ui.button(Phrase.PASTE.text(), () -> draft.replace(clipboard())))
                .growY()
                .padLeft(Widgets.GAP);
        return row;
    }

    private static String clipboard() {
        return Text.clean(Objects.requireNonNullElse(Gdx.app.getClipboard().getContents(), ""), 1000);
    }

    /** The sentence under the form. */
    protected String advice() {
        return switch (menu.way()) {
            case SOLO, BOTS -> "";
            case TWO -> Phrase.ADVICE_TWO.text();
            case HOST -> Phrase.ADVICE_HOST.text();
            case CREATE -> Phrase.ADVICE_CREATE.text();
            case BROWSE -> Phrase.ADVICE_BROWSE.text();
            case JOIN -> Phrase.ADVICE_JOIN.text();
        };
    }

    private void buildRooms(Table root, RoomList rooms) {
        List<Integer> widths = widths(rooms.columns());
        Table rows = Widgets.column();
        for (int i = 0; i < rooms.rooms().size(); i++) {
            int index = i;
            RoomList.Room room = rooms.rooms().get(i);
            Control row = ui.row(room.invite().toString(), () -> {
                rooms.move(index - rooms.picked());
                start();
            });
            rows.add(columns(
                            row.preferIf(i == 0),
                            Tone.TEXT,
                            widths,
                            room.cells().toArray(String[]::new)))
                    .row();
        }
        var body = new Table();
        body.add(columns(new Table(), Tone.DIM, widths, rooms.titles().toArray(String[]::new)))
                .growX()
                .height(36)
                .row();
        body.add(list(rows)).grow().row();
        if (menu.isSearching()) {
            body.add(ui.paragraph(menu::searchStatus, Size.BODY, Tone.DIM))
                    .growX()
                    .pad(10, 4, 0, 0);
            layOut(root, body);
        } else {
            layOut(root, body, ui.button(Phrase.REFRESH.text(), () -> {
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
    protected void update(float seconds) {
        Optional<RoomEntry<?>> entry = menu.poll();
        if (entry.isPresent()) {
            enter(entry.get().onEntered(onEntered));
        } else if (!menu.message().isEmpty()) {
            screens.tell(menu.messageTitle(), menu.message());
            menu.message("");
        }
    }

    private void enter(RoomEntry<?> entry) {
        Options options = screens.options(entry);

        screens.show(screens.room(
                entry,
                toWatch ? options.spectate(Duration.ZERO) : options,
                startsAtOnce ? back : () -> screens.show(screens.setup(way, back))));
    }

    @Override
    protected final Optional<Message> message() {
        return menu.isBusy()
                ? Optional.of(Message.passing(
                        Phrase.ONE_MOMENT.text(),
                        Phrase.ASKING_HOST.text(),
                        new Message.Choice(Phrase.CANCEL.text(), this::back)))
                : Optional.empty();
    }

    @Override
    protected final void back() {
        if (menu.isBusy()) {
            menu.cancel();
        } else if (menu.rooms().isPresent()) {
            menu.forgetRooms();
            screens.stage.transition();
        } else {
            back.run();
        }
    }

    @Override
    protected void close() {
        menu.cancel();
        menu.forgetRooms();
    }
}
