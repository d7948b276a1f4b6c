package dev.evenstep.cli.terminal;

import dev.evenstep.session.Phrase;
import java.util.List;

/** The link by which browsers join, as a QR code and as text. */
final class WebLinkPanel {
    private static final String TITLE = "Scan to play on a phone";

    private final String link;
    private final QrPicture code;

    WebLinkPanel(String link) {
        this.link = link;
        code = new QrPicture(link);
    }

    String link() {
        return link;
    }

    /** How many columns {@link #drawAtTheRight} takes. */
    int width() {
        return code.columns + 2;
    }

    boolean fits(Canvas canvas) {
        return canvas.height >= code.rows + 4 && canvas.width >= width();
    }

    void drawAtTheRight(Canvas canvas) {
        canvas.text(canvas.width - width(), 0, TITLE, Palette.TITLE);
        code.draw(canvas, canvas.width - width(), 2);
    }

    /** In place of the lobby, of which {@code status} tells the most important. */
    void drawAlone(Canvas canvas, List<String> status, String keys) {
        canvas.text(2, 0, TITLE, Palette.TITLE);
        code.draw(canvas, 2, 2);
        int left = width() + 3;
        int y = 2;
        for (String paragraph : status) {
            y = canvas.paragraph(left, y, paragraph, Palette.PLAIN) + 1;
        }
        int below = canvas.copyableText(2, code.rows + 2, link, Palette.CALM);
        below = canvas.paragraph(2, below, Phrase.WEB_WARNING.text(), Palette.WARNING);
        canvas.text(2, Math.max(below, canvas.height - 1), keys, Palette.DIM);
    }
}
