package dev.evenstep.rollback;

import dev.evenstep.Effect;
import dev.evenstep.Events;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Turns the effects of ticks that are simulated many times into one cue each, then a retraction or a confirmation. */
final class EffectMatcher {
    private final Events events;
    private final ArrayDeque<Effect> cued = new ArrayDeque<>();

    /** Cued by ticks that a rollback has undone, and not yet emitted again. */
    private final ArrayDeque<Effect> doubted = new ArrayDeque<>();

    private final List<Effect> ofThisStep = new ArrayList<>();

    EffectMatcher(Events events) {
        this.events = events;
    }

    void emitted(Effect effect) {
        ofThisStep.add(effect);
    }

    /**
     * Ends a step. Its effects are not {@code wanted} if it failed, or only repeated a confirmed tick. {@code muted} ones
     * get no cue, so they must be certain.
     */
    void stepped(boolean wanted, boolean muted) {
        for (int i = 0; wanted && i < ofThisStep.size(); i++) {
            Effect effect = ofThisStep.get(i);
            cued.add(effect);
            if (!doubted.remove(effect) && !muted) {
                events.cue(effect);
            }
        }
        ofThisStep.clear();
    }

    void doubtFrom(int tick) {
        while (!cued.isEmpty() && cued.getLast().tick() >= tick) {
            doubted.addFirst(cued.removeLast());
        }
    }

    void retractDoubted() {
        while (!doubted.isEmpty()) {
            events.retracted(doubted.removeFirst());
        }
    }

    void confirm(int tick) {
        while (!cued.isEmpty() && cued.getFirst().tick() <= tick) {
            events.confirmed(cued.removeFirst());
        }
    }
}
