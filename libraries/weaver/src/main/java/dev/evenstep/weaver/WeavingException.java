package dev.evenstep.weaver;

/** The classes cannot be woven. The message says why, and what to do. */
public final class WeavingException extends RuntimeException {
    WeavingException(String message) {
        super(message);
    }
}
