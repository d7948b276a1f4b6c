package dev.evenstep.gdx.ui;

import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.session.Ranking;
import dev.evenstep.session.Wording;

/** Lays a ranking out, and marks where places are left out. */
final class RankingTable {
    private RankingTable() {}

    static Table build(Widgets ui, Ranking ranking) {
        var table = new Table().padTop(ranking.rows().isEmpty() ? 0 : 14);
        int next = 1;
        for (Ranking.Row row : ranking.rows()) {
            if (row.place() > next) {
                table.add(ui.label("· · ·", Size.BODY, Tone.DIM))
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
            line.background(ui.canvas.drawable(Palette.mix(ui.colour(Tone.PANEL), ui.colour(Tone.ACCENT), 0.2f), 8, 0));
        }
        Tone figures = row.own() ? Tone.ACCENT : Tone.DIM;
        line.add(ui.label(Wording.ordinal(row.place()), Size.BODY, figures)).width(72);
        line.add(ui.line(row::name, Size.BODY, row.own() ? Tone.ACCENT : Tone.TEXT))
                .growX()
                .minWidth(0);
        line.add(ui.label(row.score(), Size.BODY, figures)).padLeft(16);
        return line.pad(0, 16, 0, 16);
    }
}
