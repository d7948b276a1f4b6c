package dev.evenstep;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * One member's place in a room: its lobby and its matches. Before the first match, {@link #game} is a fresh game under
 * the default rules.
 */
public interface Netplay<G extends Game> extends Scene<G>, AutoCloseable {
    /** Where a member is. After a match it is in the lobby again, unless the room is gone. */
    enum Phase {
        CONNECTING,
        LOBBY,
        COUNTDOWN,
        PLAYING,
        CLOSED
    }

    Phase phase();

    /** Empty until the member is let in. */
    Optional<Lobby> lobby();

    /** This member's entry in the lobby. */
    Optional<Lobby.Member> me();

    default boolean isOwner() {
        return lobby().flatMap(lobby -> me().filter(me -> me.id() == lobby.owner()))
                .isPresent();
    }

    /** The seats that this member plays in the current or latest match. */
    List<Integer> seats();

    /** The time until the first tick; zero outside the countdown. */
    Duration countdown();

    /** How long the game has stood still for lack of input; zero while it runs. */
    Duration waiting();

    /** How the latest match ended; empty before that, and again once the next begins. */
    Optional<Ending> ending();

    /** What put this member out of the room or kept it out, if something did. */
    Optional<Refusal> refusal();

    Stats stats();

    /** Sets this member's ready mark for the lobby as it now stands. Any change to the lobby clears it. */
    void ready(boolean ready);

    /** Starts the match. Only the owner may, once {@link Lobby#canStart}. */
    void start();

    /** Keeps this member ready until the next match begins; the owner also starts it as soon as all are ready. */
    void rematch();

    /** Changes the rules between matches. Only the owner may. */
    void rules(Rules rules);

    /** Puts a member out of the room. Only the owner may. */
    void kick(int memberId);

    /** Gives the match's setup bytes, between matches. Only the owner may. */
    void ownerSetup(Bytes bytes);

    /** Gives the setup bytes of this member's seats, between matches. */
    void seatSetup(Bytes bytes);

    /** Leaves the room, and closes it if this member hosts it. It waits, a few seconds at most, until others are told. */
    @Override
    void close();
}
