package dev.evenstep.session;

import java.util.List;

/** Steps through choices that go round. */
public final class ChoiceCycle {
    private ChoiceCycle() {}

    public static <T> T step(List<? extends T> choices, T from, int steps) {
        return choices.get(Math.floorMod(choices.indexOf(from) + steps, choices.size()));
    }
}
