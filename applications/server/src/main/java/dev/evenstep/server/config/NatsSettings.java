package dev.evenstep.server.config;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How to reach a cluster's NATS.
 *
 * @param urls one or more, between commas. They may hold a password or a token, so no message repeats them
 * @param name keeps clusters apart that share a NATS account
 * @param replicas how many NATS servers hold the directory, or {@link #AUTOMATIC_REPLICAS}
 * @param authorities a PEM file of those that sign the certificate of NATS
 */
public record NatsSettings(
        String urls, String name, int replicas, Optional<Path> credentials, Optional<Path> authorities) {
    /** Three replicas where NATS has the servers for them, and otherwise one. */
    public static final int AUTOMATIC_REPLICAS = 0;

    /** Throws {@link IllegalArgumentException} with one line for the operator. */
    public NatsSettings {
        urls = Stream.of(urls.split(",", -1)).map(NatsSettings::url).collect(Collectors.joining(","));
    }

    private static String url(String given) {
        String[] parts = given.strip().split("://", 2);
        String scheme = parts.length == 1 ? "nats" : parts[0].toLowerCase(Locale.ROOT);
        try {
            var url = new URI(scheme + "://" + parts[parts.length - 1]).parseServerAuthority();
            if (List.of("nats", "tls").contains(scheme) && url.getHost() != null && url.getPort() <= 65535) {
                return url.toString();
            }
        } catch (URISyntaxException e) {
            // Its message has the URL.
        }
        throw new IllegalArgumentException(
                "The URL of NATS must be nats://[USER:PASSWORD@]HOST[:PORT], or the same with"
                        + " tls://. Put commas between several, and percent-encode a password's punctuation.");
    }

    /** If one URL asks for TLS, it is used for all. */
    public boolean hasTlsUrl() {
        return Stream.of(urls.split(",")).anyMatch(url -> url.startsWith("tls://"));
    }

    /** The servers, without credentials. */
    @Override
    public String toString() {
        return urls.replaceAll("//[^,]*@", "//");
    }
}
