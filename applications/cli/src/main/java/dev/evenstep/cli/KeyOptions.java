package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Limits;
import dev.evenstep.net.ServerAddress;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The key with which to create rooms. It is never on the command line, where other users could read it. */
final class KeyOptions {
    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            description =
                    "Holds the key that the server requires to create a room. Default: $EVENSTEP_CREATE_KEY, for the default server alone.")
    private @Nullable Path file;

    boolean isGiven() {
        return file != null;
    }

    /** The key for the server that the command has {@code named}, or the environment's. */
    ScopedCredential key(ServerAddress named) throws IOException {
        if (file == null) {
            return ScopedCredential.fromEnvironment("EVENSTEP_CREATE_KEY");
        }
        try (InputStream in = Files.newInputStream(SimCommand.file(file))) {
            return ScopedCredential.given(new String(in.readNBytes(2 * Limits.CREDENTIAL_CHARACTERS), UTF_8), named);
        }
    }
}
