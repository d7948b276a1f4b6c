package dev.evenstep.server.certificates;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * When to renew, and when to try again after a failure. Times are on the wall clock, as a certificate's are, since the
 * monotonic clock stands still while a machine is suspended.
 */
final class RenewalSchedule {
    /**
     * For failures that the authority counts. Let's Encrypt allows five failed validations an hour, and this makes four
     * in the first: at 0, 2, 8 and 26 minutes.
     */
    private static final Backoff RATE_LIMITED = new Backoff(Duration.ofMinutes(2), 3, Duration.ofHours(6));

    /** For the others, such as an authority that is out of reach. */
    private static final Backoff UNLIMITED = new Backoff(Duration.ofSeconds(2), 2, Duration.ofHours(1));

    /** Let's Encrypt issues five certificates a week for one name. */
    private static final Duration WRONG_CLOCK_INTERVAL = Duration.ofDays(2);

    private Instant renewAt = Instant.MIN;
    private Instant retryAt = Instant.MIN;
    private int rateLimitedFailures;
    private int unlimitedFailures;

    private record Backoff(Duration first, int factor, Duration max) {
        Duration after(int failures) {
            double seconds = (double) first.toSeconds() * Math.pow(factor, failures - 1);
            return Duration.ofSeconds((long) Math.min(seconds, (double) max.toSeconds()));
        }
    }

    /** A certificate is renewed when a third of its lifetime is left. */
    void onLoaded(Instant notBefore, Instant notAfter) {
        renewAt = notAfter.minus(Duration.between(notBefore, notAfter).dividedBy(3));
    }

    /** A new certificate is never due at once, even if it is backdated or this machine's clock is ahead. */
    void onIssued(Instant notBefore, Instant notAfter, Instant now) {
        onLoaded(notBefore, notAfter);
        Duration minInterval = notAfter.isAfter(now)
                ? Duration.between(now, notAfter).dividedBy(2)
                : Collections.min(List.of(Duration.between(notBefore, renewAt), WRONG_CLOCK_INTERVAL));
        renewAt = Collections.max(List.of(renewAt, now.plus(minInterval)));
        rateLimitedFailures = 0;
        unlimitedFailures = 0;
    }

    /** Returns the time until the next attempt. */
    Duration onFailure(AcmeFailure failure, Instant now) {
        Duration backoff = failure.countsTowardsRateLimit()
                ? RATE_LIMITED.after(++rateLimitedFailures)
                : UNLIMITED.after(++unlimitedFailures);
        return waitFor(Collections.max(List.of(backoff, failure.retryAfter())), now);
    }

    /** For a failure that does not involve the authority. Returns the time until the next attempt. */
    Duration onLocalFailure(Instant now) {
        return waitFor(UNLIMITED.after(++unlimitedFailures), now);
    }

    private Duration waitFor(Duration delay, Instant now) {
        retryAt = now.plus(delay);
        return delay;
    }

    boolean isRenewalDue(Instant now) {
        return !now.isBefore(renewAt);
    }

    boolean isBackingOff(Instant now) {
        return now.isBefore(retryAt);
    }
}
