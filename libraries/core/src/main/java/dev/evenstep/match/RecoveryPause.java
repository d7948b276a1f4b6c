package dev.evenstep.match;

import dev.evenstep.journal.RoomRecord;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.lobby.Member;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.Timeouts;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Holds a recovered match still until its players have found the room again. */
final class RecoveryPause {
    /**
     * How long after the latest arrival a player is still waited for, if the rules would not wait for its input. One that comes later may have
     * confirmed rows which the room has by then replaced, and is repaired.
     */
    private static final long REPORT_TIMEOUT = 5 * Nanos.SECOND;

    /** The same, where nothing depends on the player but that it should not miss any ticks. */
    private static final long LINK_TIMEOUT = 1500 * Nanos.MILLI;

    enum Stage {
        /** After a crash, the members' reports may have rows and input that the journal lacks. */
        GATHERING_REPORTS,
        /** The log is whole, and the players' datagrams have yet to pass. */
        AWAITING_LINKS,
        /** Those who were waited for are out of the room, and too few of the voters have come. The match may be going on elsewhere. */
        FAILED,
        OVER
    }

    private final MatchContext context;
    private final List<? extends MatchParticipant> participants;
    private final RoomRecord record;

    private Stage stage;
    private double position;
    private long progress;
    private long progressAt;

    RecoveryPause(MatchContext context, List<? extends MatchParticipant> participants, StoredRoom stored, long now) {
        this.context = context;
        this.participants = participants;
        record = stored.record();
        stage = stored.wasHandedOver() ? Stage.AWAITING_LINKS : Stage.GATHERING_REPORTS;
        position = context.clock().position(now);
        progressAt = now;
    }

    Stage stage() {
        return stage;
    }

    /** Whether the room was in this player's process, so that it is not waited for. */
    boolean wasHost(MatchParticipant participant) {
        Member member = participant.member();
        return member.isPlayer()
                && !member.link().isTunnelOnly()
                && !record.voters().contains(member.id());
    }

    /** Moves on if it may. The reports have been gathered once this first returns another stage than that. */
    Stage update(long now) {
        long returned = participants.stream().filter(RecoveryPause::hasReturned).count();
        long linked = participants.stream().filter(RecoveryPause::isLinked).count();
        if (returned + linked != progress) {
            progress = returned + linked;
            progressAt = now;
        }
        if (stage == Stage.AWAITING_LINKS) {
            context.clock().holdAt(position, now);
            stage = awaited().allMatch(RecoveryPause::isLinked) || now - progressAt > LINK_TIMEOUT ? Stage.OVER : stage;
        } else if (!hasQuorum()) {
            stage = returned == participants.size() ? Stage.FAILED : stage;
        } else if (returned > 0
                && (awaited().allMatch(RecoveryPause::hasReturned) || now - progressAt > reportTimeout())) {
            stage = Stage.AWAITING_LINKS;
            progressAt = now;
        }
        return stage;
    }

    /** The log has been rebuilt, and the clock is to stand at its end. */
    void holdAtLogEnd(long now) {
        position = context.log().end();
        context.clock().holdAt(position, now);
    }

    private long reportTimeout() {
        return Math.max(REPORT_TIMEOUT, Timeouts.input(context.rules()));
    }

    private boolean hasQuorum() {
        IntPredicate hasCome = id -> context.lobby()
                .roster()
                .member(id)
                .filter(member -> member.connection().hasReturned())
                .isPresent();
        return !record.hasBackup() || record.isQuorum(hasCome);
    }

    private Stream<? extends MatchParticipant> awaited() {
        return participants.stream().filter(each -> each.input().isPresent() && !wasHost(each));
    }

    private static boolean hasReturned(MatchParticipant participant) {
        return participant.member().connection().hasReturned();
    }

    private static boolean isLinked(MatchParticipant participant) {
        return hasReturned(participant) && participant.member().oneWayNanos() > 0;
    }
}
