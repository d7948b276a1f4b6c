package dev.evenstep.desktop.ui;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.presentation.games.Ranking;
import dev.evenstep.session.RoyaleWording;

/** Lays a ranking out, and marks where places are left out. */
final class RankingTable {
    private RankingTable() {}

    static Table build(Widgets ui, Ranking ranking) {
        var table = new Table().padTop(ranking.rows().isEmpty() ? 0 : 14);
        int next = 1;
        for (Ranking.Row row : ranking.rows()) {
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

    private static Table line(Widgets ui, Ranking.Row row) {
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
