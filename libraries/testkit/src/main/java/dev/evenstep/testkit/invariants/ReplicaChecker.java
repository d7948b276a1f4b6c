package dev.evenstep.testkit.invariants;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.EntityGame;
import dev.evenstep.Game;
import dev.evenstep.Setup;
import dev.evenstep.Viewable;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.state.PartNumbers;
import dev.evenstep.testkit.Violation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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

    /** The same, as the lists of seats that it has had at one time. */
    private final Set<List<Integer>> viewers = new HashSet<>();

    private final Supplier<Game> copy;

    /** The newest version of each entity that it has. */
    private final Map<Integer, byte[]> entities = new HashMap<>();

    private @Nullable AuthorityHistory check;
    private boolean wasThereThroughout;
    private int nextEffect;

    public ReplicaChecker(
            String who, ConfirmedHistory confirmedHistory, Supplier<List<Integer>> seatsInRoom, Supplier<Game> copy) {
        this.copy = copy;
        this.who = who;
        this.confirmedHistory = confirmedHistory;
        this.seatsInRoom = seatsInRoom;
    }

    @Override
    public void begin(Setup setup) {
        check = setup.rules().mode().hasViews() ? confirmedHistory.of(setup).views() : null;
        seats.clear();
        viewers.clear();
        entities.clear();
        noteSeats();
        wasThereThroughout = check != null && check.effects() == 0;
        nextEffect = 0;
    }

    /** Call it whenever the member's seats may have changed. */
    void noteSeats() {
        List<Integer> now = seatsInRoom.get();
        if (viewers.add(now) && check != null) {
            check.entities().addViewer(now);
        }
        boolean first = seats.isEmpty();
        wasThereThroughout &= !seats.addAll(now.isEmpty() ? List.of(Viewable.SPECTATOR) : now) || first;
    }

    @Override
    public void part(int tick, int part, byte[] bytes) {
        AuthorityHistory check = requireNonNull(this.check);
        if (PartNumbers.isRemoval(part, bytes)) {
            entities.remove(PartNumbers.entityId(part));
        } else if (PartNumbers.isEntity(part)) {
            int id = PartNumbers.entityId(part);
            entities.put(id, bytes);
            noteSeats();
            require(
                    check.entities().wasShown(tick, id, bytes, viewers),
                    "has an entity that it was not shown on tick " + tick);
        } else if (!check.wasShown(tick, part, bytes, seats)) {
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
            if (copy.get() instanceof EntityGame game) {
                noteSeats();
                var drawn = new HashSet<Integer>();
                game.entities().forEach(entity -> drawn.add(entity.id()));
                require(
                        check.entities().isLatest(entities, viewers),
                        "was left with other entities than it sees at the end");
                require(drawn.equals(entities.keySet()), "has other entities in its copy than it was sent");
            }
        }
    }

    private void require(boolean holds, String problem) {
        if (!holds) {
            throw new Violation(Violation.Invariant.TRUE_VIEWS, who + " " + problem);
        }
    }
}
