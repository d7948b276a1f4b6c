package dev.evenstep.server;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.evenstep.Text;
import dev.evenstep.net.Home;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.port.Address;
import dev.evenstep.room.MemberLimits;
import dev.evenstep.server.cluster.NatsSettings;
import dev.evenstep.time.Nanos;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One checked and immutable reading of the configuration. */
final class Config {
    private static final int VERSION = 1;
    private static final Pattern ADVERTISED =
            Pattern.compile("(?i:evenstep://)?(?<address>[^/#]+)(?<path>(?:/[^/#]+)*)/?(?<key>#.*|)");
    private static final List<String> LEVELS = List.of("error", "warn", "info", "debug", "trace");

    final MemberLimits allowance;
    final TrustedProxies proxies;
    final Optional<TicketVerifier> tickets;
    final Optional<InetAddress> bind;
    final Optional<InetAddress> udpBind;
    final Optional<InetAddress> metricsBind;
    final Optional<InetAddress> htttpBind;
    final Optional<NatsSettings> nats;
    private final Map<Setting, Object> given;
    private final Path file;

    private Config(Map<Setting, Object> given, Path file) {
        this.given = given;
        this.file = file;
        allowance = new MemberLimits(
                number(Setting.SPECTATORS), number(Setting.MESSAGES), number(Setting.BYTES), number(Setting.DATAGRAMS));
        proxies = new TrustedProxies(texts(Setting.PROXIES), isOn(Setting.PROXY_PROTOCOL), isOn(Setting.PLAIN));
        bind = address(Setting.BIND);
        udpBind = address(Setting.UDP_BIND);
        metricsBind = address(Setting.METRICS_BIND);
        htttpBind = address(Setting.HTTTP_BIND);
        if (!LEVELS.contains(text(Setting.LOG_LEVEL).toLowerCase(Locale.ROOT))) {
            throw Setting.LOG_LEVEL.bad("must be one of " + String.join(", ", LEVELS));
        }
        if (!text(Setting.CLUSTER_NAME).matches("[A-Za-z0-9_-]{1,32}")) {
            throw Setting.CLUSTER_NAME.bad("must be up to 32 letters, digits, dashes or underscores");
        }
        nats = given(Setting.NATS).map(this::access);
        advertise().ifPresent(address -> advertised(address, 1));
        given(Setting.UDP_ADVERTISE).ifPresent(address -> advertisedUdp(address, 1));
        excludes(Setting.CLUSTER_ADVERTISE, Setting.ADVERTISE);
        excludes(Setting.ACME_TERMS, Setting.CERTIFICATE);
        excludes(Setting.ACME_TERMS, Setting.PLAIN);
        needs(Setting.PLAIN, Setting.PROXIES);
        needs(Setting.PROXY_PROTOCOL, Setting.PROXIES);
        Stream.of(Setting.ACME_DIRECTORY, Setting.ACME_EMAIL, Setting.ACME_HTTP_PORT)
                .forEach(acme -> needs(acme, Setting.ACME_TERMS));
        needs(Setting.METRICS_PORT, Setting.METRICS_BIND);
        needs(Setting.REPLAYS_MIB, Setting.REPLAYS_FOLDER);
        needs(Setting.CERTIFICATE, Setting.PRIVATE_KEY);
        needs(Setting.PRIVATE_KEY, Setting.CERTIFICATE);
        needs(Setting.TICKET_ALGORITHM, Setting.TICKET_KEY_FILE);
        needs(Setting.TICKET_KEY_FILE, Setting.TICKET_ALGORITHM);
        needs(Setting.TICKET_AUDIENCE, Setting.TICKET_ALGORITHM);
        Stream.of(Setting.CERTIFICATE, Setting.PRIVATE_KEY, Setting.REPLAYS_FOLDER)
                .forEach(this::path);
        tickets = has(Setting.TICKET_ALGORITHM)
                ? Optional.of(new TicketVerifier(
                        text(Setting.TICKET_ALGORITHM),
                        texts(Setting.TICKET_KEY_FILE).stream()
                                .map(this::resolve)
                                .toList(),
                        text(Setting.TICKET_AUDIENCE)))
                : Optional.empty();
    }

    static Config standard() {
        return new Config(Map.of(), Path.of(""));
    }

    /** Throws with one line that names the file, and the key or the line that is at fault. */
    static Config read(Path file) throws IOException {
        try {
            JsonNode root = new TomlMapper().readTree(Files.readString(file).replaceFirst("^\uFEFF", ""));
            // Without this, a file that is caught half written would lift the create key and the tickets.
            if (!root.path("version").isInt() || root.path("version").intValue() != VERSION) {
                throw new IllegalArgumentException(
                        "version must be " + VERSION + ". Begin the file with 'version = " + VERSION + "'.");
            }
            var given = new EnumMap<Setting, Object>(Setting.class);
            collect("", root, given);
            return new Config(given, file);
        } catch (JsonProcessingException e) {
            String line = e.getLocation() == null
                    ? ""
                    : " near line " + e.getLocation().getLineNr();
            throw new BadSettings(
                    file + " is not TOML" + line + ": " + Text.clean(e.getOriginalMessage(), 200) + ".", e);
        } catch (CharacterCodingException e) {
            throw new BadSettings(file + " is not UTF-8 text. Save it as that.", e);
        } catch (IOException e) {
            throw new IOException("Cannot read " + file + ". Check the path and its permissions.", e);
        } catch (IllegalArgumentException e) {
            throw new BadSettings(file + ": " + e.getMessage(), e);
        }
    }

