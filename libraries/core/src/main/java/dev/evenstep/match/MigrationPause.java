package dev.evenstep.match;

import dev.evenstep.lobby.Member;
import dev.evenstep.time.MatchClock;
import dev.evenstep.time.Nanos;
import java.util.List;

/** Holds a match still after its room has moved, until its players have found it there. */
final class MigrationPause {
    // One that takes longer is treated like any player with an outage.
    private static final long TIMEOUT = 1500 * Nanos.MILLI;

    private final MatchClock clock;
    private final List<Member> awaited;
    private final double position;
    private final long deadline;

    MigrationPause(MatchClock clock, List<Member> members, long now) {
        this.clock = clock;
        awaited = members.stream()
                .filter(member -> member.isOnline() && member.isPlayer())
                .toList();
        position = clock.position(now);
        deadline = now + TIMEOUT;
    }

    /** Holds the clock back, and returns whether to go on doing so. */
    boolean holds(long now) {
        clock.holdAt(position, now);
        return now < deadline
                && !awaited.stream()
                        .allMatch(member -> member.link().roundTrip().nanos() > 0);
    }
}
