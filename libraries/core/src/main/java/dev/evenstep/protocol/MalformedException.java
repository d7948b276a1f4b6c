package dev.evenstep.protocol;

/** Bytes that are not what the format says. It is the only way in which a decoder fails. */
public final class MalformedException extends Exception {
    public MalformedException(String problem) {
        // Anyone on the network can cause one, so it skips the cost of a stack trace.
        super(problem, null, false, false);
    }
}
