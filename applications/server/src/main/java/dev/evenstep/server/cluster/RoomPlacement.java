package dev.evenstep.server.cluster;

import dev.evenstep.GameInfo;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses nodes for rooms, the least loaded first. Any thread may call it. */
public final class RoomPlacement {
    /** What has been sent to each node since its load last changed, so that a burst does not all go one way. */
    private final Map<NodeInfo, Integer> sent = new HashMap<>();

    /** Those of {@code nodes} that can take a room. Of two with the same load, the earlier stays first. */
    public synchronized List<NodeInfo> rank(List<NodeInfo> nodes, NodeInfo.Space needed, Optional<GameInfo> code) {
        sent.keySet().retainAll(nodes);
        Optional<String> game = code.map(Digests::of);
        return nodes.stream()
                .filter(node -> node.load().free().fits(needed))
                .filter(node -> game.map(node.games()::contains).orElse(true))
                .sorted(Comparator.comparingInt(node -> node.load().weight() + sent.getOrDefault(node, 0)))
                .toList();
    }

    public synchronized void sent(NodeInfo node, NodeInfo.Space taken) {
        sent.merge(node, taken.rooms() + taken.members() + taken.bots(), Integer::sum);
    }
}
