package dev.evenstep.cli.terminal;

import dev.evenstep.Text;
import dev.evenstep.session.TypedLine;

/** Edits and shows a {@link TypedLine}. */
final class LineEditor {
    private LineEditor() {}

    static void edit(TypedLine draft, Key key) {
        if (key.repeats("backspace")) {
            draft.backspace();
        } else if (key.is("ctrl+u")) {
            draft.clear();
        } else if (key.motion() != Key.Motion.RELEASE) {
            draft.type(key.text());
        }
    }

    /** Shows as much of its end as fits before column {@code right}, and a cursor. */
    static void draw(Canvas canvas, int x, int right, int y, TypedLine draft) {
        String text = draft.text();
        while (!text.isEmpty() && x + Canvas.widthOf(text) >= right) {
            text = text.substring(Text.characters(text).get(0).length());
        }
        canvas.text(canvas.text(x, y, text, Palette.PLAIN), y, "█", Palette.CALM);
    }
}
