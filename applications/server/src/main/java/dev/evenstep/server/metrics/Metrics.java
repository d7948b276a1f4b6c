package dev.evenstep.server.metrics;

import dev.evenstep.Ending;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.Text;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.time.Nanos;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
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
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts what the server does, for Prometheus. Every series exists from the start, at 0, so that its first rise shows in a
 * rate. No label comes from a client, so their number is bounded. */
public final class Metrics {
    private static final List<GarbageCollectorMXBean> COLLECTORS = ManagementFactory.getGarbageCollectorMXBeans();

    private static final Logger LOG = LoggerFactory.getLogger(Metrics.class);

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Counter strayDatagrams = registry.counter("evenstep.udp.stray.packets");

    private final Counter lateTicks = registry.counter("evenstep.late.ticks");
    private final Counter pauses = registry.counter("evenstep.pauses");
    private final Counter pausedSeconds = registry.counter("evenstep.paused.seconds");
    private final DistributionSummary roundTrips = DistributionSummary.builder("evenstep.round.trip.seconds")
            .serviceLevelObjectives(0.01, 0.025, 0.05, 0.1, 0.2, 0.4)
            .register(registry);
    private final RateLimitedWarnings warnings = new RateLimitedWarnings(LOG);

    /** What the server itself counts, beside each {@link RoomEnvironment.Event}. */
    public enum Event {
        ROOM_OPENED,
        ROOM_CLOSED,
        ROOM_FAILED,
        ROOM_MOVED_IN,
        ROOM_MOVED_OUT,
        MOVE_FAILED,
        ROOM_RECOVERED,
        RECOVERY_FAILED,
        JOURNAL_FAILED,
        REDIRECTED,
        REPLAY_FAILED,
        RESULT_DELIVERED,
        RESULT_RETRIED,
        CONNECTION_CUT,
        ACCEPT_FAILED,
        NODE_JOINED,
        NODE_LOST,
        CERTIFICATE_FAILED
    }

    public Metrics() {
        Stream.<Enum<?>>concat(Stream.of(Event.values()), Stream.of(RoomEnvironment.Event.values()))
                .forEach(this::events);
        Stream.of(Refusal.Reason.values()).forEach(this::refusals);
        Stream.of(Ending.Reason.values()).forEach(reason -> endings(Text.slug(reason)));
    }

    /** Adds the JVM's own series. */
    public void watchJvm() {
        ToLongFunction<GarbageCollectorMXBean> count = GarbageCollectorMXBean::getCollectionCount;
        total("gc.collections", () -> COLLECTORS.stream().mapToLong(count).sum());
        total("gc.seconds", () -> collectionMillis() / 1000.0);
        var buffers = (ByteBufAllocatorMetricProvider) ByteBufAllocator.DEFAULT;
        gauge("direct.memory.bytes", () -> buffers.metric().usedDirectMemory());
        Stream.of(new JvmMemoryMetrics(), new FileDescriptorMetrics(), new ProcessorMetrics(), new UptimeMetrics())
                .forEach(binder -> binder.bindTo(registry));
    }

    /** Adds a series that is read at each scrape. */
    public void gauge(String name, Supplier<Number> value) {
        Gauge.builder("evenstep." + name, value).register(registry);
    }

    /** The same, for a value that only rises. */
    public void total(String name, Supplier<Number> value) {
        // A counter holds its object weakly, so it is given one that lasts.
        FunctionCounter.builder(
                        "evenstep." + name, registry, unused -> value.get().doubleValue())
                .register(registry);
    }

    public void strayDatagram() {
        strayDatagrams.increment();
    }

    /** How long the collectors have run in all. */
    static long collectionMillis() {
        return COLLECTORS.stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum();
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

    public void event(Event kind) {
        events(kind).increment();
    }

    /** {@code detail} is as {@link RoomEnvironment#onEvent} gives it. */
    public void onEvent(RoomEnvironment.Event what, String detail) {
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
    public void refused(InetAddress address, Refusal why) {
        boolean explains = switch (why.reason()) {
            case SERVER_FULL, UNAUTHORISED, RATE_LIMITED -> true;
            default -> false;
        };
        String cause = Text.slug(why.reason()) + (explains ? ". " + why.message() : "");
        LOG.info("refused {}: {}", NetUtil.toAddressString(address), cause);
        refusals(why.reason()).increment();
    }

    public void lateTick(long room, long nanos) {
        lateTicks.increment();
        warnings.warn("late", "room " + room + " ran " + nanos / Nanos.MILLI + " ms late");
    }

    void paused(long nanos, long collectingMillis) {
        String line = "the server stood still for " + nanos / Nanos.MILLI + " ms";
        warnings.warn("pause", line + ", of which the collector took " + collectingMillis + " ms");
        pauses.increment();
        pausedSeconds.increment((double) nanos / Nanos.SECOND);
    }

    public void roundTrip(Lobby.Member member) {
        if (member.online()) {
            roundTrips.record(member.pingMillis() / 1000.0);
        }
    }

    public String scrape() {
        return registry.scrape();
    }
}
