package dev.evenstep.session;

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
        more.codePoints()
                .limit(maxCharacters - text.codePointCount(0, text.length()))
                .forEach(c -> text += Character.toString(c));
    }

    public void replace(String next) {
        clear();
        type(next);
    }

    public void backspace() {
        text = text.isEmpty() ? text : text.substring(0, text.offsetByCodePoints(text.length(), -1));
    }

    public void clear() {
        text = "";
    }
}
