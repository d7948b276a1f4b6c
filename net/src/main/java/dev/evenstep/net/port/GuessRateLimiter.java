package dev.evenstep.net.port;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.TokenBucket;
import java.util.HashMap;
import java.util.Map;

/** Bounds the rate of wrong guesses at a secret, overall, from each address and from each {@link AddressPrefix}. A guesser
 * is named by the bytes of its address, or by any others that stand for who it is known to be. It is for one thread. */
public final class GuessRateLimiter {
    public static final int PER_MINUTE = 600;
    public static final int PER_ADDRESS_PER_MINUTE = 10;
    public static final Refusal TOO_MANY = new Refusal(
            Refusal.Reason.RATE_LIMITED,
            "Too many wrong codes or keys have been tried. Use the room's whole invite, or wait a minute.");

    private final TokenBucket everyone = new TokenBucket();
    // Only a guess that the overall budget allows adds an entry, which bounds the map.
    private final Map<AddressPrefix, TokenBucket> guessers = new HashMap<>();
    private long forgetAt;

    public static Refusal noSuchRoom(RoomCode code) {
        return new Refusal(Refusal.Reason.NO_SUCH_ROOM, "There is no room " + code + " here. Check the code.");
    }

    /** The one answer to a wrong secret, whether or not a room has the code. */
    public static Refusal noSuchInvite(RoomCode code) {
        return new Refusal(
                Refusal.Reason.NO_SUCH_ROOM,
                "There is no room " + code + " here for this invite. It has closed, or the invite is mistyped.");
    }

    /**
     * Whether the guesser may learn how its guess did. Once a budget is spent a right guess is refused too, since
     * otherwise a refusal would only be another word for "wrong". Each rate is for a minute, and is also the burst.
     */
    public boolean allows(Bytes guesser, boolean right, int overall, int perAddress, long now) {
        boolean mayGuess = hasOneLeft(everyone, overall, now)
                && AddressPrefix.of(guesser).stream()
                        .allMatch(prefix -> hasOneLeft(
                                guessers.getOrDefault(prefix, new TokenBucket()),
                                prefix.limit(overall, perAddress),
                                now));
        if (!mayGuess) {
            return false;
        }
        if (!right) {
            charge(guesser, overall, perAddress, now);
        }
        return true;
    }

    /** Counts a wrong guess that was allowed, here or at another server. Those that several allow at once become a debt. */
    public void charge(Bytes guesser, int overall, int perAddress, long now) {
        if (now >= forgetAt) {
            forgetAt = now + 60 * Nanos.SECOND;
            guessers.entrySet()
                    .removeIf(entry ->
                            entry.getValue().tryConsume(0, 0, entry.getKey().limit(overall, perAddress) / 60.0, now));
        }
        for (AddressPrefix prefix : AddressPrefix.of(guesser)) {
            guessers.computeIfAbsent(prefix, unknown -> new TokenBucket())
                    .tryConsume(1, Double.MAX_VALUE, prefix.limit(overall, perAddress) / 60.0, now);
        }
        everyone.tryConsume(1, Double.MAX_VALUE, overall / 60.0, now);
    }

    private static boolean hasOneLeft(TokenBucket budget, long perMinute, long now) {
        return budget.tryConsume(0, perMinute - 1.0, perMinute / 60.0, now);
    }
}
