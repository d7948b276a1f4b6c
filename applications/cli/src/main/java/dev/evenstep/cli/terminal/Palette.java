package dev.evenstep.cli.terminal;

import org.jline.utils.AttributedStyle;

/** The styles of text. They use the terminal's own colours, so they suit both light and dark themes. */
final class Palette {
    static final AttributedStyle PLAIN = AttributedStyle.DEFAULT;
    static final AttributedStyle TITLE = PLAIN.bold();
    static final AttributedStyle DIM = PLAIN.foreground(244);
    static final AttributedStyle GOOD = PLAIN.foreground(AttributedStyle.GREEN);
    static final AttributedStyle CALM = PLAIN.foreground(AttributedStyle.CYAN);
    static final AttributedStyle OWN = CALM.bold();
    static final AttributedStyle WARNING = PLAIN.foreground(AttributedStyle.YELLOW);
    static final AttributedStyle BAD = PLAIN.foreground(AttributedStyle.RED);

    private Palette() {}
}
