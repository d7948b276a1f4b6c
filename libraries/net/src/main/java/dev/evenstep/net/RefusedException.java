package dev.evenstep.net;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Refusal;

/** A host could not be reached or trusted, or it said no. The message is the refusal's. */
public final class RefusedException extends Exception {
    private final Refusal.Reason reason;

    /** Takes its message from {@code refusal}. */
    public RefusedException(Refusal refusal) {
        this(refusal.reason(), refusal.message());
    }

    /** {@code message} is one line to show. */
    public RefusedException(Refusal.Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    /** The typed reason, and a line to show. */
    public Refusal refusal() {
        return new Refusal(reason, requireNonNull(getMessage()));
    }
}
