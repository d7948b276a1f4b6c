package dev.evenstep.examples.docs;

import dev.evenstep.GameWithResult;
import dev.evenstep.MatchResult;
import dev.evenstep.ResultHook;
import dev.evenstep.Tick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The code of docs/backend.md, among the things that it takes for granted. */
final class BackendCode {
    private BackendCode() {}

    static final class Duel implements GameWithResult {
        final int[] scores = new int[2];

        @Override
        public void step(Tick tick) {}

        @Override
        public String result() {
            return "{\"scores\": " + Arrays.toString(scores) + "}";
        }
    }

    public static final class Rankings implements ResultHook {
        @Override
        public void deliver(MatchResult result) throws IOException {
            store(result.id(), result.result());
        }

        private static void store(String id, String result) throws IOException {
            Files.writeString(Path.of(id), result);
        }
    }
}
