package dev.evenstep.testkit.invariants;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Setup;
import dev.evenstep.Viewable;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.testkit.Violation;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows the views that one member gets, and holds them to the {@link AuthorityHistory}. */
public final class ReplicaChecker implements HistoryListener {
    private final String who;
    private final ConfirmedHistory confirmedHistory;
    private final Supplier<List<Integer>> seatsInRoom;

    /** Every seat that it has had in this match, and the spectator's if it has had none. */
    private final Set<Integer> seats = new TreeSet<>();

    private @Nullable AuthorityHistory check;
    private boolean wasThereThroughout;
    private int nextEffect;

    public ReplicaChecker(String who, ConfirmedHistory confirmedHistory, Supplier<List<Integer>> seatsInRoom) {
        this.who = who;
        this.confirmedHistory = confirmedHistory;
        this.seatsInRoom = seatsInRoom;
    }

    @Override
    public void begin(Setup setup) {
        check = setup.rules().mode().hasViews() ? confirmedHistory.of(setup).views() : null;
        seats.clear();
        noteSeats();
        wasThereThroughout = check != null && check.effects() == 0;
        nextEffect = 0;
    }

    /** Call it whenever the member's seats may have changed. */
    void noteSeats() {
        List<Integer> now = seatsInRoom.get();
        boolean first = seats.isEmpty();
        wasThereThroughout &= !seats.addAll(now.isEmpty() ? List.of(Viewable.SPECTATOR) : now) || first;
    }

    @Override
    public void part(int tick, int part, byte[] bytes) {
        AuthorityHistory check = requireNonNull(this.check);
        if (!check.wasShown(tick, part, bytes, seats)) {
            noteSeats();
            require(
                    check.wasShown(tick, part, bytes, seats),
                    "has a part " + part + " that it was not shown on tick " + tick);
        }
    }

    @Override
    public void effect(Effect effect, IntPredicate hears) {
        AuthorityHistory check = requireNonNull(this.check);
        if (!check.isAt(check.next(nextEffect, seats), effect)) {
            noteSeats();
        }
        int index = check.next(nextEffect, seats);
        while (!wasThereThroughout && index < check.effects() && !check.isAt(index, effect)) {
            index = check.next(index + 1, seats);
        }
        require(check.isAt(index, effect), "was told of an effect twice, out of turn or wrongly: " + effect);
        nextEffect = index + 1;
    }

    @Override
    public void end(Ending ending) {
        if (check != null
                && (ending.reason() == Ending.Reason.FINISHED || ending.reason() == Ending.Reason.TICK_LIMIT)) {
            require(!wasThereThroughout || check.next(nextEffect, seats) == check.effects(), "missed the last effects");
        }
    }

    private void require(boolean holds, String problem) {
        if (!holds) {
            throw new Violation(Violation.Invariant.TRUE_VIEWS, who + " " + problem);
        }
    }
}
