package dev.evenstep.room;

import dev.evenstep.link.Silence;
import dev.evenstep.log.Log;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;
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
    /** Its latest hash in this run. */
    final Vote reported = new Vote();

    int seats;
    int stint;

    /** Null while it waits for a state to start from. */
    @Nullable
    Feed feed;

    /** The tick after which it is to keep its state for the room, or -1. */
    int capture = -1;

    /** The latest tick at which it agreed with the others. */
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
        reported.by = this;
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
        return reported.last != null;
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

    void pack(Writer out) {
        reported.pack(out.varint(member.id)
                .varint(seats)
                .varint(stint)
                .varint(agreed)
                .varint(delay)
                .bool(inRepair)
                .bool(wasDonor));
        out.bool(feed != null);
        if (feed != null) {
            feed.pack(out);
        }
    }

    static Entrant unpack(Reader in, Roster roster, Feed.Sources sources, long now) throws Malformed {
        var entrant = new Entrant(roster.member(in.varint()).orElseThrow());
        entrant.seats = in.varint();
        entrant.stint = in.varint();
        entrant.agreed = in.varint();
        entrant.delay = in.varint();
        entrant.delayNeededAt = now;
        entrant.inRepair = in.bool();
        entrant.wasDonor = in.bool();
        entrant.reported.unpack(in);
        entrant.feed = in.bool() ? Feed.unpack(in, entrant, sources) : null;
        return entrant;
    }
}
