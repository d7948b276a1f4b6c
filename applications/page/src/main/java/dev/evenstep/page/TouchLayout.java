package dev.evenstep.page;

import dev.evenstep.GameType;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.football.Football;
import dev.evenstep.presentation.input.Action;
import java.util.List;

/**
 * The controls that a game has on a touch screen: a pad for the left thumb, and buttons for the right.
 *
 * @param analog whether the pad is a stick, and not four directions
 * @param wide whether the picture needs the whole width of a phone that is held sideways
 * @param buttons the one that is nearest the thumb first
 */
record TouchLayout(boolean analog, boolean wide, List<Button> buttons) {
    record Button(String label, Action action) {}

    static TouchLayout of(GameType<?> type) {
        if (type.equals(Blocks.TYPE)) {
            return new TouchLayout(
                    false,
                    false,
                    List.of(
                            new Button("Turn ↻", Action.TURN_RIGHT),
                            new Button("Turn ↺", Action.TURN_LEFT),
                            new Button("Drop", Action.PRIMARY),
                            new Button("Hold", Action.SECONDARY)));
        } else if (type.equals(Football.TYPE)) {
            return new TouchLayout(
                    true, true, List.of(new Button("Shoot", Action.PRIMARY), new Button("Pass", Action.SECONDARY)));
        }
        return new TouchLayout(false, false, List.of(new Button("Bomb", Action.PRIMARY)));
    }
}
