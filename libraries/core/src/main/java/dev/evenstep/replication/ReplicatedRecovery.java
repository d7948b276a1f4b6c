package dev.evenstep.replication;

import dev.evenstep.match.ModeRecovery;
import dev.evenstep.protocol.RecoveryReport.MatchProgress;
import dev.evenstep.state.GameException;
import java.util.Collection;

/** Recovers a match with views. Its members have no rows to offer, so it goes on from the journal's last tick. */
record ReplicatedRecovery(ReplicatedMatch match) implements ModeRecovery<ReplicatedParticipant> {
    /** Players went on predicting for a moment after the crash. Running those ticks now spares them a wait for the clock to reach theirs. */
    @Override
    public void catchUpWith(Collection<ReplicatedParticipant> returned, long now) {
        int given = returned.stream()
                .filter(each -> each.input().isPresent())
                .mapToInt(each -> each.input().receivedTick())
                .min()
                .orElse(0);
        int usualLead = match.context().tickRate() / 5;
        try {
            if (!match.context().lobby().isFenced()) {
                match.confirmDueRowsBefore(given - usualLead, now);
            }
        } catch (GameException e) {
            match.fail(e);
        }
    }

    @Override
    public void onContinue(ReplicatedParticipant participant, MatchProgress report, long now) {
        participant.continueRun(match.context().runs().getAsInt(), report.confirmedTick(), now);
        participant.sendContinue(participant.run(), report);
        if (!match.isOver()) {
            match.world().enter(participant.member());
        }
    }
}
