package dev.evenstep.testkit.determinism;

import java.io.IOException;
import java.util.List;

/** Compiles a game to WebAssembly, and runs {@link MatchRepeater#answer} on it in browsers. {@code evenstep-browser-check} provides it. */
public interface BrowserRunner {
    /** The game cannot be compiled, or a browser could not play it to the end. */
    final class Failure extends Exception {
        private final List<String> details;

        public Failure(String message, List<String> details) {
            super(message);
            this.details = details;
        }

        List<String> details() {
            return details;
        }
    }

    /** A compiled game. */
    interface Program extends AutoCloseable {
        /** {@code browser} is the name or path of a program. */
        byte[] answer(String browser, byte[] question) throws Failure, IOException, InterruptedException;

        @Override
        void close() throws IOException;
    }

    /** The game's type is in the static {@code field} of {@code holder}. If that is empty, the holder is the game's provider. */
    Program compile(Class<?> holder, String field) throws Failure, IOException;
}
