package dev.evenstep.room;

import dev.evenstep.link.Silence;
import dev.evenstep.log.Log;
import dev.evenstep.wire.Message.Hash;
import dev.evenstep.wire.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * One member in a match. Its seats are present or away in turn, and each turn is a numbered stint: even while
 * present, odd while away. Input names its stint, so nothing that was given before an absence counts after it.
 */
final class Entrant {
    final Member member;

    /** Runs while the match waits for it and it shows no progress. */
    final Silence idle = new Silence();

    final Budget repairs = new Budget();

    int seats;
    int stint;

    /** Null while it waits for a state to start from. */
    @Nullable
    Feed feed;

    /** The tick after which it is to keep its state for the room, or -1. */
    int capture = -1;

    /** Its latest hash in this run, and the latest tick at which it agreed with the others. */
    @Nullable
    Hash reported;

    int agreed;

    /** Its state is known to be wrong, so its word counts for nothing. */
    boolean inRepair;

    /** Its member has left, and it stays only until its last hash is judged. */
    boolean departed;

    /** The room has asked it for a state, so its chunks do not count against its allowance. */
    boolean wasDonor;

    /** The input delay that it was given, and how many ticks late its cells may come under FILL. */
    int delay;

    double grace;
    int delayWanted;
    long delayNeededAt;

    Entrant(Member member) {
        this.member = member;
        member.entrant = this;
        seats = Log.mask(member.seats);
        stint = seats == 0 ? 1 : 0;
    }

    boolean isPresent() {
        return stint % 2 == 0;
    }

    void goAway() {
        stint += isPresent() ? 1 : 2;
    }

    /** Whether its game has run its last tick. */
    boolean hasStopped() {
        return reported != null && reported.last().isPresent();
    }

    /** Whether it has a seat, and a state that the room has no reason to doubt. */
    boolean isSound() {
        return seats != 0 && feed != null && !inRepair;
    }

    double oneWayNanos() {
        return member.link.roundTrip().oneWayBoundNanos();
    }

    /** How long it says that its input takes to {@code other} by a direct path; infinite without one. */
    double directNanos(Entrant other) {
        Integer millis = member.card == null ? null : member.card.rttMillis.get(other.member.id);
        return millis == null ? Double.POSITIVE_INFINITY : millis / 2.0 * Nanos.MILLI;
    }
}
