package dev.evenstep.desktop;

import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.desktop.ui.Control;
import dev.evenstep.desktop.ui.Widgets;
import dev.evenstep.presentation.LobbyModel;
import dev.evenstep.presentation.LobbyModel.MemberRow;
import dev.evenstep.presentation.LobbyModel.VacantRow;
import dev.evenstep.presentation.draw.Canvas;
import dev.evenstep.presentation.draw.Palette;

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
        var row = new Table().background(ui.box(Palette.WELL, 10, 0)).pad(0, 18, 0, 18);
        row.add(ui.label(vacant.number(), Widgets.BODY, Palette.DIM))
                .minWidth(44)
                .padRight(8);
        row.add(ui.label(vacant.text(), Widgets.BODY, Palette.DIM)).growX();
        return row;
    }

    private Control row(MemberRow row) {
        String name = model.name(row);
        var control = new Control(ui, row.toString(), () -> model.askAbout(row)).fill(Palette.PANEL);
        control.add(ui.label(
                        row.isSeated() ? Integer.toString(row.seat() + 1) : "",
                        Widgets.BODY,
                        Palette.seat(Math.max(0, row.seat()))))
                .width(44)
                .padRight(8);
        control.add(ui.line(() -> name, Widgets.BODY, Palette.TEXT)).growX().minWidth(0);
        control.add(ui.label(model.role(row), Widgets.SMALL, Palette.ACCENT)).pad(0, 10, 0, 20);
        control.add(ui.label(() -> model.ping(row), Widgets.SMALL, Palette.DIM)).width(66);
        control.add(ui.picture((canvas, area) -> drawMark(canvas, area, row))).size(26, 20);
        control.add(ui.label(() -> model.state(row), Widgets.SMALL, Palette.TEXT))
                .width(76);
        if (isOwner) {
            control.add(ui.label("•••", Widgets.SMALL, Palette.DIM)).padLeft(10);
        }
        return control;
    }

    private void drawMark(Canvas canvas, Rectangle area, MemberRow row) {
        float x = area.x + 9;
        float y = area.y + area.height / 2;
        switch (model.state(row)) {
            case "ready", "playing" -> {
                canvas.circle(x, y, 9, Palette.GREEN);
                canvas.line(x - 4, y, x - 1, y - 3, 2, Palette.WELL);
                canvas.line(x - 1, y - 3, x + 4, y + 3, 2, Palette.WELL);
            }
            case "offline" -> canvas.circle(x, y, 9, Palette.RED);
            case "not ready" -> canvas.ring(x, y, 9, 2, Palette.DIM);
            default -> {}
        }
    }
}
