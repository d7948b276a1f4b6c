package dev.evenstep.client;

import dev.evenstep.Controls;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import dev.evenstep.input.HistoryListener;
import dev.evenstep.input.InputCodec;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.state.GameException;
import dev.evenstep.time.Nanos;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * One match as a member takes part in it. Making one, and any method that runs the game, may throw a {@link GameException}.
 * The caller must then end it with {@link #fail}.
 */
sealed interface MatchSession<G extends Game> permits InputSyncSession, ReplicatedSession {
    /** What every match of one member shares. */
    record Context<G extends Game>(
            GameType<G> type,
            Controls<? super G> controls,
            Duration chosenSpectatorDelay,
            Transport transport,
            RoomConnection roomConnection,
            Events events,
            HistoryListener history) {
        /** How far behind this member watches: as it chose, or as late as the room sends the match, if that is later. */
        Duration spectatorDelay(Rules rules) {
            Duration enforced = rules.spectators().delay();
            if (!enforced.isZero() && !rules.mode().hasViews()) {
                // The room releases a block of rows once the last of them is old enough.
                enforced = enforced.plus(
                        Nanos.duration(InputCodec.MAX_PACKED, type.info().tickRate()));
            }
            return enforced.compareTo(chosenSpectatorDelay) > 0 ? enforced : chosenSpectatorDelay;
        }
    }

    Setup setup();

    G game();

    /** See {@link Netplay#tick}. */
    int tick();

    /** How many ticks it knows the outcome of for certain. */
    int confirmed();

    float alpha();

    List<Integer> seats();

    /** The lobby gives it these seats now. */
    void seats(List<Integer> seats);

    Netplay.Phase phase();

    Duration countdown();

    Duration waiting();

    Stats stats(double rttMillis, Stats.Traffic traffic);

    void receive(Message message) throws MalformedException;

    void receive(ByteReader in) throws MalformedException;

    /** Runs one frame; returns false if it sends no packets yet, and the link must look after itself. */
    boolean update(long now) throws MalformedException;

    /** Whether the room has ended the match, and this member is playing out what is left of it. */
    boolean isEnding();

    /** How the match has ended for this member, once it has. */
    Optional<Ending> ending();

    /** Takes the game back to its confirmed state, and tells the history listener that the match has ended. */
    Ending end(Ending.Reason reason, String message);

    /** Ends the match because the game threw: retracts the cues that are open, tells the history listener, and writes a report. */
    Ending fail(Throwable thrown);

    /** Reads the controls for no further tick. */
    void stopInput();
}
