package dev.evenstep.cli.terminal;

import dev.evenstep.Netplay;
import dev.evenstep.session.Chat;
import java.util.ArrayList;
import java.util.List;

/** The chat: its latest lines or older ones, and the line being typed. */
final class ChatPane {
    static final String TYPING_KEYS = "Enter send  Esc stop typing";

    private final Chat chat;
    private final Netplay<?> net;
    private boolean typing;
    private int rowsBack;
    private int page = 1;

    ChatPane(Chat chat, Netplay<?> net) {
        this.chat = chat;
        this.net = net;
    }

    boolean isTyping() {
        return typing;
    }

    /** Keeps the draft for later. */
    void stopTyping() {
        typing = false;
    }

    /** Returns whether the key was for the chat. While a line is being typed, all are. */
    boolean key(Key key) {
        if (key.repeats("pageup", "pagedown")) {
            rowsBack = Math.max(0, rowsBack + (key.repeats("pageup") ? page : -page));
        } else if (!typing) {
            typing = key.is("t");
            return typing;
        } else if (key.is("enter")) {
            chat.send(net);
            rowsBack = 0;
            typing = false;
        } else if (key.is("escape")) {
            typing = false;
        } else {
            LineEditor.edit(chat.draft(), key);
        }
        return true;
    }

    /** Covers the rows from {@code top} to just above {@code bottom}. */
    void draw(Canvas canvas, int top, int bottom) {
        var pane = new Canvas(canvas.width, Math.max(2, bottom - top));
        page = Math.max(1, pane.height - 2);
        List<Row> rows = rows(Math.max(2, pane.width - 4));
        rowsBack = Math.min(rowsBack, Math.max(0, rows.size() - page));
        int end = rows.size() - rowsBack;
        int y = 1;
        for (Row row : rows.subList(Math.max(0, end - page), end)) {
            pane.text(2, y, row.text(), Palette.PLAIN);
            pane.text(2, y++, row.name(), row.own() ? Palette.OWN : Palette.TITLE);
        }
        pane.text(2, 0, "─".repeat(Math.max(0, pane.width - 4)), Palette.DIM);
        pane.text(
                4,
                0,
                " Chat " + (end > page ? "· PgUp older " : "") + (rowsBack > 0 ? "· PgDn newer " : ""),
                Palette.DIM);
        if (typing) {
            LineEditor.draw(
                    pane,
                    pane.text(2, pane.height - 1, "> ", Palette.CALM),
                    pane.width - 2,
                    pane.height - 1,
                    chat.draft());
        }
        canvas.paste(0, bottom - pane.height, pane);
    }

    /** {@code name} is the start of {@code text}, on the first row of a line. */
    private record Row(String name, String text, boolean own) {}

    private List<Row> rows(int columns) {
        var rows = new ArrayList<Row>();
        for (Chat.Line line : chat.lines()) {
            String name = line.name() + ":";
            for (String text : Canvas.wrap(name + " " + line.text(), columns)) {
                rows.add(new Row(text.startsWith(name) ? name : "", text, line.own()));
                name = "";
            }
        }
        return rows;
    }
}
