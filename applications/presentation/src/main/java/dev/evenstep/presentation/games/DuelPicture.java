package dev.evenstep.presentation.games;

import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Effect;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.gdx.draw.Palette;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Draws one or two boards side by side, one's own on the left, and what passes between them. */
final class DuelPicture {
    private static final float SWAP_SECONDS = 0.35f;

    /** Where two boards with their sidebars would have smaller cells than this, the second is drawn small and bare. */
    private static final float MIN_CELL = 16;

    private static final float SMALL_BOARD_SCALE = 0.4f;

    /** In its own cells, with its garbage bar and its margins. */
    private static final float BARE_BOARD_WIDTH = 13;

    private DuelPicture() {}

    static List<PlayfieldPicture> draw(BlocksFrame frame, Rectangle area, List<Integer> seats) {
        List<Integer> ordered = seats.stream()
                .sorted(Comparator.comparing(one -> one != frame.viewer()))
                .toList();
        float cellByWidth = area.width / seats.size() / (Sidebars.WIDTH + 1);
        float cellByHeight = area.height / PlayfieldPicture.HEIGHT;
        List<PlayfieldPicture> wells = seats.size() == 2 && cellByWidth < Math.min(MIN_CELL, cellByHeight)
                ? drawLargeAndSmall(frame, area, ordered)
                : drawAlike(frame, area, ordered, Math.min(cellByWidth, cellByHeight));
        if (wells.size() == 2) {
            drawAttacks(frame, wells.get(0), wells.get(1));
            drawAttacks(frame, wells.get(1), wells.get(0));
        }
        if (frame.game().isSwitchWarningOn() && !frame.game().isOver()) {
            wells.forEach(well -> drawWarning(frame, well));
        }
        return wells;
    }

    private static List<PlayfieldPicture> drawAlike(
            BlocksFrame frame, Rectangle area, List<Integer> seats, float cell) {
        float apart = Math.min(area.width / 2, (Sidebars.WIDTH + 3) * cell);
        // After a switch, each board slides over from where it was.
        float swap = 1 - 2 * frame.cues().strength(Blocks.SWITCH, Effect.NO_SEAT, SWAP_SECONDS);
        Vector2 centre = area.getCenter(new Vector2());
        List<PlayfieldPicture> wells = new ArrayList<>();
        for (int seat : seats) {
            float x = centre.x + (wells.size() - (seats.size() - 1) / 2f) * apart * swap;
            var well = new PlayfieldPicture(frame, seat, x, centre.y, cell);
            new Sidebars(frame, well).draw();
            well.draw();
            wells.add(well);
        }
        return wells;
    }

    private static List<PlayfieldPicture> drawLargeAndSmall(BlocksFrame frame, Rectangle area, List<Integer> seats) {
        float cell = Math.min(
                area.height / PlayfieldPicture.HEIGHT,
                area.width / (Sidebars.WIDTH + SMALL_BOARD_SCALE * BARE_BOARD_WIDTH));
        float smallCell = Math.min(0.7f * cell, (area.width - Sidebars.WIDTH * cell) / BARE_BOARD_WIDTH);
        Vector2 centre = area.getCenter(new Vector2());
        var large =
                new PlayfieldPicture(frame, seats.get(0), centre.x - BARE_BOARD_WIDTH * smallCell / 2, centre.y, cell);
        var small =
                new PlayfieldPicture(frame, seats.get(1), centre.x + Sidebars.WIDTH * cell / 2, centre.y, smallCell);
        new Sidebars(frame, large).draw();
        large.draw();
        small.draw();
        return List.of(large, small);
    }

    private static void drawAttacks(BlocksFrame frame, PlayfieldPicture from, PlayfieldPicture to) {
        var bar = new Vector2(to.bounds.x - to.cell / 2, to.bounds.y + to.cell);
        frame.cues()
                .latest(Blocks.SENT, from.seat, 0.35f)
                .ifPresent(cue ->
                        frame.missile(cue, from.centre(), bar, cue.effect().value(), Palette.ORANGE));
    }

    private static void drawWarning(BlocksFrame frame, PlayfieldPicture well) {
        Rectangle field = well.bounds;
        frame.canvas().outline(field.x - 5, field.y - 5, field.width + 9, field.height + 9, 7, 4, Palette.YELLOW);
        SharedIcons.pill(
                frame.canvas(),
                "SWITCH IN " + Sidebars.secondsToSwitch(frame.game()),
                well.centre().x,
                field.y + 17.5f * well.cell,
                0.9f * well.cell,
                Palette.YELLOW,
                Palette.WELL);
    }
}
