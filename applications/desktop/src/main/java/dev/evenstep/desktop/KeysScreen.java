package dev.evenstep.desktop;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.InputProcessor;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.Text;
import dev.evenstep.gdx.MenuScreen;
import dev.evenstep.gdx.ui.Control;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.gdx.ui.Widgets;
import dev.evenstep.presentation.input.Action;
import dev.evenstep.presentation.input.Bindings;
import dev.evenstep.presentation.input.Bindings.Device;
import dev.evenstep.presentation.input.Bindings.Slot;
import dev.evenstep.presentation.input.PadButton;
import dev.evenstep.session.Message;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of bindings. Pressing one waits for its new key or button. */
final class KeysScreen extends MenuScreen {
    private final Bindings bindings;
    private final Runnable back;
    private final InputProcessor keys = new InputAdapter() {
        @Override
        public boolean keyDown(int key) {
            return take(false, String.valueOf(Keys.toString(key)));
        }
    };
    private @Nullable Slot waiting;

    KeysScreen(BundledScreens screens, Runnable back) {
        super(screens);
        this.back = back;
        bindings = screens.preferences().bindings;
    }

    @Override
    protected String title() {
        return "Keys and buttons";
    }

    @Override
    protected void build(Table root) {
        var table = new Table().top().left();
        table.defaults().size(200, 30).space(4, 8, 4, 8);
        table.add();
        Stream.of("Player 1", "Player 2", "Gamepad")
                .forEach(title -> table.add(Widgets.centred(ui.label(title, Size.SMALL, Tone.DIM))));
        for (Action action : Action.values()) {
            table.row();
            table.add(ui.label(action.title, Size.BODY, Tone.DIM));
            for (Device device : Device.REBINDABLE) {
                var slot = new Slot(device, action);
                Control button = ui.button(() -> bindings.label(slot), () -> waiting = slot)
                        .preferIf(true);
                button.setName(slot.toString());
                table.add(button);
            }
        }
        var body = new Table();
        body.add(table).growY();
        String note =
                "When you play alone, both sets of keys are yours.\n\nIf you choose a key that is taken, the two actions swap.\n\nThe left stick also steers.";
        body.add(ui.paragraph(() -> note, Size.SMALL, Tone.DIM)).growX().top().pad(38, 40, 0, 0);
        layOut(root, body, ui.button("Restore the defaults", bindings::reset));
    }

    @Override
    protected Optional<Message> message() {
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
    protected InputProcessor input() {
        return keys;
    }

    /** Returns whether it was waiting for a button, and could use this one. */
    boolean bind(PadButton button) {
        return take(true, Text.slug(button));
    }

    private boolean take(boolean gamepad, String name) {
        boolean taken =
                waiting != null && gamepad == (waiting.device() == Device.GAMEPAD) && bindings.bind(waiting, name);
        waiting = taken ? null : waiting;
        return taken;
    }

    @Override
    protected void back() {
        if (waiting == null) {
            back.run();
        }
        waiting = null;
    }
}
