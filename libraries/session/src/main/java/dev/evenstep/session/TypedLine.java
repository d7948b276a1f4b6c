package dev.evenstep.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Text;
import java.util.List;

/** A line that a person is typing. */
public final class TypedLine {
    private final int maxCharacters;
    private String text = "";

    TypedLine(int maxCharacters) {
        this.maxCharacters = maxCharacters;
    }

    public String text() {
        return text;
    }

    /** Appends as much as fits. */
    public void type(String more) {
        for (String character : Text.characters(more)) {
            String longer = text + character;
            // The same two limits as in Text.clean, so that nothing that was typed is cut later.
            if (Text.characters(longer).size() > maxCharacters || longer.getBytes(UTF_8).length > 4L * maxCharacters) {
                return;
            }
            text = longer;
        }
    }

    public void replace(String next) {
        clear();
        type(next);
    }

    public void backspace() {
        List<String> characters = Text.characters(text);
        text = String.join("", characters.subList(0, Math.max(0, characters.size() - 1)));
    }

    public void clear() {
        text = "";
    }
}
