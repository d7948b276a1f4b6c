package dev.evenstep.net.host;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.lobby.JoinHandler;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.address.AddressPrefix;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.protocol.Message.RoomRequest;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.TokenBucket;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Decides whether a caller may learn that a room has its code, for a hosting player and a server alike. It bounds the rate of wrong
 * guesses overall, from each address and from each {@link AddressPrefix}. A guesser is named by the bytes of its address, or by any
 * others that stand for who it is known to be. It is for one thread.
 */
public final class GuessRateLimiter {
    /** Wrong guesses in a minute, which is also the burst. */
    public record Rates(int overall, int perAddress) {
        public static final Rates DEFAULT = new Rates(600, 10);
    }

    /** How a request stands to the room that it names. */
    public enum Claim {
        /** It has a member's token, or the invite's secret. */
        PROVEN,
        /** The code is right, and no secret from this caller: the room is listed, or the caller has just created it. */
        PUBLIC_CODE,
        RIGHT_CODE,
        WRONG_CODE
    }

    private final LongSupplier clock;
    private final Supplier<Rates> rates;
    private final Consumer<Bytes> onWrongGuess;
    private final TokenBucket everyone = new TokenBucket();

    // Only a guess that the overall budget allows adds an entry, which bounds the map.
    private final Map<AddressPrefix, TokenBucket> guessers = new HashMap<>();
    private long forgetAt;

    /** {@code rates} is asked each time, so a change applies at once. */
    public GuessRateLimiter(LongSupplier clock, Supplier<Rates> rates, Consumer<Bytes> onWrongGuess) {
        this.clock = clock;
        this.rates = rates;
        this.onWrongGuess = onWrongGuess;
    }

    /**
     * Throws unless the request may reach its room. A wrong secret, and a Resume without a member's token, get the same answer whatever
     * the code, and so cost no guess. The answer to the latter is {@code noPlace}.
     */
    public void admit(RoomRequest request, Claim claim, Bytes guesser, Refusal noPlace) throws RefusedException {
        if (claim == Claim.PROVEN) {
            return;
        } else if (request instanceof Resume) {
            throw new RefusedException(noPlace);
        } else if (!request.credentials().secret().isEmpty()) {
            String cause = "It has closed, or the invite is mistyped.";
            String message = "There is no room " + request.code() + " here for this invite. " + cause;
            throw new RefusedException(Reason.NO_SUCH_ROOM, message);
        } else if (claim != Claim.PUBLIC_CODE) {
            guess(guesser, claim == Claim.RIGHT_CODE);
        }
        if (claim == Claim.WRONG_CODE) {
            throw new RefusedException(JoinHandler.noSuchRoom(request.code()));
        }
    }

    /** Once a budget is spent this throws for a right guess too, since otherwise a refusal would only be another word for "wrong". */
    public void guess(Bytes guesser, boolean right) throws RefusedException {
        boolean allowed = hasOneLeft(everyone, rates.get().overall());
        for (AddressPrefix prefix : AddressPrefix.of(guesser)) {
            allowed &= hasOneLeft(guessers.getOrDefault(prefix, new TokenBucket()), perMinute(prefix));
        }
        if (!allowed) {
            String advice = "Use the room's whole invite, or wait a minute.";
            throw new RefusedException(Reason.RATE_LIMITED, "Too many wrong codes or keys have been tried. " + advice);
        } else if (!right) {
            charge(guesser);
            onWrongGuess.accept(guesser);
        }
    }

    /** Counts a wrong guess that was allowed, here or at another server. Those that several allow at once become a debt. */
    public void charge(Bytes guesser) {
        long now = clock.getAsLong();
        if (now >= forgetAt) {
            forgetAt = now + 60 * Nanos.SECOND;
            guessers.entrySet()
                    .removeIf(spent -> spent.getValue().tryConsume(0, 0, perMinute(spent.getKey()) / 60.0, now));
        }
        for (AddressPrefix prefix : AddressPrefix.of(guesser)) {
            TokenBucket budget = guessers.computeIfAbsent(prefix, unknown -> new TokenBucket());
            budget.tryConsume(1, Double.MAX_VALUE, perMinute(prefix) / 60.0, now);
        }
        everyone.tryConsume(1, Double.MAX_VALUE, rates.get().overall() / 60.0, now);
    }

    private long perMinute(AddressPrefix prefix) {
        return prefix.limit(rates.get().overall(), rates.get().perAddress());
    }

    private boolean hasOneLeft(TokenBucket budget, long perMinute) {
        return budget.tryConsume(0, perMinute - 1.0, perMinute / 60.0, clock.getAsLong());
    }
}
