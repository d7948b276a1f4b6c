package dev.evenstep.cli;

import dev.evenstep.net.Home;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.Settings;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "default-server", description = "Show or set the server that a bare room code refers to.")
final class DefaultServerCommand implements Callable<Integer> {
    private static final String VARIABLE = "EVENSTEP_SERVER";

    @Parameters(paramLabel = "ADDRESS", arity = "0..1", description = "What the server printed when it started.")
    private @Nullable String address;

    @Option(names = "--forget", description = "Have no default server.")
    private boolean forget;

    @Mixin
    private Output output = new Output();

    /** The server that was {@code given}, or else the environment's, or else the home's. */
    static Optional<ServerAddress> find(@Nullable String given) throws IOException {
        String text = given == null || given.isEmpty() ? System.getenv(VARIABLE) : given;
        return text == null || text.isEmpty()
                ? new Settings(Home.standard()).server()
                : Optional.of(ServerAddress.parse(text));
    }

    static ServerAddress require(@Nullable String given) throws IOException {
        return find(given)
                .orElseThrow(
                        () -> new IllegalArgumentException("There is no default server. Give a server's address, or"
                                + " set one with 'evenstep default-server ADDRESS'."));
    }

    @Override
    public Integer call() throws IOException {
        if (forget && address != null) {
            throw new IllegalArgumentException("Give an address or --forget, not both.");
        } else if (forget || address != null) {
            new Settings(Home.standard()).server(Optional.ofNullable(address).map(ServerAddress::parse));
        }
        Optional<String> server = find(null).map(ServerAddress::toString);
        if (!System.getenv().getOrDefault(VARIABLE, "").isEmpty()) {
            output.note(VARIABLE + " is set, and comes before the saved setting.");
        }
        output.print(
                Output.event("default-server").put("address", server.orElse(null)),
                server.orElse("There is no default server."));
        return 0;
    }
}
