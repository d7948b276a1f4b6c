package dev.evenstep.match;

import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.RecoveryReport.MatchProgress;
import java.util.Collection;

/** The steps of a {@link MatchRecovery} that differ from mode to mode, in the order in which they are called. */
public interface ModeRecovery<P extends MatchParticipant> {
    /** A member has reported. {@code hasAllInput} is whether the room now has all the input that it has given. */
    default void onReport(P participant, MatchProgress report, boolean hasAllInput) throws MalformedException {}

    /** The reports that the room has waited for have come, or there are none to wait for. */
    default void rebuildLog() {}

    /** After a crash, if the match may go on. {@code returned} are those who have given all their input. */
    default void catchUpWith(Collection<P> returned, long now) {}

    /** Whether a member that has reported can go on yet. */
    default boolean canContinue(P participant, MatchProgress report) {
        return true;
    }

    /** Lets it go on from where it reported, and begins with {@link MatchParticipant#sendContinue}. */
    void onContinue(P participant, MatchProgress report, long now);
}
