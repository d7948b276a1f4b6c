package dev.evenstep.net;

import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;

/** Bounds how many of something are held at once, overall and by each address. */
final class Quota {
    private final int overall;
    private final int perAddress;
    private final Map<InetAddress, Integer> held = new HashMap<>();
    private int total;

    Quota(int overall, int perAddress) {
        this.overall = overall;
        this.perAddress = perAddress;
    }

    /** Returns false if none is left for {@code address}. Otherwise it holds one until {@code release} completes. */
    boolean take(InetAddress address, io.netty.util.concurrent.Future<?> release) {
        if (total == overall || held.getOrDefault(address, 0) == perAddress) {
            return false;
        }
        total++;
        held.merge(address, 1, Integer::sum);
        release.addListener(done -> {
            total--;
            held.computeIfPresent(address, (same, count) -> count == 1 ? null : count - 1);
        });
        return true;
    }
}
