package dev.evenstep.server.rooms;

import dev.evenstep.GameInfo;
import dev.evenstep.RoomCode;
import dev.evenstep.Text;
import java.net.InetAddress;

/**
 * What stays the same for as long as a room is on this server.
 *
 * @param serial names the room in logs, where its code must not appear
 * @param secret what its invites have after their {@code #}
 * @param epoch how often it has been moved or recovered
 * @param fromPlayer whether it was once in a player's process, so that nothing it says of identities or results can be believed
 */
public record RoomIdentity(
        long serial, RoomCode code, String secret, GameInfo game, InetAddress creator, int epoch, boolean fromPlayer) {
    /** Makes text that may hold the room's code fit for a log. */
    public String withoutCode(String text) {
        return Text.clean(text, 400).replace(code.text(), "[code]");
    }

    /** Whether an operator's {@code name} for a room is its serial number or its code. */
    public boolean isCalled(String name) {
        return name.equals(String.valueOf(serial)) || name.equalsIgnoreCase(code.text());
    }
}
