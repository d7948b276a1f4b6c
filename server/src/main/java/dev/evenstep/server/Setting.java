package dev.evenstep.server;

import com.fasterxml.jackson.databind.JsonNode;
import dev.evenstep.Limits;
import dev.evenstep.net.port.Guesses;
import dev.evenstep.room.Allowance;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every key of the configuration file, with its default and its range. */
enum Setting {
    BIND("listen.bind", ""),
    PORT("listen.port", 7420, 0, 65535),
    THREADS("listen.threads", 0, 0, 256),
    CERTIFICATE("listen.certificate", ""),
    PRIVATE_KEY("listen.private_key", ""),
    METRICS_BIND("metrics.bind", ""),
    METRICS_PORT("metrics.port", 9420, 0, 65535),
    HTTTP_BIND("htttp.bind", ""),
    HTTTP_PORT("htttp.port", 7421, 0, 65535),
    REPLAYS_FOLDER("replays.folder", ""),
    REPLAYS_MIB("replays.max_mib", 1024),
    NATS("cluster.nats", ""),
    ADVERTISE("cluster.advertise", ""),
    CLUSTER_NAME("cluster.name", "evenstep"),
    REPLICAS("cluster.replicas", 0, 0, 5),
    NATS_CREDENTIALS("cluster.credentials_file", ""),
    NATS_AUTHORITIES("cluster.ca_file", ""),
    LOG_LEVEL("log.level", "info"),
    CREATE_KEY("rooms.create_key", ""),
    EMPTY_SECONDS("rooms.empty_seconds", 30),
    IDLE_SECONDS("rooms.idle_seconds", 1800),
    TICKET_ALGORITHM("tickets.algorithm", ""),
    TICKET_KEY_FILE("tickets.key_file", ""),
    TICKET_AUDIENCE("tickets.audience", ""),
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
    GUESSES("limits.wrong_codes_per_minute", Guesses.PER_MINUTE),
    GUESSES_PER_ADDRESS("limits.wrong_codes_per_minute_per_address", Guesses.PER_ADDRESS_PER_MINUTE),
    MESSAGES("limits.messages_per_second", Allowance.DEFAULT.messagesPerSecond()),
    BYTES("limits.bytes_per_second", Allowance.DEFAULT.bytesPerSecond()),
    DATAGRAMS("limits.datagrams_per_second", Allowance.DEFAULT.datagramsPerSecond()),
    BACKLOG_MIB("limits.backlog_mib", 32, 1, 48);

    final String key;
    /** Null for a number. */
    private final @Nullable String text;

    private final int number;
    private final int min;
    private final int max;

    Setting(String key, String text) {
        this(key, text, 0, 0, 0);
    }

    Setting(String key, int number) {
        this(key, number, 1, 100_000_000);
    }

    Setting(String key, int number, int min, int max) {
        this(key, null, number, min, max);
    }

    Setting(String key, @Nullable String text, int number, int min, int max) {
        this.key = key;
        this.text = text;
        this.number = number;
        this.min = min;
        this.max = max;
    }

    static Optional<Setting> named(String key) {
        return Stream.of(values()).filter(setting -> setting.key.equals(key)).findFirst();
    }

    Object standard() {
        return text == null ? number : text;
    }

    boolean needsRestart() {
        return Stream.of("listen.", "metrics.", "htttp.", "replays.", "cluster.")
                .anyMatch(key::startsWith);
    }

    /** The complaint never repeats the value, which may be a secret. */
    Object read(JsonNode value) {
        // An empty create key, from a template's unset variable, must not open the server to all.
        if (text != null && value.isTextual() && !value.textValue().isBlank()) {
            return value.textValue().strip();
        } else if (text != null) {
            throw bad("must be text in quotes, and not empty");
        } else if (!value.isIntegralNumber()
                || !value.canConvertToInt()
                || value.intValue() < min
                || value.intValue() > max) {
            throw bad("must be a whole number from " + min + " to " + max);
        }
        return value.intValue();
    }

    IllegalArgumentException bad(String complaint) {
        return new IllegalArgumentException(key + " " + complaint + ".");
    }
}
