package dev.evenstep.server;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.net.Home;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.port.Address;
import dev.evenstep.net.port.ConnectionLimiter;
import dev.evenstep.net.port.IoLoop;
import dev.evenstep.net.port.MemoryBudget;
import dev.evenstep.net.port.PortListener;
import dev.evenstep.net.port.ProcessClock;
import dev.evenstep.net.port.UdpPort;
import dev.evenstep.server.acme.AcmeRenewer;
import dev.evenstep.server.acme.AcmeSettings;
import dev.evenstep.server.cluster.NatsSettings;
import dev.evenstep.server.http.HttpPort;
import dev.evenstep.server.http.HttpPort.Reply;
import dev.evenstep.server.htttp.HtttpPort;
import dev.evenstep.server.log.Logs;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.time.Nanos;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running dedicated server: it starts the parts, reloads them, and stops them in order. Any thread may call it. */
public final class Server implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);
    /** A room whose game is stuck in a loop must not keep the server from stopping. */
    private static final int STOP_SECONDS = 5;

    private static final int HTTPS_PORT = 443;

    private final Launch launch;
    private final Logs logs;
    private final Config atStart;
    private final AtomicReference<Config> config;
    private final long startedAt = ProcessClock.now();
    private final Metrics metrics = new Metrics();
    private final IoLoop front = new IoLoop("evenstep-front");
    private final List<IoLoop> loops;
    private final List<IoLoop> readers;
    final RoomRegistry rooms;
    private final ServerIdentity identity;
    private final Watchdog watchdog = new Watchdog(metrics, this::check);
    private final AtomicBoolean terminating = new AtomicBoolean();
    private final AtomicBoolean stopping = new AtomicBoolean();
    private final PortListener listener;
    private final ConnectionRouter router;
    private final AdminSocket adminSocket;
    private volatile @Nullable HtttpPort htttpPort;
    private volatile Optional<Address> htttp = Optional.empty();
    private volatile @Nullable AcmeRenewer acme;
    private volatile @Nullable HttpPort metricsPort;

    /**
     * What a server is started with.
     *
     * @param bind overrides the file's, as {@code port} does
     * @param games those that rooms follow themselves; any other is relayed
     * @param nats overrides the file's, as {@code advertise} does
     */
    public record Launch(
            Home home,
            Optional<Path> config,
            Optional<InetAddress> bind,
            Optional<Integer> port,
            List<GameType<?>> games,
            Optional<String> nats,
            Optional<String> advertise) {
        /** With no cluster but what the file gives. */
        public Launch(
                Home home,
                Optional<Path> config,
                Optional<InetAddress> bind,
                Optional<Integer> port,
                List<GameType<?>> games) {
            this(home, config, bind, port, games, Optional.empty(), Optional.empty());
        }
    }

    private Server(Launch launch, Logs logs, Config first, HostKey key, AdminSocket adminSocket) throws IOException {
        this.launch = launch;
        this.logs = logs;

        this.adminSocket = adminSocket;
        atStart = first;
        config = new AtomicReference<>(first);
        var capacity = new EffectiveLimits(config::get);
        var memory = new MemoryBudget(capacity::memory);
        // The door runs that game's code here in any case.
        List<GameType<?>> games = Stream.concat(
                        launch.games().stream(), first.hasHtttp() ? Stream.of(HtttpPort.GAME) : Stream.empty())
                .distinct()
                .toList();
        Optional<ReplayStore> replays = first.has(Setting.REPLAYS_FOLDER)
                ? Optional.of(new ReplayStore(
                        first.path(Setting.REPLAYS_FOLDER),
                        (long) first.number(Setting.REPLAYS_MIB) << 20,
                        metrics,
                        memory.sharedAccount()))
                : Optional.empty();
        loops = IntStream.range(0, threads(first, games))
                .mapToObj(i -> IoLoop.paced("evenstep-rooms"))
                .toList();
        // The system spreads every room's clients over all the sockets, so no socket may share a thread with a game's
        // code.
        readers = games.isEmpty()
                ? loops
                : Stream.generate(() -> IoLoop.paced("evenstep-udp"))
                        .limit((loops.size() + 1) / 2)
                        .toList();
        rooms = new RoomRegistry(front, loops, config::get, games, metrics, capacity, memory, replays);
        router = new ConnectionRouter(rooms);
        listener = new PortListener(front, new ConnectionLimiter(capacity::bounds, memory), first.proxies, router);
        identity = new ServerIdentity(listener, launch.home(), key);
    }

    // Relaying is mostly the system's work, and each further thread has more datagrams cross from one to another.
    private static int threads(Config config, List<GameType<?>> games) {
        int given = config.number(Setting.THREADS);
        int cores = Runtime.getRuntime().availableProcessors();
        return given > 0 ? given : games.isEmpty() ? Math.max(1, cores / 2) : cores;
    }

    /** Returns once the server listens, or throws with one line for the operator. */
    public static Server start(Launch launch, Logs logs) throws IOException {
        launch.port().ifPresent(port -> Limits.check("The port", port, 0, 65535));
        Config config =
                launch.config().isPresent() ? Config.read(launch.config().get()) : Config.standard();
        logs.level(config.text(Setting.LOG_LEVEL));
        GameCallGuard.allowParallelCalls();
        var server = new Server(launch, logs, config, config.hostKey(launch.home()), new AdminSocket(launch.home()));
        try {
            server.listen();
        } catch (IOException | RuntimeException e) {
            server.release();
            throw e;
        }
        return server;
    }

    private void listen() throws IOException {
        Optional<InetAddress> bind = launch.bind().or(() -> atStart.bind);
        // Without TLS it must not be reachable from afar by default. Datagrams do not pass the proxy, and are sealed
        // anyway.
        var local = new InetSocketAddress(
                bind.orElse(atStart.proxies.isPlain() ? InetAddress.getLoopbackAddress() : null),
                launch.port().orElse(atStart.number(Setting.PORT)));
        InetAddress udpBind =
                new InetSocketAddress(atStart.udpBind.or(() -> bind).orElse(null), 0).getAddress();
        Optional<NatsSettings> nats = launch.nats().map(atStart::access).or(() -> atStart.nats);
        Optional<String> advertise = launch.advertise().or(atStart::advertise);
        if (advertise.isEmpty() && nats.isPresent() && local.getAddress().isAnyLocalAddress()) {
            throw new IllegalArgumentException(
                    "A node must know where players and other nodes reach it. Give --advertise HOST[:PORT], or --bind one address.");
        } else if (advertise.isEmpty() && (atStart.proxies.areInUse() || atStart.isOn(Setting.ACME_TERMS))) {
            throw new IllegalArgumentException(
                    "Behind a proxy, or with ACME, the server must know where players reach it. Give --advertise HOST[:PORT], or listen.advertise.");
        }

        int port = listener.bind(
                local,
                new UdpPort.Plan(
                        udpBind,
                        atStart.has(Setting.UDP_PORT)
                                ? OptionalInt.of(atStart.number(Setting.UDP_PORT))
                                : OptionalInt.empty(),
                        readers,
                        atStart.number(Setting.MEMBERS),
                        EffectiveLimits.maxUdpSockets()));
        Address bound = PortListener.address(local.getAddress(), port);
        identity.settle(
                new ServerAddress(bound.host(), bound.port(), Optional.empty()),
                advertise.map(text -> Config.advertised(text, atStart.proxies.endTls() ? HTTPS_PORT : port)),
                atStart.proxies.endTls() || atStart.isOn(Setting.ACME_TERMS));
        if (atStart.proxies.endTls()) {
            LOG.info("the proxies are taken to end TLS, and to name each client in X-Forwarded-For");
        }
        advertiseUdp(udpBind);
        if (rooms.replays.isPresent()) {
            rooms.replays.get().open();
        }
        if (atStart.hasHtttp()) {
            openDoor(atStart.htttpBind.orElse(local.getAddress()));
        }
        if (atStart.isOn(Setting.ACME_TERMS)) {
            startAcme(local.getAddress());
        }
        if (nats.isPresent()) {
            join(nats.get());
        }
        if (atStart.metricsBind.isPresent()) {
            metrics.watch(rooms, listener, identity, logs);
            metricsPort = new HttpPort(
                    "metrics",
                    new InetSocketAddress(atStart.metricsBind.get(), atStart.number(Setting.METRICS_PORT)),
                    this::monitor);
            LOG.info("metrics are on {}", NetUtil.toSocketAddressString((InetSocketAddress) metricsPort.address()));
        }
        adminSocket.serve(new AdminCommands(this, rooms, logs));
        rooms.capacity.measure(listener.udp());
        // A room that opened before a node had joined its cluster would have a code that the cluster does not know.
        router.open(true);
        watchdog.start();
        LOG.info(
                "listening on {}; threads for rooms: {}, games that it can run: {}, memory budget: {} MiB",
                bound,
                loops.size(),
                rooms.games.size(),
                rooms.memory.totalBytes() >> 20);
    }

    /** Tells clients where datagrams go, unless that is just where their connection went. */
    private void advertiseUdp(InetAddress udpBind) {
        int port = listener.udp().port();
        if (atStart.has(Setting.UDP_ADVERTISE)) {
            router.advertiseUdp(Config.advertisedUdp(atStart.text(Setting.UDP_ADVERTISE), port)
                    .toString());
        } else if (atStart.has(Setting.UDP_PORT) || atStart.proxies.areInUse()) {
            router.advertiseUdp(":" + port);
        }
        if (atStart.proxies.areInUse() && udpBind.isLoopbackAddress()) {
            LOG.warn("UDP listens on loopback, so players elsewhere play over TCP. Set listen.udp_bind");
        }
    }

    private void startAcme(InetAddress bind) throws IOException {
        var settings = new AcmeSettings(
                identity.address().host(),
                URI.create(atStart.text(Setting.ACME_DIRECTORY)),
                atStart.given(Setting.ACME_EMAIL),
                new InetSocketAddress(bind, atStart.number(Setting.ACME_HTTP_PORT)));
        var renewer = new AcmeRenewer(
                settings, launch.home(), this::useCertificate, () -> metrics.event(Metrics.Event.CERTIFICATE_FAILED));
        acme = renewer;
        renewer.start();
    }

    private void useCertificate(HostKey issued) {
        try {
            identity.use(issued);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Why the latest attempt to get a certificate by ACME failed, if it did. */
    public Optional<String> certificateTrouble() {
        return Optional.ofNullable(acme).flatMap(AcmeRenewer::trouble);
    }

    private void join(NatsSettings nats) throws IOException {
        var cluster = new Cluster(
                nats,
                identity::address,
                () -> htttp.map(open ->
                                htttpAddress(new Address(identity.address().host(), open.port())))
                        .orElse(""),
                rooms,
                router::guessedElsewhere);
        rooms.join(cluster);
        cluster.directory.start();
    }

    /** The watchdog calls this once a second. */
    private synchronized void check() {
        if (acme == null && rooms.config.get().has(Setting.CERTIFICATE)) {
            identity.reloadQuietly(rooms.config.get());
        }
        identity.checkExpiry();
        rooms.cluster().ifPresent(Cluster::checkNodes);
        rooms.all()
                .flatMap(room -> room.summary().members().stream())
                .filter(Lobby.Member::online)
                .forEach(member -> metrics.roundTrip(member.pingMillis()));
    }

    /** Why this node cannot reach its cluster's NATS just now, if it has one and cannot. */
    public Optional<String> clusterTrouble() {
        return rooms.cluster().flatMap(cluster -> cluster.directory.trouble());
    }

    private void openDoor(InetAddress bind) throws IOException {
        var opened = new HtttpPort(new InProcessRoomConnector(rooms, router));
        htttpPort = opened;
        Address where = PortListener.address(
                bind, opened.bind(listener, new InetSocketAddress(bind, atStart.number(Setting.HTTTP_PORT))));
        htttp = Optional.of(where);
        LOG.info("the HTTTP door is open on {}", where);
    }

    private Reply monitor(String method, QueryStringDecoder target) {
        return switch (method + " " + target.path()) {
            case "GET /metrics" -> Reply.text(200, metrics.scrape());
            case "GET /health" ->
                rooms.isDraining()
                        ? Reply.text(503, "draining\n")
                        : rooms.hasStuckThread()
                                ? Reply.text(503, "a thread for rooms is stuck\n")
                                : Reply.text(
                                        200, clusterTrouble().isPresent() ? "ok, but NATS is out of reach\n" : "ok\n");
            default -> Reply.text(404, "GET /metrics or /health.\n");
        };
    }

    /** What players give to {@code --server}: {@code evenstep://HOST:PORT#PIN}, or with {@code #ca} if an authority vouches for it. */
    public String address() {
        return identity.address().toString();
    }

    /** Where scripts play, if the door is open: {@code htttp://HOST:PORT#PIN}. */
    public Optional<String> htttpAddress() {
        return htttp.map(this::htttpAddress);
    }

    private String htttpAddress(Address where) {
        return "htttp://" + where + "#" + identity.pin();
    }

    ObjectNode status() {
        HttpPort monitor = metricsPort;
        ObjectNode status = JsonNodeFactory.instance
                .objectNode()
                .put("event", "status")
                .put("address", address())
                .put("htttp", htttpAddress().orElse(null))
                .put("udpPort", listener.udp().port())
                .put("certificateExpires", identity.expiry().toString())
                .put("pid", ProcessHandle.current().pid())
                .put("uptimeSeconds", (ProcessClock.now() - startedAt) / Nanos.SECOND)
                .put("draining", rooms.isDraining())
                .put("rooms", rooms.count())
                .put("matches", rooms.sum(RoomSummary::matches))
                .put("players", rooms.sum(RoomSummary::players))
                .put("bots", rooms.sum(RoomSummary::bots))
                .put("spectators", rooms.sum(RoomSummary::spectators))
                .put("connections", listener.connections())
                .put("links", rooms.byLink.size())
                .put("connectionLimit", rooms.capacity.connections())
                .put("memberLimit", rooms.capacity.members())
                .put("memoryUsedBytes", rooms.memory.usedBytes())
                .put("memoryBudgetBytes", rooms.memory.totalBytes())
                .put("udpQueueBytes", listener.udp().queueBytes())
                .put(
                        "metrics",
                        monitor == null ? null : NetUtil.toSocketAddressString((InetSocketAddress) monitor.address()))
                .put("logLevel", logs.level())
                .put("logDaemon", logs.usesDaemon())
                .put("droppedLogRecords", logs.dropped());
        rooms.cluster()
                .ifPresent(cluster -> status.put("nodes", cluster.nodes())
                        .put("nats", clusterTrouble().orElse("connected")));
        if (acme != null) {
            status.put("acme", certificateTrouble().orElse("ok"));
        }
        return status;
    }

    public void logStatus() {
        LOG.info(
                "status {}",
                status().without(List.of("event", "address", "htttp")).toString());
    }

    /** Applies the file again, and says what changed. If the file is bad it logs that and throws, and nothing changes. */
    public synchronized ObjectNode reload() throws IOException {
        Config next;
        boolean renewed;
        try {
            next = Config.read(
                    launch.config().orElseThrow(() -> new IOException("The server was started without --config.")));
            renewed = acme == null && identity.reload(next);
        } catch (IOException e) {
            LOG.error("reload failed: {}", e.getMessage());
            throw new IOException(e.getMessage() + " The configuration is unchanged.", e);
        }
        List<Setting> changed = next.differences(rooms.config.get())
                .filter(setting -> !setting.needsRestart())
                .toList();
        List<Setting> waiting =
                next.differences(atStart).filter(Setting::needsRestart).toList();
        config.set(next);
        if (changed.contains(Setting.LOG_LEVEL)) {
            logs.level(next.text(Setting.LOG_LEVEL));
        }
        String summary =
                "Changed: " + keys(changed) + "." + (next.tickets.isPresent() ? " The ticket key was read again." : "")
                        + (renewed ? " The certificate is new." : "")
                        + (waiting.isEmpty() ? "" : " Needs a restart: " + keys(waiting) + ".");
        LOG.info("reloaded. {}", summary);
        ObjectNode answer = AdminCommands.message("Reloaded. " + summary);
        changed.stream().map(setting -> setting.key).forEach(answer.putArray("changed")::add);
        waiting.stream().map(setting -> setting.key).forEach(answer.putArray("needsRestart")::add);
        return answer;
    }

    private static String keys(List<Setting> settings) {
        return settings.isEmpty()
                ? "nothing"
                : settings.stream().map(setting -> setting.key).collect(Collectors.joining(", "));
    }

    /**
     * Stops, without waiting. A node that has another to move its rooms to drains first, for {@code cluster.stop_seconds} at most.
     * A second call stops at once.
     */
    public void terminate() {
        if (terminating.getAndSet(true)
                || rooms.cluster().filter(cluster -> cluster.nodes() > 1).isEmpty()) {
            stop();
            return;
        }
        int seconds = rooms.config.get().number(Setting.STOP_SECONDS);
        LOG.info("moving rooms to other nodes, and stopping within {} s. A second signal stops at once", seconds);
        rooms.drain();
        front.after(seconds * Nanos.SECOND, this::stop);
    }

    /** Tells every member and closes every room, without waiting. */
    @SuppressWarnings("FutureReturnValueIgnored") // It is the same future.
    public void stop() {
        if (!stopping.getAndSet(true)) {
            LOG.info("stopping, with {} matches running", rooms.sum(RoomSummary::matches));
        }
        rooms.drain(room -> room.close("shutdown", "The server is shutting down."));
        rooms.drained.completeOnTimeout(false, STOP_SECONDS, TimeUnit.SECONDS);
    }

    /** Waits until a stop or a drain has closed the last room. */
    public void await() {
        rooms.drained.join();
    }

    /** Stops, and waits until the members have been told and the ports and the home are free. */
    @Override
    public void close() throws IOException {
        stop();
        await();
        release();
        LOG.info("stopped");
    }

    private void release() throws IOException {
        watchdog.close();
        Optional.ofNullable(acme).ifPresent(AcmeRenewer::close);
        rooms.cluster().ifPresent(Cluster::close);
        HtttpPort opened = htttpPort;
        if (opened != null) {
            opened.close();
        }
        front.execute(listener::close);
        front.awaitStop();
        List<IoLoop> all =
                Stream.concat(loops.stream(), readers.stream()).distinct().toList();
        all.forEach(IoLoop::stop);
        all.forEach(IoLoop::awaitStop);
        rooms.replays.ifPresent(ReplayStore::close);
        HttpPort monitor = metricsPort;
        if (monitor != null) {
            monitor.close();
        }
        adminSocket.close();
    }
}
