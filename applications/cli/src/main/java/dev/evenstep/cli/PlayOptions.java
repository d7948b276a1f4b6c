package dev.evenstep.cli;

import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of one member's play, on real sockets or simulated ones. */
final class PlayOptions {
    @Option(names = "--delay", paramLabel = "N|auto", description = "Input delay in ticks. Default: auto.")
    private String delay = "auto";

    @Option(
            names = "--record",
            paramLabel = "FILE",
            description = "Write a replay. A file that is already there is kept under a numbered name.")
    private @Nullable Path record;

    void applyDelay(Options options, GameInfo game) {
        String text = delay.strip();
        if (text.matches("\\d{1,9}")) {
            options.delay(Limits.check("The delay in ticks", Integer.parseInt(text), 0, game.maxLead()));
        } else if (!text.equalsIgnoreCase("auto")) {
            throw new IllegalArgumentException("--delay takes a number of ticks or 'auto', not '" + delay + "'.");
        }
    }

    Optional<ReplayFile> replayFile() throws IOException {
        return record == null ? Optional.empty() : Optional.of(new ReplayFile(record));
    }
}
