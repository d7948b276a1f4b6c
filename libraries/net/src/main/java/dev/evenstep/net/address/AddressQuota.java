package dev.evenstep.net.address;

import dev.evenstep.Bytes;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Bounds how much of something is held at once: overall, by each address, and by each {@link AddressPrefix}. The bounds are
 * arguments, so that they may change. Any thread may call it.
 */
public final class AddressQuota {
    private final Map<AddressPrefix, Long> held = new HashMap<>();
    private long total;

    /** Names the widest range that limits count an address in. */
    public static Bytes widestRange(InetAddress address) {
        List<AddressPrefix> prefixes = AddressPrefix.of(address);
        return prefixes.get(prefixes.size() - 1).bits();
    }

    /** Takes all of {@code count}, or none. */
    public synchronized boolean take(InetAddress address, long count, long overall, long perAddress) {
        add(address, count);
        if (count > 0 && !isWithin(address, overall, perAddress)) {
            add(address, -count);
            return false;
        }
        return true;
    }

    /** Counts it whatever the bounds are. Without an address it counts only overall. */
    public synchronized void add(@Nullable InetAddress address, long count) {
        total += count;
        for (AddressPrefix prefix : prefixes(address)) {
            held.merge(prefix, count, Long::sum);
            held.remove(prefix, 0L);
        }
    }

    public synchronized boolean isWithin(@Nullable InetAddress address, long overall, long perAddress) {
        Predicate<AddressPrefix> fits = prefix -> held.getOrDefault(prefix, 0L) <= prefix.limit(overall, perAddress);
        return total <= overall && prefixes(address).stream().allMatch(fits);
    }

    private static List<AddressPrefix> prefixes(@Nullable InetAddress address) {
        return address == null ? List.of() : AddressPrefix.of(address);
    }

    public synchronized long total() {
        return total;
    }
}
