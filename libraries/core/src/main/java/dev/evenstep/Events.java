package dev.evenstep;

import java.io.IOException;
import java.time.Duration;
import java.util.logging.Logger;

/** What happens to a member. Every call is made on the caller's thread, inside {@code update} or {@code close}. */
public interface Events {
    /** Takes every default. */
    Events NONE = new Events() {};

    /** The lobby changed. The first call means that the member was let in. */
    default void lobby(Lobby lobby) {}

    /** This member begins to play or watch, at {@code tick}: after the countdown, or once it has caught up. */
    default void started(int tick) {}

    /** An effect was simulated for the first time, perhaps on a prediction. Play its sound now. */
    default void cue(Effect effect) {}

    /** A rollback removed an effect that had been cued. */
    default void retracted(Effect effect) {}

    /**
     * An effect is certain. Each comes once, in order. Do what cannot be undone here. A member that is catching up gets no
     * cues, and one that starts from a snapshot gets no effects of the ticks before it.
     */
    default void confirmed(Effect effect) {}

    /**
     * Actions that the controls wrote for {@code tick} will never apply, since the seat was away by the time they came, or an elected
     * authority failed. The controls may write them again if they still make sense.
     */
    default void actionsDropped(int seat, int tick, Bytes actions) {}

    /**
     * A command will never apply: there is no match, that has ended, the seat is not this member's, the member has left before it could be
     * sent, or 16 MiB of commands wait already.
     *
     * @param seat -1 if it was given for the first seat of a member that has none
     */
    default void commandDropped(int seat, Bytes command) {}

    /** An entity is now in the game that this member shows: it has spawned, or come into sight. Make its sprite now. */
    default void entered(Entity entity) {}

    /** An entity that had entered is gone: it has died or gone out of sight, was predicted wrongly, or its game has been replaced. */
    default void left(Entity entity) {}

    /** A player has paused the match. */
    default void paused(Pause pause) {}

    /** The pause is over, and the match goes on after a countdown. */
    default void resumed(Duration countdown) {}

    /** The match is over, and the game shows its last confirmed state. */
    default void ended(Ending ending) {}

    /** This member was kept out, put out, or denied a request. See {@link Refusal.Reason#isFinal}. */
    default void refused(Refusal refusal) {}

    /** In an elected match, this member now takes that one, perhaps itself, to be simulating. A race may change it again. */
    default void authority(int memberId, int tick) {}

    /** Another member sent this one a note. Its bytes may be anything. */
    default void note(Lobby.Member from, Bytes bytes) {}

    /** The members' states were found to differ. */
    default void desync(Desync desync) {}

    /** This member's game or bot threw this, which ends its match or its replay. An authoritative room's game is no member's. */
    default void gameFailed(Throwable thrown) {}

    /** A report about a desync or a failure of the game was written to {@code location}. */
    default void reported(String location) {}

    /** The replay could not be written. The match goes on without it. By default that is logged, through {@code java.util.logging}. */
    default void recordingFailed(IOException cause) {
        Logger.getLogger("dev.evenstep").warning("The replay could not be written: " + cause);
    }
}
