package dev.evenstep.replication;

import dev.evenstep.Effect;
import dev.evenstep.Events;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Matches the effects that a member predicts with those that the authority reports, so that each is cued once. Late
 * input moves an effect to another tick, so the tick is not compared.
 */
public final class PredictedEffectMatcher {
    private final Events events;
    private final List<Effect> cued = new ArrayList<>();

    /** Cued by ticks that are being predicted again, and not yet emitted again. */
    private final List<Effect> doubted = new ArrayList<>();

    public PredictedEffectMatcher(Events events) {
        this.events = events;
    }

    public void confirmed(Effect effect, boolean muted) {
        if (take(cued, effect) == null && !muted) {
            events.cue(effect);
        }
        events.confirmed(effect);
    }

    void predicted(Effect effect) {
        Effect earlier = take(doubted, effect);
        cued.add(earlier == null ? effect : earlier);
        if (earlier == null) {
            events.cue(effect);
        }
    }

    void doubt() {
        doubted.addAll(cued);
        cued.clear();
    }

    void retractDoubted() {
        doubted.forEach(events::retracted);
        doubted.clear();
    }

    /** No prediction will come true any more. */
    public void retractAll() {
        doubt();
        retractDoubted();
    }

    private static @Nullable Effect take(List<Effect> from, Effect like) {
        for (int i = 0; i < from.size(); i++) {
            Effect effect = from.get(i);
            if (effect.kind() == like.kind() && effect.seat() == like.seat() && effect.value() == like.value()) {
                return from.remove(i);
            }
        }
        return null;
    }
}
