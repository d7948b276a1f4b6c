package dev.evenstep.match;

import dev.evenstep.GameInfo;
import dev.evenstep.Rules;
import dev.evenstep.lobby.Member;
import dev.evenstep.time.MatchClock;
import dev.evenstep.time.Nanos;

/** Says how much of a running match the rules let a spectator have. */
public final class SpectatorDelay {
    private final MatchClock clock;
    private final double ticks;

    SpectatorDelay(GameInfo game, Rules rules, MatchClock clock) {
        this.clock = clock;
        ticks = Nanos.toTicks((double) rules.spectators().delay().toNanos(), game.tickRate());
    }

    public boolean appliesTo(Member member) {
        return ticks > 0 && !member.isPlayer();
    }

    /** A delayed spectator may have the rows before this tick, and the state after that many ticks. */
    public int releasedTick(long now) {
        return (int) Math.max(0, clock.position(now) - ticks);
    }

    /** Whether {@code member} must still wait for the state after {@code tick} ticks. */
    public boolean withholds(Member member, int tick, long now) {
        return appliesTo(member) && tick > releasedTick(now);
    }
}
