package dev.evenstep.testkit.invariants;

import dev.evenstep.Effect;
import dev.evenstep.Rules;
import dev.evenstep.Viewable;
import dev.evenstep.replication.election.AuthorityCheckpoint.Told;
import dev.evenstep.state.PartSource;
import dev.evenstep.testkit.Violation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/** What the authority of one match has shown and told, for members' views to be held to. */
final class AuthorityHistory {
    // Longer than a view can be on its way, short of an outage.
    static final int TICKS_KEPT = 1 << 10;

    private record Frame(int tick, List<byte[]> parts, BitSet visible) {}

    private final int viewers;
    private final EntityHistory entities;
    private final Map<Integer, List<Frame>> frames = new HashMap<>();
    private final List<Told> effects = new ArrayList<>();

    private int toldBeforeRecovery;

    AuthorityHistory(Rules rules) {
        viewers = rules.memberSeats() + 1;
        entities = new EntityHistory(rules);
    }

    EntityHistory entities() {
        return entities;
    }

    void shown(PartSource source) {
        entities.shown(source);
        var frame = new Frame(source.tick(), new ArrayList<>(), new BitSet());
        for (int part = 0; part < source.parts(); part++) {
            frame.parts().add(source.part(part));
            for (int viewer = 0; viewer < viewers; viewer++) {
                frame.visible().set(part * viewers + viewer, source.priority(part, viewer - 1) != Viewable.HIDDEN);
            }
        }
        // Under rival authorities, one tick can have several.
        List<Frame> ofTick = frames.computeIfAbsent(source.tick() % TICKS_KEPT, slot -> new ArrayList<>(1));
        ofTick.removeIf(old -> old.tick() != frame.tick() || old.equals(frame));
        ofTick.add(frame);
    }

    void onRecovery() {
        toldBeforeRecovery = effects.size();
    }

    /** A recovered room tells of some effects again, which must be the same. */
    void told(Effect effect, IntPredicate hears) {
        Told told = Told.of(effect, viewers - 1, hears);
        if (toldBeforeRecovery == 0
                || effect.tick() > effects.get(toldBeforeRecovery - 1).effect().tick()) {
            effects.add(told);
        } else if (effects.subList(0, toldBeforeRecovery).lastIndexOf(told) < 0) {
            throw new Violation(
                    Violation.Invariant.RECOVERY,
                    "a recovered room has another effect for a tick that was told of: " + effect);
        }
    }

    /** Whether one of {@code seats} was meant to get just these bytes. It is true if the tick is too old to tell. */
    boolean wasShown(int tick, int part, byte[] bytes, Set<Integer> seats) {
        for (Frame frame : frames.getOrDefault(tick % TICKS_KEPT, List.of())) {
            if (frame.tick() > tick
                    || (frame.tick() == tick
                            && Arrays.equals(frame.parts().get(part), bytes)
                            && seats.stream().anyMatch(seat -> frame.visible().get(part * viewers + seat + 1)))) {
                return true;
            }
        }
        return false;
    }

    /** How many effects there have been. */
    int effects() {
        return effects.size();
    }

    /** The place of the first effect from {@code index} on that one of {@code seats} hears, or of the end. */
    int next(int index, Set<Integer> seats) {
        while (index < effects.size() && !isFor(index, seats)) {
            index++;
        }
        return index;
    }

    private boolean isFor(int index, Set<Integer> seats) {
        return seats.stream().anyMatch(seat -> effects.get(index).isHeardBy(seat));
    }

    boolean isAt(int index, Effect effect) {
        return index < effects.size() && effects.get(index).effect().equals(effect);
    }
}
