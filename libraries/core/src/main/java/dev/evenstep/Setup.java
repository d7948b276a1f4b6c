package dev.evenstep;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Everything that a match starts from. All members have the same, and a replay stores it.
 *
 * @param ownerBytes what the room's owner gave for the whole match, such as a level
 * @param players one for each seat; one that was free at the start has an empty name
 */
public record Setup(Rules rules, long seed, Bytes ownerBytes, List<Player> players) {
    /**
     * Who has a seat.
     *
     * @param bytes what the player gave for that seat, such as a character
     */
    public record Player(String name, Bytes bytes) {}

    /** Throws an {@link IllegalArgumentException} if the rules conflict, or unless there is one player for each seat. */
    public Setup {
        rules.checkConflicts();
        Limits.check("The number of players", players.size(), rules.seats(), rules.seats());
        players = List.copyOf(players);
    }

    /** A setup with numbered players and no setup bytes. */
    public static Setup of(Rules rules, long seed) {
        var players =
                IntStream.range(0, rules.seats()).mapToObj(seat -> new Player("Player " + (seat + 1), Bytes.EMPTY));
        return new Setup(rules, seed, Bytes.EMPTY, players.toList());
    }

    /** How many seats the match has, free ones included. */
    public int seats() {
        return rules.seats();
    }
}
