package dev.evenstep.gdx;

import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.gdx.ui.Control;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.gdx.ui.Widgets;
import dev.evenstep.session.LobbyModel;
import dev.evenstep.session.LobbyModel.MemberRow;
import dev.evenstep.session.LobbyModel.VacantRow;

/** A lobby's seats and spectators, with their ping and ready marks. The owner presses one to move or remove its member. */
record MemberRows(Widgets ui, LobbyModel model, boolean isOwner) {
    Table build() {
        Table table = Widgets.column();
        table.defaults().height(44).spaceBottom(6);
        for (LobbyModel.Row row : model.rows()) {
            table.add(row instanceof MemberRow member ? row(member) : row((VacantRow) row))
                    .row();
        }
        return table;
    }

    private Table row(VacantRow vacant) {
        Table row = ui.box(Tone.WELL, 10).pad(0, 18, 0, 18);
        row.add(ui.label(vacant.number(), Size.BODY, Tone.DIM)).minWidth(44).padRight(8);
        row.add(ui.label(vacant.text(), Size.BODY, Tone.DIM)).growX();
        return row;
    }

    private Control row(MemberRow row) {
        String name = model.name(row);
        Control control = ui.row(row.toString(), () -> model.askAbout(row));
        control.add(ui.label(
                        row.isSeated() ? Integer.toString(row.seat() + 1) : "",
                        Size.BODY,
                        ui.theme().readable(Palette.seat(Math.max(0, row.seat())))))
                .width(44)
                .padRight(8);
        control.add(ui.line(() -> name, Size.BODY, Tone.TEXT)).growX().minWidth(0);
        control.add(ui.label(model.role(row), Size.SMALL, Tone.ACCENT)).pad(0, 10, 0, 20);
        control.add(ui.label(() -> model.ping(row), Size.SMALL, Tone.DIM)).width(66);
        control.add(ui.picture((canvas, area) -> drawMark(canvas, area, row))).size(26, 20);
        control.add(ui.label(() -> model.state(row).text(), Size.SMALL, Tone.TEXT))
                .minWidth(76);
        if (isOwner) {
            control.add(ui.label("•••", Size.SMALL, Tone.DIM)).padLeft(10);
        }
        return control;
    }

    private void drawMark(Canvas canvas, Rectangle area, MemberRow row) {
        float x = area.x + 9;
        float y = area.y + area.height / 2;
        switch (model.state(row)) {
            case READY, PLAYING -> {
                canvas.circle(x, y, 9, ui.colour(Tone.GOOD));
                canvas.line(x - 4, y, x - 1, y - 3, 2, ui.colour(Tone.WELL));
                canvas.line(x - 1, y - 3, x + 4, y + 3, 2, ui.colour(Tone.WELL));
            }
            case OFFLINE -> canvas.circle(x, y, 9, ui.colour(Tone.BAD));
            case NOT_READY -> canvas.ring(x, y, 9, 2, ui.colour(Tone.DIM));
            case WATCHING -> {}
        }
    }
}
