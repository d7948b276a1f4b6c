package dev.evenstep.presentation.games;

import dev.evenstep.presentation.input.Action;
import dev.evenstep.presentation.input.LocalPlayerInput;
import java.util.EnumSet;
import java.util.Set;

/** For games whose input is held: a key that was tapped between two ticks counts as down for the next. */
final class TapLatch {
    private final LocalPlayerInput person;
    private final Set<Action> tapped = EnumSet.noneOf(Action.class);

    TapLatch(LocalPlayerInput person) {
        this.person = person;
        person.listen((action, down) -> {
            if (down) {
                tapped.add(action);
            }
        });
    }

    /** Gives {@code bit} if the action is down, and otherwise 0. Call it once a tick. */
    int take(Action action, int bit) {
        return tapped.remove(action) || person.isDown(action) ? bit : 0;
    }

    void reset() {
        tapped.clear();
    }
}
