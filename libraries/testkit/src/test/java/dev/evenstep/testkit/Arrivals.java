package dev.evenstep.testkit;

import dev.evenstep.replay.HistoryListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Notes the ticks of the versions of each part that one member gets. */
final class Arrivals implements HistoryListener {
    private final Map<Integer, List<Integer>> ticks = new HashMap<>();

    @Override
    public void part(int tick, int part, byte[] bytes) {
        ticks.computeIfAbsent(part, key -> new ArrayList<>()).add(tick);
    }

    List<Integer> of(int part) {
        return ticks.getOrDefault(part, List.of());
    }
}
