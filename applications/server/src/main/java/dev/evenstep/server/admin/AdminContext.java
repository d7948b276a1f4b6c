package dev.evenstep.server.admin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.evenstep.logging.Logs;
import dev.evenstep.net.host.PortListener;
import dev.evenstep.server.certificates.ServerIdentity;
import dev.evenstep.server.cluster.Cluster;
import dev.evenstep.server.http.HttpPort;
import dev.evenstep.server.metrics.Metrics;
import dev.evenstep.server.rooms.RoomRegistry;
import dev.evenstep.server.rooms.RoomSummary;
import dev.evenstep.server.rooms.ServerServices;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;

/** The parts of a running server that its operator may look at. Each method reads what rooms have published, and waits for no loop. */
public record AdminContext(
        ServerServices services,
        RoomRegistry rooms,
        PortListener listener,
        ServerIdentity identity,
        Optional<Cluster> cluster,
        Logs logs) {
    /** Adds the counts and limits to the answer to {@code ctl status}. */
    public ObjectNode describe(ObjectNode status) {
        status.put("udpPort", listener.udp().port())
                .put("certificateExpires", identity.expiry().toString());
        status.put("draining", rooms.isDraining()).put("rooms", rooms.count());
        status.put("matches", rooms.sum(RoomSummary::matches)).put("players", rooms.sum(RoomSummary::players));
        status.put("bots", rooms.sum(RoomSummary::bots)).put("spectators", rooms.sum(RoomSummary::spectators));
        status.put("connections", listener.connections()).put("links", rooms.links());
        status.put("connectionLimit", services.limits().connections());
        status.put("memberLimit", services.limits().members());
        status.put("memoryUsedBytes", services.memory().usedBytes());
        status.put("memoryBudgetBytes", services.memory().totalBytes());
        status.put("udpQueueBytes", listener.udp().queueBytes());
        status.put("resultsWaiting", services.results().waiting());
        status.put("logLevel", logs.level()).put("logDaemon", logs.usesDaemon());
        cluster.ifPresent(node ->
                status.put("nodes", node.nodes()).put("nats", node.trouble().orElse("connected")));
        return status.put("droppedLogRecords", logs.dropped());
    }

    /** Serves {@code /metrics} and {@code /health}. */
    public HttpPort openMetricsPort(InetSocketAddress address) throws IOException {
        Metrics metrics = services.metrics();
        metrics.watchJvm();
        metrics.gauge("rooms", rooms::count);
        metrics.gauge("matches", () -> rooms.sum(RoomSummary::matches));
        metrics.gauge("players", () -> rooms.sum(RoomSummary::players));
        metrics.gauge("bots", () -> rooms.sum(RoomSummary::bots));
        metrics.gauge("spectators", () -> rooms.sum(RoomSummary::spectators));
        metrics.gauge("members.silent", () -> rooms.sum(RoomSummary::silentMembers));
        metrics.gauge("members.limit", services.limits()::members);
        metrics.gauge("results.waiting", services.results()::waiting);
        metrics.gauge("connections", listener::connections);
        metrics.gauge("connections.limit", services.limits()::connections);
        metrics.gauge("memory.used.bytes", services.memory()::usedBytes);
        metrics.gauge("memory.budget.bytes", services.memory()::totalBytes);
        metrics.gauge("udp.queue.bytes", listener.udp()::queueBytes);
        metrics.gauge(
                "certificate.expiry.timestamp.seconds", () -> identity.expiry().getEpochSecond());
        metrics.total("udp.sent.packets", () -> listener.traffic().sentPackets());
        metrics.total("udp.sent.bytes", () -> listener.traffic().sentBytes());
        metrics.total("udp.received.bytes", () -> listener.traffic().receivedBytes());
        metrics.total("log.dropped", logs::dropped);
        cluster.ifPresent(node -> {
            metrics.gauge("cluster.connected", () -> node.trouble().isEmpty() ? 1 : 0);
            metrics.gauge("cluster.nodes", node::nodes);
            metrics.gauge("cluster.spare.codes", node::spareCodes);
        });
        return new HttpPort("metrics", address, HttpPort.SMALL_BODY_BYTES, request -> switch (request.route()) {
            case "GET /metrics" -> HttpPort.Reply.text(200, metrics.scrape());
            case "GET /health" -> health();
            default -> HttpPort.Reply.text(404, "GET /metrics or /health.\n");
        });
    }

    private HttpPort.Reply health() {
        if (rooms.isDraining() || rooms.hasStuckThread()) {
            return HttpPort.Reply.text(503, rooms.isDraining() ? "draining\n" : "a thread for rooms is stuck\n");
        }
        boolean cutOff = cluster.flatMap(Cluster::trouble).isPresent();
        return HttpPort.Reply.text(200, cutOff ? "ok, but NATS is out of reach\n" : "ok\n");
    }
}
