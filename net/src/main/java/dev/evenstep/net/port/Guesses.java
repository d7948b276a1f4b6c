package dev.evenstep.net.port;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.room.Budget;
import dev.evenstep.wire.Nanos;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;

/** Bounds the rate of wrong guesses at a secret, overall and from each address. It is for one thread. */
public final class Guesses {
    public static final int PER_MINUTE = 600;
    public static final int PER_ADDRESS_PER_MINUTE = 10;
    public static final Refusal TOO_MANY = new Refusal(
            Refusal.Reason.RATE_LIMITED, "Too many wrong codes or keys have been tried. Wait a minute, and try again.");

    private final Budget everyone = new Budget();
    // Only a guess that the overall budget allows adds an entry, which bounds the map.
    private final Map<Bytes, Budget> guessers = new HashMap<>();
    private long forgetAt;

    /**
     * Whether the guesser may learn how its guess did. Once a budget is spent a right guess is refused too, since
     * otherwise a refusal would only be another word for "wrong". Each rate is for a minute, and is also the burst.
     */
    public boolean allows(InetAddress address, boolean right, int overall, int perAddress, long now) {
        Budget own = guessers.getOrDefault(Quota.subscriber(address), new Budget());
        if (!hasOneLeft(own, perAddress, now) || !hasOneLeft(everyone, overall, now)) {
            return false;
        }
        if (!right) {
            charge(address, overall, perAddress, now);
        }
        return true;
    }

    /** Counts a wrong guess that was allowed, here or at another server. Those that several allow at once become a debt. */
    public void charge(InetAddress address, int overall, int perAddress, long now) {
        if (now >= forgetAt) {
            forgetAt = now + 60 * Nanos.SECOND;
            guessers.values().removeIf(budget -> budget.take(0, 0, perAddress / 60.0, now));
        }
        guessers.computeIfAbsent(Quota.subscriber(address), guesser -> new Budget())
                .take(1, Double.MAX_VALUE, perAddress / 60.0, now);
        everyone.take(1, Double.MAX_VALUE, overall / 60.0, now);
    }

    private static boolean hasOneLeft(Budget budget, int perMinute, long now) {
        return budget.take(0, perMinute - 1, perMinute / 60.0, now);
    }
}
