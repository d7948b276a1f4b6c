package dev.evenstep.match;

import dev.evenstep.lobby.Member;
import dev.evenstep.time.MatchClock;
import dev.evenstep.time.Nanos;
import java.util.List;
import java.util.stream.Stream;

/** Holds a match still after its room has moved, until its players have found it there. */
record MigrationPause(MatchClock clock, List<Member> awaited, double position, long deadline) {
    // One that takes longer is treated like any player with an outage.
    private static final long TIMEOUT = 1500 * Nanos.MILLI;

    static MigrationPause begin(MatchClock clock, List<Member> members, long now) {
        Stream<Member> awaited = members.stream().filter(member -> member.isOnline() && member.isPlayer());
        return new MigrationPause(clock, awaited.toList(), clock.position(now), now + TIMEOUT);
    }

    /** Holds the clock back, and returns whether to go on doing so. */
    boolean holds(long now) {
        clock.holdAt(position, now);
        return now < deadline && awaited.stream().anyMatch(member -> member.oneWayNanos() == 0);
    }
}
