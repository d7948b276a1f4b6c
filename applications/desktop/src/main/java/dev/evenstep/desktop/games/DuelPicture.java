package dev.evenstep.desktop.games;

import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Effect;
import dev.evenstep.desktop.draw.Palette;
import dev.evenstep.games.blocks.Blocks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Draws one or two boards side by side, one's own on the left, and what passes between them. */
final class DuelPicture {
    private static final float SWAP_SECONDS = 0.35f;

    private DuelPicture() {}

    static List<PlayfieldPicture> draw(BlocksFrame frame, Rectangle area, List<Integer> seats) {
        float cell = Math.min(area.height / PlayfieldPicture.HEIGHT, area.width / seats.size() / (Sidebars.WIDTH + 1));
        float apart = Math.min(area.width / 2, (Sidebars.WIDTH + 3) * cell);
        // After a switch, each board slides over from where it was.
        float swap = 1 - 2 * frame.cues().strength(Blocks.SWITCH, Effect.NO_SEAT, SWAP_SECONDS);
        Vector2 centre = area.getCenter(new Vector2());
        List<PlayfieldPicture> wells = new ArrayList<>();
        for (int seat : seats.stream()
                .sorted(Comparator.comparing(one -> one != frame.viewer()))
                .toList()) {
            float x = centre.x + (wells.size() - (seats.size() - 1) / 2f) * apart * swap;
            var well = new PlayfieldPicture(frame, seat, x, centre.y, cell);
            new Sidebars(frame, well).draw();
            well.draw();
            wells.add(well);
        }
        if (wells.size() == 2) {
            drawAttacks(frame, wells.get(0), wells.get(1));
            drawAttacks(frame, wells.get(1), wells.get(0));
        }
        if (frame.game().isSwitchWarningOn() && !frame.game().isOver()) {
            wells.forEach(well -> drawWarning(frame, well));
        }
        return wells;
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
