package dev.evenstep.net.host;

import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.HttpHeaders;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.function.Consumer;

/** How connections reach a listener: straight from clients, or through proxies that say who the client is. */
public interface ClientAddressResolver {
    ClientAddressResolver DIRECT = new ClientAddressResolver() {};

    /** Whether a proxy has ended TLS, so that connections come without it. */
    default boolean isPlain() {
        return false;
    }

    /**
     * Starts on a new connection. It closes that, or calls {@code next} once what remains to be read is the client's own: with
     * the client's address, or with none if only the upgrade request will say.
     */
    default void open(SocketChannel channel, Consumer<Optional<InetSocketAddress>> next) {
        next.accept(Optional.of(channel.remoteAddress()));
    }

    /** The client on whose behalf {@code proxy} makes this upgrade request. */
    default InetSocketAddress forwardedFor(InetSocketAddress proxy, HttpHeaders request) {
        return proxy;
    }
}
