package dev.evenstep.desktop.ui;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.desktop.draw.Palette;
import dev.evenstep.session.RoyaleWording;
import java.util.List;

/** A table of places, the best first. It marks where some are left out. */
public record Ranking(List<Row> rows) {
    public static final Ranking NONE = new Ranking(List.of());

    /** One place. It is {@code own} if a person at this screen took it. */
    public record Row(int place, String name, String score, boolean own) {}

    Table build(Widgets ui) {
        var table = new Table().padTop(rows.isEmpty() ? 0 : 14);
        int next = 1;
        for (Row row : rows) {
            if (row.place() > next) {
                table.add(ui.label("· · ·", Widgets.BODY, Palette.DIM))
                        .height(22)
                        .left()
                        .padLeft(16)
                        .row();
            }
            table.add(line(ui, row)).size(460, 32).row();
            next = row.place() + 1;
        }
        return table;
    }

    private static Table line(Widgets ui, Row row) {
        var line = new Table();
        if (row.own()) {
            line.background(ui.box(Palette.mix(Palette.RAISED, Palette.ACCENT, 0.15f), 8, 0));
        }
        Color figures = row.own() ? Palette.ACCENT : Palette.DIM;
        line.add(ui.label(RoyaleWording.ordinal(row.place()), Widgets.BODY, figures))
                .width(72);
        line.add(ui.line(row::name, Widgets.BODY, row.own() ? Palette.ACCENT : Palette.TEXT))
                .growX()
                .minWidth(0);
        line.add(ui.label(row.score(), Widgets.BODY, figures)).padLeft(16);
        return line.pad(0, 16, 0, 16);
    }
}
