package dev.evenstep.net;

import dev.evenstep.Bytes;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Bounds how many of something are held at once, overall and by each address. It is for one thread. */
public final class Quota {
    private final Map<Bytes, Integer> held = new HashMap<>();
    private final AtomicInteger total = new AtomicInteger();

    /** What counts as one address: all of an IPv4 one, and the /64 of an IPv6 one, which any subscriber has whole. */
    static Bytes subscriber(InetAddress address) {
        byte[] bytes = address.getAddress();
        return Bytes.of(Arrays.copyOf(bytes, Math.min(bytes.length, 8)));
    }

    /** Returns false if none is left for {@code address}. The bounds are arguments, so that they may change. */
    public boolean take(InetAddress address, int overall, int perAddress) {
        if (total() >= overall || held.getOrDefault(subscriber(address), 0) >= perAddress) {
            return false;
        }
        total.incrementAndGet();
        held.merge(subscriber(address), 1, Integer::sum);
        return true;
    }

    public void release(InetAddress address) {
        total.decrementAndGet();
        held.computeIfPresent(subscriber(address), (same, count) -> count == 1 ? null : count - 1);
    }

    /** Any thread may ask. */
    public int total() {
        return total.get();
    }
}
