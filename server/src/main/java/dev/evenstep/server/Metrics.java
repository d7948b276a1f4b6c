package dev.evenstep.server;

import dev.evenstep.Refusal;
import dev.evenstep.Text;
import dev.evenstep.net.port.Listener;
import dev.evenstep.server.log.Logs;
import io.micrometer.core.instrument.Counter;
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
import java.net.InetAddress;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts what the server does, for Prometheus. No label comes from a client, so their number is bounded. */
final class Metrics {
    private static final Logger LOG = LoggerFactory.getLogger(Metrics.class);

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    final Counter strayDatagrams = registry.counter("evenstep.udp.stray.packets");

    void watch(Rooms rooms, Listener listener, Logs logs) {
        registry.gauge("evenstep.rooms", rooms, Rooms::count);
        registry.gauge("evenstep.matches", rooms, all -> all.sum(Summary::matches));
        registry.gauge("evenstep.players", rooms, all -> all.sum(Summary::players));
        registry.gauge("evenstep.bots", rooms, all -> all.sum(Summary::bots));
        registry.gauge("evenstep.spectators", rooms, all -> all.sum(Summary::spectators));
        registry.gauge("evenstep.connections", listener, Listener::connections);
        registry.gauge(
                "evenstep.direct.memory.bytes", (ByteBufAllocatorMetricProvider) ByteBufAllocator.DEFAULT, buffers ->
                        (double) buffers.metric().usedDirectMemory());
        rooms.cluster().ifPresent(cluster -> {
            registry.gauge(
                    "evenstep.cluster.connected",
                    cluster,
                    node -> node.directory.trouble().isEmpty() ? 1 : 0);
            registry.gauge("evenstep.cluster.nodes", cluster, Cluster::nodes);
            registry.gauge("evenstep.cluster.spare.codes", cluster, node -> node.directory.holdings.spares());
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

    void event(String kind) {
        registry.counter("evenstep.events", "kind", kind).increment();
    }

    /** Also logs the reason, though not the message, which may hold a code. */
    void refused(InetAddress address, Refusal.Reason reason) {
        LOG.info("refused {}: {}", NetUtil.toAddressString(address), Text.slug(reason));
        registry.counter("evenstep.refusals", "reason", Text.slug(reason)).increment();
    }

    String scrape() {
        return registry.scrape();
    }
}
