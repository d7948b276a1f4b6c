package dev.evenstep.server.config;

import static dev.evenstep.server.config.Setting.ACME_DIRECTORY;
import static dev.evenstep.server.config.Setting.ACME_EMAIL;
import static dev.evenstep.server.config.Setting.ACME_HTTP_PORT;
import static dev.evenstep.server.config.Setting.ACME_TERMS;
import static dev.evenstep.server.config.Setting.ADVERTISE;
import static dev.evenstep.server.config.Setting.BIND;
import static dev.evenstep.server.config.Setting.BYTES;
import static dev.evenstep.server.config.Setting.CERTIFICATE;
import static dev.evenstep.server.config.Setting.CLUSTER_ADVERTISE;
import static dev.evenstep.server.config.Setting.CLUSTER_NAME;
import static dev.evenstep.server.config.Setting.DATAGRAMS;
import static dev.evenstep.server.config.Setting.HANDSHAKE_SECONDS;
import static dev.evenstep.server.config.Setting.HTTTP_BIND;
import static dev.evenstep.server.config.Setting.HTTTP_PORT;
import static dev.evenstep.server.config.Setting.LOG_LEVEL;
import static dev.evenstep.server.config.Setting.MESSAGES;
import static dev.evenstep.server.config.Setting.METRICS_BIND;
import static dev.evenstep.server.config.Setting.METRICS_PORT;
import static dev.evenstep.server.config.Setting.NATS;
import static dev.evenstep.server.config.Setting.NATS_AUTHORITIES;
import static dev.evenstep.server.config.Setting.NATS_CREDENTIALS;
import static dev.evenstep.server.config.Setting.PLAIN;
import static dev.evenstep.server.config.Setting.PRIVATE_KEY;
import static dev.evenstep.server.config.Setting.PROXIES;
import static dev.evenstep.server.config.Setting.PROXY_PROTOCOL;
import static dev.evenstep.server.config.Setting.REPLAYS_FOLDER;
import static dev.evenstep.server.config.Setting.REPLAYS_MIB;
import static dev.evenstep.server.config.Setting.REPLICAS;
import static dev.evenstep.server.config.Setting.SPECTATORS;
import static dev.evenstep.server.config.Setting.TICKET_ALGORITHM;
import static dev.evenstep.server.config.Setting.TICKET_AUDIENCE;
import static dev.evenstep.server.config.Setting.TICKET_KEY_FILE;
import static dev.evenstep.server.config.Setting.UDP_ADVERTISE;
import static dev.evenstep.server.config.Setting.UDP_BIND;

import dev.evenstep.Text;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.MemberLimits;
import dev.evenstep.net.Home;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.address.Address;
import dev.evenstep.time.Nanos;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One checked and immutable reading of the configuration. */
public final class Config {
    private static final Pattern ADVERTISED =
            Pattern.compile("(?i:evenstep://)?(?<address>[^/#]+)(?<path>(?:/[^/#]+)*)/?(?<key>#.*|)");
    private static final List<String> LEVELS = List.of("error", "warn", "info", "debug", "trace");

    private final MemberLimits memberLimits;
    private final TrustedProxies proxies;
    private final Optional<TicketVerifier> tickets;
    private final Optional<WebhookSettings> webhook;
    private final Map<Setting, Object> given;
    private final Path file;

    private Config(Map<Setting, Object> given, Path file) {
        this.given = given;
        this.file = file;
        memberLimits = new MemberLimits(number(SPECTATORS), number(MESSAGES), number(BYTES), number(DATAGRAMS));
        proxies = new TrustedProxies(texts(PROXIES), isOn(PROXY_PROTOCOL), isOn(PLAIN));
        Stream.of(BIND, UDP_BIND, METRICS_BIND, HTTTP_BIND).forEach(this::address);
        if (!LEVELS.contains(text(LOG_LEVEL).toLowerCase(Locale.ROOT))) {
            throw LOG_LEVEL.bad("must be one of " + String.join(", ", LEVELS));
        }
        if (!text(CLUSTER_NAME).matches("[A-Za-z0-9_-]{1,32}")) {
            throw CLUSTER_NAME.bad("must be up to 32 letters, digits, dashes or underscores");
        }
        given(NATS).ifPresent(this::nats);
        advertise().ifPresent(address -> advertised(address, 1));
        given(UDP_ADVERTISE).ifPresent(address -> advertisedUdp(address, 1));
        excludes(CLUSTER_ADVERTISE, ADVERTISE);
        excludes(ACME_TERMS, CERTIFICATE);
        excludes(ACME_TERMS, PLAIN);
        needs(PLAIN, PROXIES);
        needs(PROXY_PROTOCOL, PROXIES);
        Stream.of(ACME_DIRECTORY, ACME_EMAIL, ACME_HTTP_PORT).forEach(acme -> needs(acme, ACME_TERMS));
        needs(METRICS_PORT, METRICS_BIND);
        needs(REPLAYS_MIB, REPLAYS_FOLDER);
        needs(CERTIFICATE, PRIVATE_KEY);
        needs(PRIVATE_KEY, CERTIFICATE);
        needs(TICKET_ALGORITHM, TICKET_KEY_FILE);
        needs(TICKET_KEY_FILE, TICKET_ALGORITHM);
        needs(TICKET_AUDIENCE, TICKET_ALGORITHM);
        Stream.of(CERTIFICATE, PRIVATE_KEY, REPLAYS_FOLDER).forEach(this::path);
        List<Path> keyFiles = texts(TICKET_KEY_FILE).stream().map(this::resolve).toList();
        tickets = given(TICKET_ALGORITHM)
                .map(algorithm -> new TicketVerifier(algorithm, keyFiles, text(TICKET_AUDIENCE)));
        needs(Setting.RESULTS_WEBHOOK, Setting.RESULTS_SECRET_FILE);
        needs(Setting.RESULTS_SECRET_FILE, Setting.RESULTS_WEBHOOK);
        webhook =
                given(Setting.RESULTS_WEBHOOK).map(url -> WebhookSettings.read(url, path(Setting.RESULTS_SECRET_FILE)));
    }

