package dev.evenstep.replication;

import dev.evenstep.Limits;
import dev.evenstep.Viewable;
import dev.evenstep.state.GameCallGuard;

/**
 * Calls {@link Viewable#priority} through the {@link GameCallGuard}, and checks the result. The call is made for every part
 * and viewer, so its numbers are passed in fields and never boxed.
 */
final class PriorityQuery {
    private int part;
    private int seat;
    private int priority;

    int of(Viewable game, int part, int seat) {
        this.part = part;
        this.seat = seat;
        GameCallGuard.run(PriorityQuery::ask, this, game);
        return priority;
    }

    private void ask(Viewable game) {
        priority = Limits.check("A part's priority", game.priority(part, seat), Viewable.HIDDEN, Viewable.PREDICTED);
    }
}
