package dev.evenstep.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.evenstep.net.Home;
import dev.evenstep.server.admin.AdminClient;
import dev.evenstep.server.admin.ReservationRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** Gives the local server an admin command, and prints its answer. */
@Command(
        name = "ctl",
        description = "Administer the server that runs from this home.",
        synopsisSubcommandLabel = "COMMAND")
final class CtlCommand {
    private static final String ROOM = "The room's number or code.";

    @Spec
    private @Nullable CommandSpec command;

    @Option(
            names = "--json",
            scope = ScopeType.INHERIT,
            description = "Print JSON Lines, and nothing else, on standard output.")
    private boolean json;

    private final AdminClient server = new AdminClient(Home.standard());

    @Command(name = "status", description = "Count the rooms and players.")
    void status() throws IOException {
        JsonNode status = server.get("status");
        if (json) {
            print(status);
        } else {
            printColumns(status.properties().stream()
                    .filter(field -> !field.getKey().equals("event"))
                    .map(field -> List.of(field.getKey(), plain(field.getValue())))
                    .toList());
        }
    }

    @Command(name = "rooms", description = "List the rooms, of the whole cluster if there is one.")
    void rooms() throws IOException {
        printList("room", server.get("rooms"));
    }

    @Command(name = "players", description = "List the members of every room.")
    void players() throws IOException {
        printList("player", server.get("players"));
    }

    @Command(name = "reserve", description = "Open a room for a fixed roster of players, and print its invite.")
    void reserve(@Parameters(paramLabel = "FILE", description = "The request, in JSON.") Path request)
            throws IOException {
        printAnswer("reserve", server.reserve(Files.readAllBytes(request)));
    }

    @Command(
            name = "describe",
            description = "Print what a reservation must say of a game that the server only relays.")
    void describe(@Parameters(paramLabel = "GAME") String game, @Mixin GameOptions games) {
        String description = ReservationRequest.describe(games.named(game).info());
        print(json ? Output.event("describe").put("description", description) : description);
    }

    @Command(name = "kick", description = "Put a member out of its room.")
    void kick(
            @Parameters(paramLabel = "ROOM", description = ROOM) String room,
            @Parameters(paramLabel = "MEMBER", description = "The member's number in that room.") String member)
            throws IOException {
        act("kick", Map.of("room", room, "member", member));
    }

    @Command(name = "close", description = "Close a room.")
    void close(@Parameters(paramLabel = "ROOM", description = ROOM) String room) throws IOException {
        act("close", Map.of("room", room));
    }

    @Command(name = "drain", description = "Move rooms to other nodes, or let their matches finish, and then stop.")
    void drain() throws IOException {
        act("drain", Map.of());
    }

    @Command(name = "reload", description = "Read the configuration again.")
    void reload() throws IOException {
        act("reload", Map.of());
    }

    @Command(name = "log-level", description = "Show or set the log level.")
    void logLevel(
            @Parameters(paramLabel = "LEVEL", arity = "0..1", description = "error, warn, info, debug or trace.")
                    @Nullable
                    String level)
            throws IOException {
        printAnswer(
                "log-level",
                level == null ? server.get("log-level") : server.post("log-level", Map.of("level", level)));
    }

    @Command(
            name = "shutdown",
            description =
                    "Stop, and close every room that no other node takes. To keep the rooms for the next start, send SIGTERM instead.")
    void shutdown() throws IOException {
        act("shutdown", Map.of());
    }

    private void act(String name, Map<String, String> arguments) throws IOException {
        printAnswer(name, server.post(name, arguments));
    }

    private void printAnswer(String event, JsonNode answer) {
        print(
                json
                        ? Output.event(event).setAll((ObjectNode) answer)
                        : answer.path("message").asText());
    }

    private void printList(String event, JsonNode list) {
        if (json) {
            list.forEach(entry -> print(Output.event(event).setAll((ObjectNode) entry)));
        } else if (list.isEmpty()) {
            print("There are no " + event + "s.");
        } else {
            List<List<String>> rows = new ArrayList<>();
            rows.add(list.get(0).properties().stream().map(Map.Entry::getKey).toList());
            list.forEach(
                    entry -> rows.add(entry.valueStream().map(CtlCommand::plain).toList()));
            printColumns(rows);
        }
    }

    private void printColumns(List<List<String>> rows) {
        String format = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .mapToObj(width -> "%-" + width + "s")
                .collect(Collectors.joining("  "));
        rows.forEach(row -> print(String.format(format, row.toArray()).stripTrailing()));
    }

    private static String plain(JsonNode value) {
        String text = value.isContainerNode() ? value.toString() : value.asText();
        return value.isNull() || text.isEmpty() ? "-" : text;
    }

    private void print(Object line) {
        requireNonNull(command).commandLine().getOut().println(line);
    }
}
