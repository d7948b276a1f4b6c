package dev.evenstep.server;

import dev.evenstep.Ending;
import dev.evenstep.Refusal;
import dev.evenstep.Text;
import dev.evenstep.net.port.PortListener;
import dev.evenstep.room.RoomEnvironment;
import dev.evenstep.server.log.Logs;
import dev.evenstep.time.Nanos;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufAllocatorMetricProvider;
import io.netty.util.NetUtil;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts what the server does, for Prometheus. Every series exists from the start, at 0, so that its first rise shows in a
 * rate. No label comes from a client, so their number is bounded. */
final class Metrics {
    private static final Logger LOG = LoggerFactory.getLogger(Metrics.class);

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    final Counter strayDatagrams = registry.counter("evenstep.udp.stray.packets");

    private final Counter lateTicks = registry.counter("evenstep.late.ticks");
    private final Counter pauses = registry.counter("evenstep.pauses");
    private final Counter pausedSeconds = registry.counter("evenstep.paused.seconds");
    private final DistributionSummary roundTrips = DistributionSummary.builder("evenstep.round.trip.seconds")
            .serviceLevelObjectives(0.01, 0.025, 0.05, 0.1, 0.2, 0.4)
            .register(registry);
    private final RateLimitedWarnings warnings = new RateLimitedWarnings(LOG);

    /** What the server itself counts, beside each {@link RoomEnvironment.Event}. */
    enum Event {
        ROOM_OPENED,
        ROOM_CLOSED,
        ROOM_FAILED,
        ROOM_MOVED_IN,
        ROOM_MOVED_OUT,
        MOVE_FAILED,
        REDIRECTED,
        REPLAY_FAILED,
        CONNECTION_CUT,
        ACCEPT_FAILED,
        NODE_JOINED,
        NODE_LOST,
        CERTIFICATE_FAILED
    }

    Metrics() {
        Stream.<Enum<?>>concat(Stream.of(Event.values()), Stream.of(RoomEnvironment.Event.values()))
                .forEach(this::events);
        Stream.of(Refusal.Reason.values()).forEach(this::refusals);
        Stream.of(Ending.Reason.values()).forEach(reason -> endings(Text.slug(reason)));
    }

    void watch(RoomRegistry rooms, PortListener listener, ServerIdentity identity, Logs logs) {
        registry.gauge("evenstep.members.silent", rooms, all -> all.sum(RoomSummary::silentMembers));
        registry.gauge("evenstep.members.limit", rooms.capacity, EffectiveLimits::members);
        registry.gauge("evenstep.connections.limit", rooms.capacity, EffectiveLimits::connections);
        registry.gauge("evenstep.memory.used.bytes", rooms.memory, budget -> (double) budget.usedBytes());
        registry.gauge("evenstep.memory.budget.bytes", rooms.memory, budget -> (double) budget.totalBytes());
        registry.gauge("evenstep.udp.queue.bytes", listener, port ->
                (double) port.udp().queueBytes());
        registry.gauge("evenstep.certificate.expiry.timestamp.seconds", identity, own ->
                (double) own.expiry().getEpochSecond());
        total(
                "evenstep.gc.collections",
                this,
                metrics -> collectors()
                        .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                        .sum());
        FunctionCounter.builder("evenstep.gc.seconds", this, metrics -> collectionMillis() / 1000.0)
                .register(registry);
        registry.gauge("evenstep.rooms", rooms, RoomRegistry::count);
        registry.gauge("evenstep.matches", rooms, all -> all.sum(RoomSummary::matches));
        registry.gauge("evenstep.players", rooms, all -> all.sum(RoomSummary::players));
        registry.gauge("evenstep.bots", rooms, all -> all.sum(RoomSummary::bots));
        registry.gauge("evenstep.spectators", rooms, all -> all.sum(RoomSummary::spectators));
        registry.gauge("evenstep.connections", listener, PortListener::connections);
        registry.gauge(
                "evenstep.direct.memory.bytes", (ByteBufAllocatorMetricProvider) ByteBufAllocator.DEFAULT, buffers ->
                        (double) buffers.metric().usedDirectMemory());
        rooms.cluster().ifPresent(cluster -> {
            registry.gauge(
                    "evenstep.cluster.connected",
                    cluster,
                    node -> node.directory.trouble().isEmpty() ? 1 : 0);
            registry.gauge("evenstep.cluster.nodes", cluster, Cluster::nodes);
            registry.gauge("evenstep.cluster.spare.codes", cluster, node -> node.directory.claimedCodes.spares());
        });
        total("evenstep.udp.sent.packets", listener, port -> port.traffic().sentPackets());
        total("evenstep.udp.sent.bytes", listener, port -> port.traffic().sentBytes());
        total("evenstep.udp.received.bytes", listener, port -> port.traffic().receivedBytes());
        total("evenstep.log.dropped", logs, Logs::dropped);
        Stream.of(new JvmMemoryMetrics(), new FileDescriptorMetrics(), new ProcessorMetrics(), new UptimeMetrics())
                .forEach(binder -> binder.bindTo(registry));
    }

    private <T> void total(String name, T source, ToLongFunction<T> count) {
        FunctionCounter.builder(name, source, counted -> (double) count.applyAsLong(counted))
                .register(registry);
    }

    private static Stream<GarbageCollectorMXBean> collectors() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream();
    }

    /** How long the collectors have run in all. */
    static long collectionMillis() {
        return collectors().mapToLong(GarbageCollectorMXBean::getCollectionTime).sum();
    }

    private Counter events(Enum<?> kind) {
        return registry.counter("evenstep.events", "kind", Text.slug(kind));
    }

    private Counter refusals(Refusal.Reason reason) {
        return registry.counter("evenstep.refusals", "reason", Text.slug(reason));
    }

    private Counter endings(String reason) {
        return registry.counter("evenstep.matches.ended", "reason", reason);
    }

    void event(Event kind) {
        events(kind).increment();
    }

    /** {@code detail} is as {@link RoomEnvironment#onEvent} gives it. */
    void onEvent(RoomEnvironment.Event what, String detail) {
        events(what).increment();
        if (what == RoomEnvironment.Event.MATCH_ENDED) {
            endings(detail).increment();
        } else if (what == RoomEnvironment.Event.LEFT) {
            Stream.of(Refusal.Reason.values())
                    .filter(reason -> Text.slug(reason).equals(detail))
                    .forEach(reason -> refusals(reason).increment());
        }
    }

    /** Also logs the reason, and where that has several causes the message, which must then have no room's code in it. */
    void refused(InetAddress address, Refusal why) {
        boolean explains = why.reason() == Refusal.Reason.SERVER_FULL || why.reason() == Refusal.Reason.UNAUTHORISED;
        LOG.info(
                "refused {}: {}{}",
                NetUtil.toAddressString(address),
                Text.slug(why.reason()),
                explains ? ". " + why.message() : "");
        refusals(why.reason()).increment();
    }

    void lateTick(long room, long nanos) {
        lateTicks.increment();
        warnings.warn("late", "room " + room + " ran " + nanos / Nanos.MILLI + " ms late");
    }

    void paused(long nanos) {
        pauses.increment();
        pausedSeconds.increment((double) nanos / Nanos.SECOND);
    }

    void roundTrip(int millis) {
        roundTrips.record(millis / 1000.0);
    }

    String scrape() {
        return registry.scrape();
    }
}
