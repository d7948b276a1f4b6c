package dev.evenstep.net.port;

import dev.evenstep.Bytes;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Bounds how many of something are held at once, overall and by each address. Any thread may call it. */
public final class Quota {
    private final Map<Bytes, Integer> held = new HashMap<>();
    private int total;

    /** What counts as one address: all of an IPv4 one, and the /64 of an IPv6 one, which any subscriber has whole. */
    static Bytes subscriber(InetAddress address) {
        byte[] bytes = address.getAddress();
        return Bytes.of(Arrays.copyOf(bytes, Math.min(bytes.length, 8)));
    }

    /** Returns false if none is left for {@code address}. The bounds are arguments, so that they may change. */
    public boolean take(InetAddress address, int overall, int perAddress) {
        return take(address, 1, overall, perAddress);
    }

    /** Takes all of {@code count}, or none. */
    public synchronized boolean take(InetAddress address, int count, int overall, int perAddress) {
        if (count > 0 && (total + count > overall || held.getOrDefault(subscriber(address), 0) + count > perAddress)) {
            return false;
        }
        add(address, count);
        return true;
    }

    public void release(InetAddress address) {
        release(address, 1);
    }

    public synchronized void release(InetAddress address, int count) {
        add(address, -count);
    }

    private void add(InetAddress address, int count) {
        total += count;
        held.merge(subscriber(address), count, Integer::sum);
        held.remove(subscriber(address), 0);
    }

    public synchronized int total() {
        return total;
    }
}
