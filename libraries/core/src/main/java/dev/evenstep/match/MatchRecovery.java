package dev.evenstep.match;

import dev.evenstep.Ending;
import dev.evenstep.input.MemberInputBuffer;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.InputEnded;
import dev.evenstep.protocol.PresenceEpoch;
import dev.evenstep.protocol.RecoveryReport.MatchProgress;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Brings a recovered match back into play: it gathers the members' reports, has the log rebuilt from them, and lets each member go on. */
final class MatchRecovery<P extends MatchParticipant> {
    private final Match<P> match;
    private final ModeRecovery<P> mode;
    private final MatchContext context;
    private final RecoveryPause pause;

    /** Those that have returned, and have yet to go on. One with no report enters as a newcomer does. */
    private final Map<P, Optional<MatchProgress>> returned = new LinkedHashMap<>();

    /** Of those, the ones whose own input the room now has in full. */
    private final Set<P> withAllInput = new HashSet<>();

    /** For each seat, where its column ended once the log was rebuilt. No input that the earlier room took lies beyond. Empty until then. */
    private List<Integer> rebuiltEnds = List.of();

    private boolean hasCheckedSeats;

    MatchRecovery(Match<P> match, ModeRecovery<P> mode, StoredRoom stored, long now) {
        this.match = match;
        this.mode = mode;
        context = match.context();
        pause = new RecoveryPause(context, match.participants, stored, now);
        if (stored.wasHandedOver() || match.isOver()) {
            rebuildLog();
        }
    }

    boolean isGathering() {
        return rebuiltEnds.isEmpty();
    }

    boolean isHoldingTheClock() {
        return pause.stage() != RecoveryPause.Stage.OVER;
    }

    /** Whether it has nothing left to do. */
    boolean isDone() {
        return !isHoldingTheClock() && match.participants.stream().noneMatch(MatchParticipant::isRecovering);
    }

    void onReturned(P participant, MatchProgress report) throws MalformedException {
        MemberInputBuffer input = participant.input();
        // A member that has not heard of its present epoch has given nothing in it.
        boolean hasAll =
                report.presenceEpoch() < input.epoch() || input.addReported(report.presenceEpoch(), report.ownInput());
        mode.onReport(participant, report, hasAll);
        if (hasAll) {
            withAllInput.add(participant);
        }
        returned.put(participant, Optional.of(report));
    }

    /** For a member without a match of its own, which cannot enter before the log is rebuilt. */
    void awaitEntry(P participant) {
        returned.put(participant, Optional.empty());
    }

    void forget(P participant) {
        returned.remove(participant);
    }

    void update(long now) {
        if (isHoldingTheClock()
                && !match.isOver()
                && pause.update(now) != RecoveryPause.Stage.GATHERING_REPORTS
                && isGathering()) {
            rebuildLog();
            if (pause.stage() != RecoveryPause.Stage.FAILED) {
                // Those who are still missing have been waited for as long as their input would be.
                stopWaitingForMissing(each -> each.input().isPresent());
                mode.catchUpWith(withAllInput, now);
            }
            pause.holdAtLogEnd(now);
            if (pause.stage() == RecoveryPause.Stage.FAILED) {
                match.end(Ending.Reason.HOST_LOST, "Too few of the players came back after the room was lost.");
            }
        }
        if (!isGathering()) {
            for (P participant : List.copyOf(returned.keySet())) {
                Optional.ofNullable(returned.get(participant)).ifPresent(report -> goOn(participant, report, now));
            }
            if (!match.isOver() && !hasCheckedSeats) {
                hasCheckedSeats = true;
                match.endIfTooFew(Ending.Reason.PLAYER_LOST, "Too few players are left.");
            }
        }
    }

    private void rebuildLog() {
        mode.rebuildLog();
        rebuiltEnds = IntStream.range(0, context.log().seats())
                .mapToObj(seat -> context.log().column(seat).end())
                .toList();
        match.reseat();
        stopWaitingForMissing(pause::wasHost);
    }

    private void stopWaitingForMissing(Predicate<P> which) {
        match.participants.stream()
                .filter(which)
                .filter(each -> !each.member().connection().hasReturned())
                .toList()
                .forEach(match::stopWaitingFor);
    }

    private void goOn(P participant, Optional<MatchProgress> report, long now) {
        if (report.isPresent() && !match.isOver() && !mode.canContinue(participant, report.get())) {
            return;
        }
        returned.remove(participant);
        participant.setRecovering(false);
        if (report.isPresent()) {
            settlePresence(participant, report.get().presenceEpoch());
            mode.onContinue(participant, report.get(), now);
            match.tellProgress(participant, now);
        } else if (!match.isOver()) {
            match.enter(participant.member(), now);
        }
    }

    /** A seat stays present only if the room and the member agree on its epoch, and no input of that is missing. */
    private void settlePresence(P participant, int reportedEpoch) {
        MemberInputBuffer input = participant.input();
        input.repeatLastEnd();
        if (reportedEpoch > input.epoch() && PresenceEpoch.isPresent(reportedEpoch)) {
            List<Integer> seats = participant.member().seats();
            List<Integer> ends = seats.stream().map(rebuiltEnds::get).toList();
            participant.member().send(new InputEnded(reportedEpoch, ends, Collections.nCopies(seats.size(), 0)));
        }
        if (reportedEpoch > input.epoch() || (input.isPresent() && !withAllInput.contains(participant))) {
            input.goAwayAfter(reportedEpoch);
        }
    }
}
