package dev.evenstep;

/** A game that says how its match came out, for a server to pass on in a {@link MatchResult}. */
public interface GameWithResult extends Game {
    /**
     * Any text of up to {@link Limits#RESULT_BYTES} in UTF-8, such as JSON with each seat's score. It is asked once the match is over, which may
     * be before the game has finished, if a player left. It must depend on the state alone, and not change it.
     */
    String result();
}
