package dev.evenstep.desktop;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.Text;
import dev.evenstep.desktop.ui.Control;
import dev.evenstep.desktop.ui.Widgets;
import dev.evenstep.presentation.Message;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.presentation.input.Action;
import dev.evenstep.presentation.input.Bindings;
import dev.evenstep.presentation.input.Bindings.Device;
import dev.evenstep.presentation.input.Bindings.Slot;
import dev.evenstep.presentation.input.PadButton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of bindings. Pressing one waits for its new key or button. */
final class KeysPage extends Page {
    private final Bindings bindings;
    private @Nullable Slot waiting;

    KeysPage(App app) {
        super(app);
        bindings = app.preferences.bindings;
    }

    @Override
    String title() {
        return "Keys and buttons";
    }

    @Override
    void build(Table root) {
        var table = new Table().top().left();
        table.defaults().size(200, 30).space(4, 8, 4, 8);
        table.add();
        Stream.of("Player 1", "Player 2", "Gamepad")
                .forEach(title -> table.add(Widgets.centred(ui.label(title, Widgets.SMALL, Palette.DIM))));
        for (Action action : Action.values()) {
            table.row();
            table.add(ui.label(action.title, Widgets.BODY, Palette.DIM));
            for (Device device : Device.REBINDABLE) {
                var slot = new Slot(device, action);
                Control button = ui.button(() -> bindings.label(slot), () -> waiting = slot)
                        .fill(Palette.PANEL)
                        .preferIf(true);
                button.setName(slot.toString());
                table.add(button);
            }
        }
        var body = new Table();
        body.add(table).growY();
        String note =
                "When you play alone, both sets of keys are yours.\n\nIf you choose a key that is taken, the two actions swap.\n\nThe left stick also steers.";
        body.add(ui.paragraph(() -> note, Widgets.SMALL, Palette.DIM))
                .growX()
                .top()
                .pad(38, 40, 0, 0);
        frame(root, body, ui.button("Restore the defaults", bindings::reset));
    }

    @Override
    Optional<Message> message() {
        return Optional.ofNullable(waiting)
                .map(slot -> new Message(
                        Message.Kind.PASSING,
                        slot.device() == Device.GAMEPAD ? "Press a button" : "Press a key",
                        "For “" + slot.action().title + "”, in place of " + bindings.label(slot) + "\n"
                                + (slot.device() == Device.GAMEPAD
                                        ? "The window keeps Start for itself."
                                        : "The window keeps Esc, F3, F4 and F11 for itself."),
                        List.of(new Message.Choice("Cancel", this::back))));
    }

    @Override
    public boolean keyDown(int key) {
        return take(false, String.valueOf(Keys.toString(key)));
    }

    @Override
    boolean button(int pad, PadButton button, boolean down) {
        return down && take(true, Text.slug(button));
    }

    private boolean take(boolean gamepad, String name) {
        boolean taken =
                waiting != null && gamepad == (waiting.device() == Device.GAMEPAD) && bindings.bind(waiting, name);
        waiting = taken ? null : waiting;
        return taken;
    }

    @Override
    void back() {
        if (waiting == null) {
            app.show(new SettingsPage(app));
        }
        waiting = null;
    }
}
