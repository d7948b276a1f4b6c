package dev.evenstep.session;

import java.util.List;

/** Something to say over a screen, and the buttons that answer it. The first button is the usual answer. */
public record Message(Kind kind, String title, Ranking ranking, String text, List<Choice> choices) {
    /** How a message comes about, which decides how it treats the keys. Clicks always count. */
    public enum Kind {
        /** The person asked for it, so Enter answers at once. */
        ASKED,
        /** It interrupts play, so keys that were meant for the game are ignored for a moment. */
        SUDDEN,
        /** It goes away by itself, so no button has the focus. */
        PASSING
    }

    /** A button. */
    public record Choice(String label, Runnable action) {
        /** The same button, which runs {@code first} before its own action. */
        Choice after(Runnable first) {
            return new Choice(label, () -> {
                first.run();
                action.run();
            });
        }
    }

    public Message(Kind kind, String title, String text, List<Choice> choices) {
        this(kind, title, Ranking.NONE, text, choices);
    }

    public static Message asked(String title, String text, Choice... choices) {
        return new Message(Kind.ASKED, title, text, List.of(choices));
    }

    public static Message passing(String title, String text, Choice choice) {
        return new Message(Kind.PASSING, title, text, List.of(choice));
    }

    /** Whether the two differ at most in their words. */
    public boolean hasWidgetsOf(Message other) {
        return kind == other.kind && ranking.equals(other.ranking) && labels().equals(other.labels());
    }

    private List<String> labels() {
        return choices.stream().map(Choice::label).toList();
    }
}
