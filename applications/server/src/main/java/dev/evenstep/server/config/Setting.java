package dev.evenstep.server.config;

import com.fasterxml.jackson.databind.JsonNode;
import dev.evenstep.Limits;
import dev.evenstep.lobby.MemberLimits;
import dev.evenstep.net.host.GuessRateLimiter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every key of the configuration file, with its default and its range. */
@SuppressWarnings("ImmutableEnumChecker") // Each default is text, a number, a flag or an empty list.
public enum Setting {
    BIND("listen.bind", ""),
    PORT("listen.port", 7420, 0, 65535),
    UDP_BIND("listen.udp_bind", ""),
    UDP_PORT("listen.udp_port", 7420, 0, 65535),
    ADVERTISE("listen.advertise", ""),
    UDP_ADVERTISE("listen.udp_advertise", ""),
    PLAIN("listen.plain", false),
    PROXIES("listen.proxies", List.of()),
    PROXY_PROTOCOL("listen.proxy_protocol", false),
    THREADS("listen.threads", 0, 0, 256),
    CERTIFICATE("listen.certificate", ""),
    PRIVATE_KEY("listen.private_key", ""),
    ACME_TERMS("acme.agree_to_terms", false),
    ACME_DIRECTORY("acme.directory", "https://acme-v02.api.letsencrypt.org/directory"),
    ACME_EMAIL("acme.email", ""),
    ACME_HTTP_PORT("acme.http_port", 80, 1, 65535),
    METRICS_BIND("metrics.bind", ""),
    METRICS_PORT("metrics.port", 9420, 0, 65535),
    HTTTP_BIND("htttp.bind", ""),
    HTTTP_PORT("htttp.port", 7421, 0, 65535),
    REPLAYS_FOLDER("replays.folder", ""),
    REPLAYS_MIB("replays.max_mib", 1024),
    RESULTS_WEBHOOK("results.webhook", ""),
    RESULTS_SECRET_FILE("results.secret_file", ""),
    NATS("cluster.nats", ""),
    CLUSTER_ADVERTISE("cluster.advertise", ""),
    STOP_SECONDS("cluster.stop_seconds", 25),
    CLUSTER_NAME("cluster.name", "evenstep"),
    REPLICAS("cluster.replicas", 0, 0, 5),
    NATS_CREDENTIALS("cluster.credentials_file", ""),
    NATS_AUTHORITIES("cluster.ca_file", ""),
    LOG_LEVEL("log.level", "info"),
    CREATE_KEY("rooms.create_key", ""),
    EMPTY_SECONDS("rooms.empty_seconds", 30),
    IDLE_SECONDS("rooms.idle_seconds", 1800),
    TICKET_ALGORITHM("tickets.algorithm", ""),
    TICKET_KEY_FILE("tickets.key_file", List.of()),
    TICKET_AUDIENCE("tickets.audience", ""),
    MEMORY_MIB("limits.memory_mib", 0, 0, 100_000_000),
    MEMORY_MIB_PER_ADDRESS("limits.memory_mib_per_address", 0, 0, 100_000_000),
    ROOMS("limits.rooms", 1000),
    ROOMS_PER_ADDRESS("limits.rooms_per_address", 128),
    MEMBERS("limits.members", 4000),
    MEMBERS_PER_ADDRESS("limits.members_per_address", 200),
    BOTS("limits.bots", 400, 0, 100_000_000),
    BOTS_PER_ADDRESS("limits.bots_per_address", 200, 0, 100_000_000),
    SPECTATORS("limits.spectators_per_room", Limits.SPECTATORS, 0, Limits.SPECTATORS),
    CONNECTIONS("limits.connections", 8000),
    CONNECTIONS_PER_ADDRESS("limits.connections_per_address", 400),
    HANDSHAKES("limits.handshakes", 1024),
    HANDSHAKES_PER_ADDRESS("limits.handshakes_per_address", 128),
    HANDSHAKE_SECONDS("limits.handshake_seconds", 10),
    GUESSES("limits.wrong_codes_per_minute", GuessRateLimiter.Rates.DEFAULT.overall()),
    GUESSES_PER_ADDRESS("limits.wrong_codes_per_minute_per_address", GuessRateLimiter.Rates.DEFAULT.perAddress()),
    MESSAGES("limits.messages_per_second", MemberLimits.DEFAULT.messagesPerSecond()),
    BYTES("limits.bytes_per_second", MemberLimits.DEFAULT.bytesPerSecond()),
    DATAGRAMS("limits.datagrams_per_second", MemberLimits.DEFAULT.datagramsPerSecond()),
    BACKLOG_MIB("limits.backlog_mib", 32, 1, 48);

    private final String key;

    private final Object standard;
    private final int min;
    private final int max;

    /** The default's type is the setting's: text, a flag, or a list, which may also be given as one text. */
    Setting(String key, Object standard) {
        this(key, standard, 1, 100_000_000);
    }

    Setting(String key, Object standard, int min, int max) {
        this.key = key;
        this.standard = standard;
        this.min = min;
        this.max = max;
    }

    public static Optional<Setting> named(String key) {
        return Stream.of(values()).filter(setting -> setting.key.equals(key)).findFirst();
    }

    public String key() {
        return key;
    }

    Object standard() {
        return standard;
    }

    boolean needsRestart() {
        Stream<String> sections =
                Stream.of("listen.", "acme.", "metrics.", "htttp.", "replays.", "results.webhook", "cluster.");
        return sections.anyMatch(key::startsWith) && this != CERTIFICATE && this != PRIVATE_KEY && this != STOP_SECONDS;
    }

    /** The complaint never repeats the value, which may be a secret. */
    Object read(JsonNode value) {
        if (standard instanceof List) {
            boolean several = value.isArray() && !value.isEmpty();
            return several ? value.valueStream().map(this::text).toList() : List.of(text(value));
        }
        return standard instanceof String ? text(value) : standard instanceof Integer ? number(value) : flag(value);
    }

    // An empty create key, from a template's unset variable, must not open the server to all.
    private String text(JsonNode value) {
        if (!value.isTextual() || value.textValue().isBlank()) {
            String list = standard instanceof List ? " or a list of such" : "";
            throw bad("must be text in quotes" + list + ", and not empty");
        }
        return value.textValue().strip();
    }

    private boolean flag(JsonNode value) {
        if (!value.isBoolean()) {
            throw bad("must be true or false, without quotes");
        }
        return value.booleanValue();
    }

    private int number(JsonNode value) {
        if (!value.isIntegralNumber() || !value.canConvertToInt() || value.intValue() < min || value.intValue() > max) {
            throw bad("must be a whole number from " + min + " to " + max
                    + (value.isTextual() ? ", without quotes" : ""));
        }
        return value.intValue();
    }

    IllegalArgumentException bad(String complaint) {
        return new IllegalArgumentException(key + " " + complaint + ".");
    }
}
