package dev.evenstep.net.address;

import dev.evenstep.Limits;
import dev.evenstep.Text;
import dev.evenstep.net.ServerAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;

/** A host's name or IP address, in lower case and without brackets, and its port. */
public record Address(String host, int port) {
    public static final int DEFAULT_PORT = 7420;

    public Address {
        host = host.toLowerCase(Locale.ROOT).replaceAll("^\\[(.*)]$", "$1");
        Limits.check("The port", port, 1, 65535);
        server(bracketed(host) + ":" + port);
    }

    public static Address of(ServerAddress server) {
        return new Address(server.host(), server.port());
    }

    /** Reads {@code HOST} or {@code HOST:PORT}. */
    public static Address parse(String text) {
        URI uri = server(text);
        return new Address(uri.getHost(), uri.getPort() < 0 ? DEFAULT_PORT : uri.getPort());
    }

    private static URI server(String text) {
        try {
            URI uri = new URI("//" + text).parseServerAuthority();
            if (uri.getHost() == null || uri.getUserInfo() != null || !text.equals(uri.getRawAuthority())) {
                throw new URISyntaxException(text, "More than a host and a port");
            }
            return uri;
        } catch (URISyntaxException e) {
            String advice = "Write HOST or HOST:PORT, with an IPv6 address in [brackets].";
            throw new IllegalArgumentException("'" + Text.clean(text, 80) + "' is not a host's address. " + advice, e);
        }
    }

    private static String bracketed(String host) {
        return host.contains(":") ? "[" + host + "]" : host;
    }

    @Override
    public String toString() {
        return bracketed(host) + ":" + port;
    }
}
