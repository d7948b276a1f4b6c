package dev.evenstep.session;

import dev.evenstep.net.ServerAddress;
import java.util.Optional;

/**
 * A key with which to create rooms, which no other server than its own is shown.
 *
 * @param server empty if it is meant for none
 */
public record CreateKey(String text, Optional<ServerAddress> server) {
    public static final CreateKey NONE = new CreateKey("", Optional.empty());

    /** What to create a room at {@code named} with. If the key goes along, the address names its server's key as strictly as either does. */
    public RoomEntry.CreateRequest createRequest(ServerAddress named, boolean listed) {
        return server.filter(meant -> meant.standsFor(named))
                .map(meant -> new RoomEntry.CreateRequest(
                        named.pin().isPresent() || named.requiresAuthority() ? named : meant, text, listed))
                .orElse(new RoomEntry.CreateRequest(named, "", listed));
    }

    /** Hides the key. */
    @Override
    public String toString() {
        return "a create key";
    }
}
