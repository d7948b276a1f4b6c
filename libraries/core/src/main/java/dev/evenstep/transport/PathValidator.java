package dev.evenstep.transport;

import dev.evenstep.Limits;
import dev.evenstep.time.Nanos;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Lets a room use a member's address only once the member has shown that it receives there. */
final class PathValidator {
    private static final long RETRY = 50 * Nanos.MILLI;

    private final LongSupplier random;
    private @Nullable DatagramSender candidate;
    private long token;
    private int credit;
    private long retryAt;

    PathValidator(LongSupplier random) {
        this.random = random;
    }

    long token() {
        return token;
    }

    /**
     * Notes {@code received} bytes from an unproven path, and says whether to send it a challenge of {@code cost} bytes
     * now. It is never sent more than it has sent, so a forged source address amplifies nothing.
     */
    boolean shouldChallenge(DatagramSender from, int received, int cost, long now) {
        if (!from.equals(candidate)) {
            candidate = from;
            token = random.getAsLong();
            credit = 0;
            retryAt = now;
        }
        credit = Math.min(credit + received, Limits.DATAGRAM_BYTES);
        if (credit < cost || now < retryAt) {
            return false;
        }
        credit -= cost;
        retryAt = now + RETRY;
        return true;
    }

    /** The path that {@code response} proves, whichever way that came back. A token is good once. */
    @Nullable
    DatagramSender provenBy(long response) {
        DatagramSender proven = response == token ? candidate : null;
        candidate = proven == null ? candidate : null;
        return proven;
    }
}