    public Optional<WebhookSettings> webhook() {
        return webhook;
    }

    public MemberLimits memberLimits() {
        return memberLimits;
    }

    public TrustedProxies proxies() {
        return proxies;
    }

    /** Whom a ticket stands for, or why it is no good. If the server requires none, anyone may come. */
    public AuthResult authenticate(String ticket) {
        return tickets.map(verifier -> verifier.check(ticket)).orElse(AuthResult.ANYONE);
    }

    public static Config standard() {
        return new Config(Map.of(), Path.of(""));
    }

    /** Throws with one line that names the file, and the keys or the line at fault. */
    public static Config read(Path file) throws IOException {
        try {
            return new Config(ConfigFile.read(file), file);
        } catch (IllegalArgumentException e) {
            throw new BadSettings(file + ": " + e.getMessage(), e);
        }
    }

    public int number(Setting setting) {
        return (Integer) value(setting);
    }

    public long nanos(Setting seconds) {
        return number(seconds) * Nanos.SECOND;
    }

    public String text(Setting setting) {
        return (String) value(setting);
    }

    public List<String> texts(Setting setting) {
        return ((List<?>) value(setting)).stream().map(String.class::cast).toList();
    }

    /** Whether it is given, and is not a flag that is off. */
    public boolean isOn(Setting setting) {
        return has(setting) && !value(setting).equals(false);
    }

    /** The address that players are given, under either of the keys for it. */
    public Optional<String> advertise() {
        return given(ADVERTISE).or(() -> given(CLUSTER_ADVERTISE));
    }

    public Duration handshakeTime() {
        return Duration.ofSeconds(number(HANDSHAKE_SECONDS));
    }

    public boolean has(Setting setting) {
        return given.containsKey(setting);
    }

    public Optional<String> given(Setting setting) {
        return has(setting) ? Optional.of(text(setting)) : Optional.empty();
    }

    /** Throws {@link IllegalArgumentException} if {@code urls} are not those of NATS. */
    public NatsSettings nats(String urls) {
        String name = text(CLUSTER_NAME).toLowerCase(Locale.ROOT);
        return new NatsSettings(urls, name, number(REPLICAS), givenPath(NATS_CREDENTIALS), givenPath(NATS_AUTHORITIES));
    }

    public Optional<Path> givenPath(Setting setting) {
        return given(setting).map(this::resolve);
    }

    /** Reads {@code HOST[:PORT][/PATH][#PIN]}. Without a port it has {@code port}. */
    public static ServerAddress advertised(String text, int port) {
        Matcher parts = ADVERTISED.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("The address to advertise must be HOST, HOST:PORT or HOST:PORT/PATH.");
        }
        return ServerAddress.parse(
                advertisedUdp(parts.group("address"), port) + parts.group("path") + "/" + parts.group("key"));
    }

    /** Reads {@code HOST[:PORT]}. Without a port it has {@code port}. */
    public static Address advertisedUdp(String text, int port) {
        Address address = Address.parse(text);
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(address.host());
        if (literal != null && literal.isAnyLocalAddress()) {
            throw new IllegalArgumentException("Nobody can reach a server at " + address.host()
                    + ". Advertise a name or address that players can.");
        }
        return text.matches(".*:\\d+") ? address : new Address(address.host(), port);
    }

    public boolean hasHtttp() {
        return has(HTTTP_BIND) || has(HTTTP_PORT);
    }

    public HostKey hostKey(Home home) throws IOException {
        return has(CERTIFICATE) ? HostKey.given(path(CERTIFICATE), path(PRIVATE_KEY)) : HostKey.of(home);
    }

    public Stream<Setting> differences(Config other) {
        return Stream.of(Setting.values())
                .filter(setting -> !value(setting).equals(other.value(setting))
                        || (setting == HTTTP_PORT && hasHtttp() != other.hasHtttp()));
    }

    private Object value(Setting setting) {
        return given.getOrDefault(setting, setting.standard());
    }

    public Path path(Setting setting) {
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

    public Optional<InetAddress> address(Setting setting) {
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(text(setting));
        if (address == null && has(setting)) {
            throw setting.bad("must be an IP address, such as \"127.0.0.1\"");
        }
        return Optional.ofNullable(address);
    }

    private void needs(Setting one, Setting other) {
        if (isOn(one) && !isOn(other)) {
            throw one.bad("needs " + other.key() + " too");
        }
    }

    private void excludes(Setting one, Setting other) {
        if (isOn(one) && isOn(other)) {
            throw one.bad("cannot go with " + other.key());
        }
    }
}
