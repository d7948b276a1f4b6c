package dev.evenstep.cli;

import dev.evenstep.net.ServerAddress;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The ticket for a server that requires one. */
final class TicketOptions {
    @Option(
            names = "--ticket",
            paramLabel = "TICKET",
            description =
                    "From the game's backend, for a server that requires one. Default: EVENSTEP_TICKET, for the default server alone.")
    private @Nullable String ticket;

    /** The ticket for the server that the command has {@code named}, or the environment's. */
    ScopedCredential ticket(ServerAddress named) throws IOException {
        return ticket == null
                ? ScopedCredential.fromEnvironment("EVENSTEP_TICKET")
                : ScopedCredential.given(ticket, named);
    }
}
