package dev.evenstep.cli;

/** Ends a command with status 1. The message is the one line that names the cause and what to do. */
final class CommandFailure extends RuntimeException {
    CommandFailure(String message) {
        super(message);
    }
}
