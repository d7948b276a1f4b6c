package dev.evenstep.server.certificates;

import java.time.Duration;

/** A failed attempt to get a certificate. Its message names the cause for the operator, with no full stop. */
final class AcmeFailure extends Exception {
    private final boolean countsTowardsRateLimit;
    private final Duration retryAfter;

    AcmeFailure(String message, boolean countsTowardsRateLimit, Duration retryAfter) {
        super(message);
        this.countsTowardsRateLimit = countsTowardsRateLimit;
        this.retryAfter = retryAfter;
    }

    /** Whether the authority may have counted a validation or a certificate for this attempt. */
    boolean countsTowardsRateLimit() {
        return countsTowardsRateLimit;
    }

    /** How long the authority asked to be left alone; zero if it did not. */
    Duration retryAfter() {
        return retryAfter;
    }
}
