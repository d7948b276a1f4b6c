package dev.evenstep.cli;

import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.session.CreateKey;
import java.io.IOException;
import java.util.Optional;

/**
 * A ticket or a create key, and the one server that it is meant for. One from the command line is for the server that the same
 * command names. One from the environment outlives any command, so it is for the default server alone.
 *
 * @param server empty if there is no credential, or no server that it could be for
 */
record ScopedCredential(String text, Optional<ServerAddress> server) {
    static ScopedCredential fromEnvironment(String variable) throws IOException {
        String text = System.getenv().getOrDefault(variable, "").strip();
        return new ScopedCredential(text, text.isEmpty() ? Optional.empty() : DefaultServerCommand.find(null));
    }

    static ScopedCredential given(String text, ServerAddress server) {
        return new ScopedCredential(text.strip(), Optional.of(server));
    }

    CreateKey asCreateKey() {
        return new CreateKey(text, server);
    }

    Network asTicketOf(Network network) {
        return server.map(meant -> network.withTicket(meant, text)).orElse(network);
    }
}