    private static void collect(String prefix, JsonNode table, Map<Setting, Object> given) {
        for (Map.Entry<String, JsonNode> entry : table.properties()) {
            String key = prefix + entry.getKey();
            Optional<Setting> setting = Setting.named(key);
            if (setting.isPresent()) {
                given.put(setting.get(), setting.get().read(entry.getValue()));
            } else if (entry.getValue().isObject()
                    && Stream.of(Setting.values()).anyMatch(known -> known.key.startsWith(key + "."))) {
                collect(key + ".", entry.getValue(), given);
            } else if (!key.equals("version")) {
                throw new IllegalArgumentException(
                        "there is no setting " + Text.clean(key, 80) + ". See docs/server.md.");
            }
        }
    }

    int number(Setting setting) {
        return (Integer) value(setting);
    }

    long nanos(Setting seconds) {
        return number(seconds) * Nanos.SECOND;
    }

    String text(Setting setting) {
        return (String) value(setting);
    }

    List<String> texts(Setting setting) {
        return ((List<?>) value(setting)).stream().map(String.class::cast).toList();
    }

    /** Whether it is given, and is not a flag that is off. */
    boolean isOn(Setting setting) {
        return has(setting) && !value(setting).equals(false);
    }

    /** The address that players are given, under either of the keys for it. */
    Optional<String> advertise() {
        return given(Setting.ADVERTISE).or(() -> given(Setting.CLUSTER_ADVERTISE));
    }

    Duration handshakeTime() {
        return Duration.ofSeconds(number(Setting.HANDSHAKE_SECONDS));
    }

    boolean has(Setting setting) {
        return given.containsKey(setting);
    }

    Optional<String> given(Setting setting) {
        return has(setting) ? Optional.of(text(setting)) : Optional.empty();
    }

    /** Throws {@link IllegalArgumentException} if {@code urls} are not those of NATS. */
    NatsSettings access(String urls) {
        return new NatsSettings(
                urls,
                text(Setting.CLUSTER_NAME).toLowerCase(Locale.ROOT),
                number(Setting.REPLICAS),
                given(Setting.NATS_CREDENTIALS).map(this::resolve),
                given(Setting.NATS_AUTHORITIES).map(this::resolve));
    }

    /** Reads {@code HOST[:PORT][/PATH][#PIN]}. Without a port it has {@code port}. */
    static ServerAddress advertised(String text, int port) {
        Matcher parts = ADVERTISED.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("The address to advertise must be HOST, HOST:PORT or HOST:PORT/PATH.");
        }
        return ServerAddress.parse(
                advertisedUdp(parts.group("address"), port) + parts.group("path") + "/" + parts.group("key"));
    }

    /** Reads {@code HOST[:PORT]}. Without a port it has {@code port}. */
    static Address advertisedUdp(String text, int port) {
        Address address = Address.parse(text);
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(address.host());
        if (literal != null && literal.isAnyLocalAddress()) {
            throw new IllegalArgumentException("Nobody can reach a server at " + address.host()
                    + ". Advertise a name or address that players can.");
        }
        return text.matches(".*:\\d+") ? address : new Address(address.host(), port);
    }

    boolean hasHtttp() {
        return has(Setting.HTTTP_BIND) || has(Setting.HTTTP_PORT);
    }

    HostKey hostKey(Home home) throws IOException {
        return has(Setting.CERTIFICATE)
                ? HostKey.given(path(Setting.CERTIFICATE), path(Setting.PRIVATE_KEY))
                : HostKey.of(home);
    }

    Stream<Setting> differences(Config other) {
        return Stream.of(Setting.values())
                .filter(setting -> !value(setting).equals(other.value(setting))
                        || (setting == Setting.HTTTP_PORT && hasHtttp() != other.hasHtttp()));
    }

    private Object value(Setting setting) {
        return given.getOrDefault(setting, setting.standard());
    }

    Path path(Setting setting) {
        return resolve(text(setting));
    }

    /** A path is relative to the file. One that begins with {@code ~/} is in the user's home folder, as in a shell. */
    private Path resolve(String path) {
        if (path.matches("~([/\\\\].*)?")) {
            return Path.of(System.getProperty("user.home"), path.substring(1));
        } else if (path.matches("(~[\\w.-]+[/\\\\]|\\$|%\\w+%).*")) {
            throw new IllegalArgumentException("the path " + Text.clean(path, 200)
                    + " needs a shell to expand it. Write it out, or begin it with ~/.");
        }
        return file.resolveSibling(path);
    }

    private Optional<InetAddress> address(Setting setting) {
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(text(setting));
        if (address == null && has(setting)) {
            throw setting.bad("must be an IP address, such as \"127.0.0.1\"");
        }
        return Optional.ofNullable(address);
    }

    private void needs(Setting one, Setting other) {
        if (isOn(one) && !isOn(other)) {
            throw one.bad("needs " + other.key + " too");
        }
    }

    private void excludes(Setting one, Setting other) {
        if (isOn(one) && isOn(other)) {
            throw one.bad("cannot go with " + other.key);
        }
    }
}
