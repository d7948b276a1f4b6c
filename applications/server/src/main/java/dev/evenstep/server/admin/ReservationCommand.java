package dev.evenstep.server.admin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.evenstep.Bytes;
import dev.evenstep.net.Invite;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.server.config.Setting;
import dev.evenstep.server.rooms.RoomRegistry;
import dev.evenstep.server.rooms.ServerServices;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Opens a room for a game's backend. {@code address} is the server's own, for the invite. */
public record ReservationCommand(ServerServices services, RoomRegistry rooms, Supplier<ServerAddress> address) {
    private static final int TIMEOUT_SECONDS = 5;

    /** Throws, with one line for the backend, if the room cannot be had. */
    ObjectNode reserve(Bytes json) throws IOException {
        if (!services.config().has(Setting.TICKET_ALGORITHM)) {
            throw new IOException(
                    "A reservation names its players by their tickets. Set tickets.algorithm and tickets.key_file.");
        }
        ReservationRequest request = ReservationRequest.parse(json.toArray(), services.games());
        try {
            Created keys = CompletableFuture.supplyAsync(() -> open(request), services.front())
                    .orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .join();
            String invite = new Invite(address.get(), keys.code(), Optional.of(keys.secret())).toString();
            return AdminCommands.message(invite).put("code", keys.code().text()).put("invite", invite);
        } catch (CompletionException e) {
            throw new IOException(
                    e.getCause() instanceof IllegalArgumentException refusal
                            ? refusal.getMessage()
                            : "The server is too busy to open a room.",
                    e);
        }
    }

    /** Only the front loop opens rooms. */
    private Created open(ReservationRequest request) {
        if (rooms.isDraining()) {
            throw new IllegalArgumentException("The server is about to stop, and opens no more rooms.");
        }
        return rooms.reserve(request.game(), request.rules(), request.reservation());
    }
}
