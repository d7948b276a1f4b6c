package dev.evenstep.server.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.evenstep.Lobby;
import dev.evenstep.RoomCode;
import dev.evenstep.Text;
import dev.evenstep.logging.Logs;
import dev.evenstep.server.cluster.Cluster;
import dev.evenstep.server.cluster.CodeClaim;
import dev.evenstep.server.cluster.DirectoryCache.Found;
import dev.evenstep.server.http.HttpPort;
import dev.evenstep.server.http.HttpPort.Reply;
import dev.evenstep.server.rooms.RoomRegistry;
import dev.evenstep.server.rooms.RoomSummary;
import dev.evenstep.server.rooms.ServedRoom;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The admin commands. All but a reservation read what rooms have published and wait for no loop, so they answer under any load. */
public record AdminCommands(
        Lifecycle server,
        RoomRegistry registry,
        ReservationCommand reservations,
        Optional<Cluster> cluster,
        Logs logs) {
    private static final Logger LOG = LoggerFactory.getLogger(AdminCommands.class);
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final String USAGE =
            "There is no such command. GET /status, /rooms, /players or /log-level, or POST /reserve, /kick, /close, /drain, /reload, /log-level or /shutdown.";

    /** What only the server as a whole can do. */
    public interface Lifecycle {
        ObjectNode status();

        ObjectNode reload() throws IOException;

        /** Takes no new rooms. Those that there are move to other nodes, or else close after their matches. */
        void drain();

        /** Moves the rooms that can go to other nodes, closes the rest, and stops. */
        void shutDown();
    }

    Reply answer(HttpPort.Request request) {
        QueryStringDecoder target = request.target();
        try {
            return switch (request.route()) {
                case "GET /status" -> reply(200, server.status());
                case "GET /rooms" -> reply(200, rooms());
                case "GET /players" -> reply(200, players());
                case "GET /log-level" -> level();
                case "POST /log-level" -> level(argument(target, "level"));
                case "POST /kick" -> kick(room(target), argument(target, "member"));
                case "POST /close" -> close(room(target));
                case "POST /reserve" -> reply(200, reservations.reserve(request.body()));
                case "POST /drain" -> drain();
                case "POST /reload" -> reply(200, server.reload());
                case "POST /shutdown" -> shutdown();
                default -> error(404, USAGE);
            };
        } catch (IllegalArgumentException | IOException e) {
            return error(400, String.valueOf(e.getMessage()));
        }
    }

    private ArrayNode rooms() {
        ArrayNode list = JSON.arrayNode();
        Optional<String> here = cluster.map(Cluster::address);
        for (ServedRoom room : registry.all().toList()) {
            Integer tick = room.summary().tickOrNull();
            addRow(list, here, room.id().code(), CodeClaim.RoomInfo.of(room), tick);
        }
        Comparator<Found> byNode = Comparator.comparing(found -> found.node().address());
        elsewhere().sorted(byNode.thenComparing(found -> found.room().number())).forEachOrdered(found -> {
            Optional<String> there = Optional.of(found.node().address());
            addRow(list, there, found.code(), found.room(), found.claim().tick());
        });
        return list;
    }

    private Stream<Found> elsewhere() {
        return cluster.stream().flatMap(Cluster::elsewhere);
    }

    private static void addRow(
            ArrayNode list, Optional<String> node, RoomCode code, CodeClaim.RoomInfo room, @Nullable Integer tick) {
        ObjectNode row = list.addObject();
        node.ifPresent(address -> row.put("node", address));
        row.put("room", room.number()).put("code", code.text()).put("game", room.game());
        row.put("access", room.access()).put("players", room.players()).put("bots", room.bots());
        row.put("seats", room.seats()).put("spectators", room.spectators()).put("tick", tick);
    }

    private ArrayNode players() {
        ArrayNode list = JSON.arrayNode();
        registry.all().forEach(room -> {
            RoomSummary summary = room.summary();
            for (Lobby.Member member : summary.members()) {
                ObjectNode entry = list.addObject().put("room", room.serial()).put("member", member.id());
                entry.put("name", member.name()).put("identity", member.identity());
                entry.put("address", summary.addresses().get(member.id()));
                entry.put("owner", summary.lobby().orElseThrow().owner() == member.id());
                entry.put("online", member.online()).put("pingMs", member.pingMillis());
                member.seats().forEach(entry.putArray("seats")::add);
            }
        });
        return list;
    }

    private Reply level(String level) {
        logs.level(level);
        LOG.info("admin set the log level to {}", logs.level());
        return level();
    }

    private Reply level() {
        return reply(200, message("The log level is " + logs.level() + ".").put("level", logs.level()));
    }

    private Reply kick(ServedRoom room, String id) {
        Stream<Lobby.Member> named = room.summary().members().stream().filter(one -> id.equals("" + one.id()));
        String none = "Room " + room.serial() + " has no member '" + id + "'. See 'evenstep ctl players'.";
        Lobby.Member member = named.findFirst().orElseThrow(() -> new IllegalArgumentException(none));
        LOG.info("admin kicked member {} from room {}", member.id(), room.serial());
        room.kick(member.id());
        return doneIn(room, "Kicked " + member.name() + " from room " + room.serial() + ".");
    }

    private Reply close(ServedRoom room) {
        LOG.info("admin closed room {}", room.serial());
        room.close("admin", "The server's operator closed the room.");
        return doneIn(room, "Closed room " + room.serial() + ".");
    }

    /** What is asked of a room that has been packed does not go along with it. */
    private Reply doneIn(ServedRoom room, String success) {
        if (room.migration().hasBegun()) {
            throw new IllegalArgumentException("Room " + room.serial()
                    + " is just moving to another node, so that may not take effect. See 'evenstep ctl rooms'.");
        }
        return reply(200, message(success));
    }

    private Reply drain() {
        LOG.info("admin began a drain");
        server.drain();
        String until = cluster.filter(node -> node.nodes() > 1).isPresent()
                ? "Rooms move to other nodes, and the server stops when the last has moved or finished."
                : "The server stops when its matches have finished.";
        return reply(200, message("Draining. " + until));
    }

    private Reply shutdown() {
        LOG.info("admin asked for a shutdown");
        server.shutDown();
        return reply(200, message("The server is stopping."));
    }

    private ServedRoom room(QueryStringDecoder target) {
        String name = argument(target, "room");
        Stream<ServedRoom> named = registry.all().filter(room -> room.id().isCalled(name));
        return named.findFirst().orElseThrow(() -> new IllegalArgumentException(whyNotHere(name)));
    }

    private String whyNotHere(String name) {
        return elsewhere()
                .filter(found -> name.equalsIgnoreCase(found.code().text()))
                .findFirst()
                .map(found -> "Room " + found.code() + " is on the node " + found.node() + ". Run this command there.")
                .orElse("There is no room '" + name + "'" + (cluster.isPresent() ? " on this node" : "")
                        + ". See 'evenstep ctl rooms'.");
    }

    private static String argument(QueryStringDecoder target, String name) {
        List<String> values = target.parameters().get(name);
        if (values == null) {
            throw new IllegalArgumentException("This command needs ?" + name + "= in its URL.");
        }
        return Text.clean(values.get(0), 40);
    }

    public static ObjectNode message(String text) {
        return JSON.objectNode().put("message", text);
    }

    private static Reply error(int status, String text) {
        return reply(status, JSON.objectNode().put("error", text));
    }

    private static Reply reply(int status, JsonNode body) {
        return new Reply(status, "application/json", body + "\n");
    }
}
