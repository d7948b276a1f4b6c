package dev.evenstep.protocol;

import dev.evenstep.Bytes;
import java.util.List;

/**
 * What a client shows to be let into a room, beside the room's code. Any part may be empty.
 *
 * @param secret the room's long secret, from an invite. With it the code counts as no guess
 * @param ticket from the game's backend, for a server that requires one
 * @param installationIds by which the room knows this installation again after a kick. They differ for each room and
 *     each server, so nobody can follow a player by them
 */
public record Credentials(String secret, String ticket, List<Bytes> installationIds) {
    public static final Credentials NONE = new Credentials("", "", List.of());

    public static final int MAX_INSTALLATION_IDS = 2;

    /** Hides them all. */
    @Override
    public String toString() {
        return "credentials";
    }
}
