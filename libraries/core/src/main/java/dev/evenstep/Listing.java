package dev.evenstep;

/**
 * A room that its owner has listed on a server.
 *
 * @param owner the owner's name
 * @param playing whether a match is running
 */
public record Listing(
        RoomCode code,
        String game,
        String variant,
        String owner,
        int players,
        int seats,
        int spectators,
        boolean playing) {
    /** The most that a server gives at once. */
    public static final int MOST = 100;

    /** How many more can play. */
    public int freeSeats() {
        return seats - players;
    }
}
