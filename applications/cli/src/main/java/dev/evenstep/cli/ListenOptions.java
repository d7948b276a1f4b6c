package dev.evenstep.cli;

import dev.evenstep.net.Network;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a hosted room listens. */
final class ListenOptions {
    @Option(names = "--bind", paramLabel = "ADDRESS", description = "Host on this address only.")
    private @Nullable InetAddress bind;

    @Option(names = "--port", paramLabel = "N", description = "For TCP and UDP. Default: 7420; 0 picks a free one.")
    private @Nullable Integer port;

    boolean isGiven() {
        return bind != null || port != null;
    }

    Network network() {
        Network network = bind == null ? Network.defaults() : Network.defaults().withBind(bind);
        return port == null ? network : network.withPort(port);
    }
}
