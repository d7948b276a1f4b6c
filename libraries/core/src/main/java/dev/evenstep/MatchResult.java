package dev.evenstep;

import java.util.List;

/**
 * How a match on a server came out, as a game's backend is told.
 *
 * @param id the same in every delivery of this result, so that a repeat can be recognised
 * @param reference what the backend reserved the room with; empty for a room that a player created
 * @param ending an {@link Ending.Reason} in lower case with dashes, such as {@code tick-limit}; or {@link #NOT_PLAYED} or {@link #ABORTED}
 * @param result what {@link GameWithResult#result} gave. It is empty if the players did not agree
 * @param replay the name of its file in the server's folder of replays; empty if there is none
 */
public record MatchResult(
        String id,
        String reference,
        String game,
        String rule,
        String ending,
        int ticks,
        Verification verification,
        String result,
        List<Seat> seats,
        String replay) {
    /** The ending of a reserved room that closed before its match began. */
    public static final String NOT_PLAYED = "not-played";

    /** The ending of a match whose room the server closed while it ran. */
    public static final String ABORTED = "aborted";

    /** How far a result can be trusted. */
    public enum Verification {
        /** The server ran the game itself, or no match was played. */
        SERVER,
        /** Every player who stayed to the end reported it, and they were at least two, unless the match had only one. */
        AGREED,
        /** Nothing confirms it: the players' reports differ or are missing, or one player's machine ran the game. */
        NOT_AGREED
    }

    /**
     * The last member to hold a seat. The room's own bots, and seats that were always free, have none.
     *
     * @param identity its ticket's subject; empty on a server without tickets
     * @param stayed whether it still had the seat at the end, or was there when a reserved room closed unplayed
     * @param claim if the players did not agree, the result as its own machine reported it for the last tick; otherwise empty
     */
    public record Seat(int seat, String identity, String name, boolean stayed, String claim) {}

    /** Copies the list. */
    public MatchResult {
        seats = List.copyOf(seats);
    }
}
