package dev.evenstep.server.cluster;

import dev.evenstep.protocol.Message.Redirect;
import java.util.List;

/**
 * What one server tells the others of itself, every second.
 *
 * @param id new for each run, since nodes may share a key
 * @param address its host and port, and any path, by which operators know it
 * @param server the same as a player dials it, with its pin or the demand for an authority
 * @param secret what another node shows in order to have this one keep or take its rooms
 * @param htttp its gateway for scripts, or empty
 * @param games the {@linkplain Digests#of(GameInfo) digests} of those whose code it has
 * @param records whether it keeps replays
 */
public record NodeInfo(
        String id,
        String address,
        String server,
        String secret,
        String htttp,
        List<String> games,
        boolean records,
        Load load) {
    /**
     * How busy a node is.
     *
     * @param weight its rooms, members and bots, added up
     * @param free nothing, while it drains or is stuck
     */
    public record Load(int weight, Space free) {}

    /** What a node can still take, or what a room needs. */
    public record Space(int rooms, int members, int bots) {
        public static final Space NONE = new Space(0, 0, 0);

        public boolean fits(Space needed) {
            return rooms >= needed.rooms && members >= needed.members && bots >= needed.bots;
        }
    }

    public Redirect redirect() {
        return new Redirect(server);
    }

    /** Hides the secret. */
    @Override
    public String toString() {
        return address;
    }
}
