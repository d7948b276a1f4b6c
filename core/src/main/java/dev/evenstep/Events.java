package dev.evenstep;

import java.io.IOException;

/** What happens to a member. Every call is made on the caller's thread, inside {@code update} or {@code close}. */
public interface Events {
    Events NONE = new Events() {};

    /** The lobby changed. The first call means that the member was let in. */
    default void lobby(Lobby lobby) {}

    /** The countdown is over, and this member is about to simulate {@code tick}. */
    default void started(int tick) {}

    /** An effect was simulated for the first time, perhaps on a prediction. Play its sound now. */
    default void cue(Effect effect) {}

    /** A rollback removed an effect that had been cued. */
    default void retracted(Effect effect) {}

    /** An effect is certain. Each comes once, in order, after its cue. Do what cannot be undone here. */
    default void confirmed(Effect effect) {}

    /** The match is over, and the game shows its last confirmed state. */
    default void ended(Ending ending) {}

    default void refused(Refusal refusal) {}

    /** The replay could not be written. The match goes on without it. */
    default void recordingFailed(IOException cause) {}
}
