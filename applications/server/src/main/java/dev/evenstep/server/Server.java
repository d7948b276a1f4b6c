package dev.evenstep.server;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.ResultHook;
import dev.evenstep.Text;
import dev.evenstep.lobby.MemberLimits;
import dev.evenstep.logging.Logs;
import dev.evenstep.net.Home;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.address.Address;
import dev.evenstep.net.address.WebLink;
import dev.evenstep.net.host.ConnectionLimiter;
import dev.evenstep.net.host.PortListener;
import dev.evenstep.net.host.ProtocolGateway;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.Threads;
import dev.evenstep.net.web.WebSite;
import dev.evenstep.server.admin.AdminCommands;
import dev.evenstep.server.admin.AdminContext;
import dev.evenstep.server.admin.AdminSocket;
import dev.evenstep.server.admin.ReservationCommand;
import dev.evenstep.server.admission.ConnectionRouter;
import dev.evenstep.server.certificates.AcmeRenewer;
import dev.evenstep.server.certificates.AcmeSettings;
import dev.evenstep.server.certificates.ServerIdentity;
import dev.evenstep.server.cluster.Cluster;
import dev.evenstep.server.config.Config;
import dev.evenstep.server.config.NatsSettings;
import dev.evenstep.server.config.ReloadableConfig;
import dev.evenstep.server.config.Setting;
import dev.evenstep.server.http.HttpPort;
import dev.evenstep.server.metrics.Metrics;
import dev.evenstep.server.metrics.ProcessPauseMonitor;
import dev.evenstep.server.metrics.RateLimitedWarnings;
import dev.evenstep.server.replays.ReplayStore;
import dev.evenstep.server.rooms.RoomRecovery;
import dev.evenstep.server.rooms.RoomRegistry;
import dev.evenstep.server.rooms.RoomSummary;
import dev.evenstep.server.rooms.ServedRoom;
import dev.evenstep.server.rooms.ServerServices;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.time.Nanos;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running dedicated server: it starts the parts, reloads them, and stops them in order. Any thread may call it. */
public final class Server implements AdminCommands.Lifecycle, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    /** A room whose game is stuck in a loop must not keep the server from stopping. */
    private static final int STOP_SECONDS = 5;

    /**
     * What a server is started with.
     *
     * @param bind overrides the file's, as {@code port}, {@code nats} and {@code advertise} do
     * @param games those that rooms run themselves; any other is relayed
     * @param hooks take each match's result
     * @param webRoot the folder of a page to serve
     */
    public record Launch(
            Home home,
            Optional<Path> config,
            Optional<InetAddress> bind,
            Optional<Integer> port,
            List<GameType<?>> games,
            List<ResultHook> hooks,
            Optional<String> nats,
            Optional<String> advertise,
            Optional<Path> webRoot) {}

    private final Logs logs;
    private final ReloadableConfig config;
    private final long startedAt = ProcessClock.now();
    private final AdminSocket adminSocket;
    private final Optional<ProtocolGateway> gateway;
    private final ServerServices services;
    private final List<IoLoop> loops;
    private final List<IoLoop> readers;
    private final RoomRegistry rooms;
    private final RoomRecovery recovery;
    private final ConnectionRouter router;
    private final PortListener listener;
    private final ServerIdentity identity;
    private final RateLimitedWarnings warnings = new RateLimitedWarnings(LOG);

    /** With two threads, a slow check does not look like a pause of the process. */
    private final ScheduledExecutorService timers =
            Executors.newScheduledThreadPool(2, task -> Threads.daemon("evenstep-checks", task));

    private final AtomicBoolean terminating = new AtomicBoolean();
    private final AtomicBoolean stopping = new AtomicBoolean();

    // Each of these is set while the server starts, if it has that part.
    private volatile Optional<Address> htttp = Optional.empty();
    private volatile Optional<WebSite> site = Optional.empty();
    private volatile Optional<AcmeRenewer> acme = Optional.empty();
    private volatile Optional<Cluster> cluster = Optional.empty();
    private volatile Optional<HttpPort> metricsPort = Optional.empty();

    private Server(Launch launch, Logs logs) throws IOException {
        this.logs = logs;
        config = new ReloadableConfig(launch.config());
        Config first = config.current();
        logs.level(first.text(Setting.LOG_LEVEL));
        gateway = first.hasHtttp() ? Optional.of(findGateway()) : Optional.empty();
        HostKey key = first.hostKey(launch.home());
        adminSocket = new AdminSocket(launch.home());
        // A gateway runs its game's code here in any case.
        Stream<GameType<?>> all = Stream.concat(launch.games().stream(), gateway.map(ProtocolGateway::game).stream());
        List<GameType<?>> games = all.distinct().toList();
        services =
                ServerServices.of(new IoLoop("evenstep-front"), config::current, games, launch.home(), launch.hooks());
        loops = IoLoop.paced("evenstep-rooms", threads(first, games));
        // The system spreads every room's clients over all the sockets, so no socket may share a thread with a game.
        readers = games.isEmpty() ? loops : IoLoop.paced("evenstep-udp", (loops.size() + 1) / 2);
        rooms = new RoomRegistry(services, loops);
        recovery = new RoomRecovery(services, rooms);
        router = new ConnectionRouter(services, rooms, recovery.standby());
        var limiter = new ConnectionLimiter(services.limits()::bounds, services.memory());
        listener = new PortListener(services.front(), limiter, first.proxies(), router);
        identity = new ServerIdentity(listener, launch.home(), key);
    }

    private static ProtocolGateway findGateway() throws IOException {
        String missing = "The htttp settings need the module evenstep-htttp, which this program lacks.";
        return ServiceLoader.load(ProtocolGateway.class).findFirst().orElseThrow(() -> new IOException(missing));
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
        GameCallGuard.allowParallelCalls();
        var server = new Server(launch, logs);
        try {
            server.listen(launch, server.config.current());
        } catch (IOException | RuntimeException e) {
            server.release();
            throw e;
        }
        return server;
    }

    private void listen(Launch launch, Config first) throws IOException {
        var binder = new PortBinder(launch, first);
        site = binder.site();
        site.ifPresent(listener::serve);
        Address bound = binder.bind(listener, readers, identity);
        binder.udpAddress(listener.udp().port()).ifPresent(router::advertiseUdp);
        if (services.replays().isPresent()) {
            services.replays().get().open();
        }
        services.results().open();
        if (gateway.isPresent()) {
            InetAddress bind = first.address(Setting.HTTTP_BIND).orElse(binder.tcpAddress());
            var local = new InetSocketAddress(bind, first.number(Setting.HTTTP_PORT));
            Supplier<MemberLimits> limits = () -> config.current().memberLimits();
            int port = gateway.get().open(listener, local, router::transportFor, limits);
            htttp = Optional.of(PortListener.address(bind, port));
            LOG.info("the HTTTP port is open on {}", htttp.get());
        }
        if (first.isOn(Setting.ACME_TERMS)) {
            var settings = AcmeSettings.of(first, identity.address().host(), binder.tcpAddress());
            Runnable onFailure = () -> services.metrics().event(Metrics.Event.CERTIFICATE_FAILED);
            acme = Optional.of(new AcmeRenewer(settings, launch.home(), identity::useIssued, onFailure));
            acme.get().start();
        }
        if (binder.nats().isPresent()) {
            UnaryOperator<Address> advertised =
                    own -> new Address(identity.address().host(), own.port());
            Supplier<String> gatewayAt =
                    () -> htttp.map(advertised).map(this::htttpAddress).orElse("");
            NatsSettings nats = binder.nats().get();
            cluster = Optional.of(new Cluster(
                    nats, services, rooms, recovery.standby(), identity::address, gatewayAt, router::guessedElsewhere));
            cluster.get().start();
        }
        Optional<InetAddress> metricsBind = first.address(Setting.METRICS_BIND);
        if (metricsBind.isPresent()) {
            var local = new InetSocketAddress(metricsBind.get(), first.number(Setting.METRICS_PORT));
            metricsPort = Optional.of(state().openMetricsPort(local));
            LOG.info("metrics are on {}", metricsAddress().orElseThrow());
        }
        adminSocket.serve(new AdminCommands(
                this, rooms, new ReservationCommand(services, rooms, identity::address), cluster, logs));
        services.limits().measure(listener.udp());
        recovery.recoverFromDisk();
        // A room that opened before a node had joined its cluster would have a code that the cluster does not know.
        router.open(cluster);
        var unused = timers.scheduleWithFixedDelay(this::check, 0, 1, TimeUnit.SECONDS);
        unused = timers.scheduleWithFixedDelay(
                new ProcessPauseMonitor(services.metrics()), 0, ProcessPauseMonitor.INTERVAL, TimeUnit.NANOSECONDS);
        String line = "listening on {}; threads for rooms: {}, games that it can run: {}, memory budget: {} MiB";
        long mebibytes = services.memory().totalBytes() >> 20;
        LOG.info(line, bound, loops.size(), services.games().size(), mebibytes);
    }

    AdminContext state() {
        return new AdminContext(services, rooms, listener, identity, cluster, logs);
    }

    /** The watchdog calls this once a second. */
    private synchronized void check() {
        try {
            if (acme.isEmpty() && config.current().has(Setting.CERTIFICATE)) {
                identity.reloadQuietly(config.current());
            }
            identity.checkExpiry();
            cluster.ifPresent(Cluster::checkNodes);
            rooms.all().flatMap(room -> room.summary().members().stream()).forEach(services.metrics()::roundTrip);
        } catch (RuntimeException e) {
            warnings.warn("check", "a periodic check failed: " + Text.clean(e.toString(), 300));
        }
    }

    /** Why the latest attempt to get a certificate by ACME failed, if it did. */
    public Optional<String> certificateTrouble() {
        return acme.flatMap(AcmeRenewer::trouble);
    }

    /** Why this node cannot reach its cluster's NATS just now, if it has one and cannot. */
    public Optional<String> clusterTrouble() {
        return cluster.flatMap(Cluster::trouble);
    }

    /** What players give to {@code --server}: {@code evenstep://HOST:PORT#PIN}, or with {@code #ca} if an authority vouches for it. */
    public String address() {
        return identity.address().toString();
    }

    /** Where browsers play, if the server has a page. */
    public Optional<String> webLink() {
        return site.map(page -> WebLink.of(page.plainHttp().isPresent() ? "http" : "https", identity.address()));
    }

    /** Where scripts play, if the server has that port: {@code htttp://HOST:PORT#PIN}. */
    public Optional<String> htttpAddress() {
        return htttp.map(this::htttpAddress);
    }

    private String htttpAddress(Address where) {
        return "htttp://" + where + "#" + identity.pin();
    }

    private Optional<String> metricsAddress() {
        return metricsPort.map(port -> NetUtil.toSocketAddressString((InetSocketAddress) port.address()));
    }

    @Override
    public ObjectNode status() {
        ObjectNode status = JsonNodeFactory.instance.objectNode().put("event", "status");
        status.put("address", address()).put("htttp", htttpAddress().orElse(null));
        status.put("metrics", metricsAddress().orElse(null))
                .put("pid", ProcessHandle.current().pid());
        state().describe(status.put("uptimeSeconds", (ProcessClock.now() - startedAt) / Nanos.SECOND));
        acme.ifPresent(renewer -> status.put("acme", renewer.trouble().orElse("ok")));
        return status;
    }

    public void logStatus() {
        LOG.info("status {}", status().remove(List.of("event", "address", "htttp")));
    }

    /** Applies the file again, and says what changed. If the file is bad it logs that and throws, and nothing changes. */
    @Override
    public synchronized ObjectNode reload() throws IOException {
        Config next;
        boolean renewed;
        try {
            next = config.read();
            renewed = acme.isEmpty() && identity.reload(next);
        } catch (IOException e) {
            LOG.error("reload failed: {}", e.getMessage());
            throw new IOException(e.getMessage() + " The configuration is unchanged.", e);
        }
        ReloadableConfig.Changes changes = config.apply(next);
        if (changes.applied().contains(Setting.LOG_LEVEL.key())) {
            logs.level(next.text(Setting.LOG_LEVEL));
        }
        String changed = changes.applied().isEmpty() ? "nothing" : String.join(", ", changes.applied());
        String waiting = String.join(", ", changes.needRestart());
        String summary = "Changed: " + changed + "."
                + (next.has(Setting.TICKET_ALGORITHM) ? " The ticket key was read again." : "")
                + (renewed ? " The certificate is new." : "")
                + (waiting.isEmpty() ? "" : " Needs a restart: " + waiting + ".");
        LOG.info("reloaded. {}", summary);
        ObjectNode answer = AdminCommands.message("Reloaded. " + summary);
        changes.applied().forEach(answer.putArray("changed")::add);
        changes.needRestart().forEach(answer.putArray("needsRestart")::add);
        return answer;
    }

    @Override
    public void drain() {
        cluster.ifPresentOrElse(Cluster::drain, () -> rooms.drain(ServedRoom::drain));
    }

    /**
     * Stops, without waiting, and keeps the rooms for the next start. A node that has another to move its rooms to drains first, for
     * {@code cluster.stop_seconds} at most. A second call stops at once.
     */
    public void terminate() {
        drainAndThen(() -> stop(ServedRoom::suspend));
    }

    /** The same, but it closes the rooms that are left. */
    @Override
    public void shutDown() {
        drainAndThen(this::stop);
    }

    private void drainAndThen(Runnable stop) {
        if (terminating.getAndSet(true)
                || cluster.filter(node -> node.nodes() > 1).isEmpty()) {
            stop.run();
            return;
        }
        int seconds = config.current().number(Setting.STOP_SECONDS);
        LOG.info("moving rooms to other nodes, and stopping within {} s. A second signal stops at once", seconds);
        drain();
        services.front().after(seconds * Nanos.SECOND, stop);
    }

    /** Tells every member and closes every room, without waiting. */
    public void stop() {
        stop(room -> room.close("shutdown", ServedRoom.SHUTTING_DOWN));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It is the same future.
    private void stop(Consumer<ServedRoom> end) {
        if (!stopping.getAndSet(true)) {
            LOG.info("stopping, with {} matches running", rooms.sum(RoomSummary::matches));
            rooms.drain(end);
        }
        rooms.drained().completeOnTimeout(false, STOP_SECONDS, TimeUnit.SECONDS);
    }

    /** Waits until a stop or a drain has closed the last room. */
    public void await() {
        rooms.drained().join();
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
        timers.shutdownNow();
        acme.ifPresent(AcmeRenewer::close);
        cluster.ifPresent(Cluster::close);
        gateway.ifPresent(ProtocolGateway::close);
        services.front().execute(listener::close);
        services.front().awaitStop();
        IoLoop.stopAll(Stream.concat(loops.stream(), readers.stream()).toList());
        services.replays().ifPresent(ReplayStore::close);
        services.results().close();
        metricsPort.ifPresent(HttpPort::close);
        adminSocket.close();
    }

    RoomRegistry rooms() {
        return rooms;
    }
}
