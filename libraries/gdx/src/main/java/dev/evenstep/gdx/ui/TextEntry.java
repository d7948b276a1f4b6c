package dev.evenstep.gdx.ui;

import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.ui.TextField;
import com.badlogic.gdx.scenes.scene2d.utils.ChangeListener;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.session.TypedLine;

/** A titled line of text that a person types or pastes into a {@link TypedLine}. Enter submits it. */
public final class TextEntry extends Control {
    private final TextField field;
    private final TypedLine draft;

    public TextEntry(Widgets ui, String title, String example, TypedLine draft, Runnable submit) {
        super(ui, title, ui.theme().flat(Tone.WELL), submit);
        this.draft = draft;
        field = new TextField("", ui.theme().textField());
        field.setOnlyFontChars(false);
        field.setFocusTraversal(false);
        field.setText(draft.text());
        field.setMessageText(example);
        field.addListener(new ChangeListener() {
            @Override
            public void changed(ChangeEvent event, Actor actor) {
                draft.replace(field.getText());
            }
        });

        add(ui.label(title, Size.BODY, Tone.DIM)).minWidth(56).padRight(14);
        add(field).grow().minWidth(0).minHeight(0).pad(5, 0, 5, 0);
    }

    @Override
    void focus(boolean has) {
        super.focus(has);
        if (getStage() != null) {
            getStage().setKeyboardFocus(has ? field : null);
        }
        // What is typed or pasted next replaces what was remembered.
        if (has) {
            field.selectAll();
        }
    }

    /** Takes over the cursor and the selection of the entry that this one was built to replace. */
    void resume(TextEntry before) {
        int cursor = before.field.getCursorPosition();
        field.setCursorPosition(cursor);
        if (!before.field.getSelection().isEmpty()) {
            field.setSelection(before.field.getSelectionStart(), cursor);
        }
    }

    /** A click only places the cursor. */
    @Override
    protected void click(float x) {}

    @Override
    public void act(float seconds) {
        super.act(seconds);
        // The draft has the last word: it may have been cut short, sent or replaced.
        if (!field.getText().equals(draft.text())) {
            field.setText(draft.text());
            field.setCursorPosition(draft.text().length());
        }
    }
}
