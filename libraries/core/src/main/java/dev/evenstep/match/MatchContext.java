package dev.evenstep.match;

import dev.evenstep.GameInfo;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.InputSequencer;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.lobby.RoomLobby;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.time.MatchClock;
import dev.evenstep.time.Nanos;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/**
 * What the parts of one match share, at the room.
 *
 * @param runs gives numbers that the room has never used, to name a member's packets
 */
public record MatchContext(
        GameInfo game,
        Setup setup,
        RoomLobby lobby,
        HistoryListener history,
        IntSupplier runs,
        MatchClock clock,
        InputSequencer sequencer) {
    private static final long NOTICE_MARGIN = 50 * Nanos.MILLI;

    /** For a match whose tick 0 is due at {@code originMicros}. */
    public static MatchContext of(RoomLobby lobby, Setup setup, long originMicros, IntSupplier runs) {
        GameInfo game = lobby.game();
        Rules rules = setup.rules();
        // With views, a room that was held up catches up by a quarter of a second at most.
        int window = rules.mode().hasViews() ? game.tickRate() / 4 : rules.window();
        var clock = new MatchClock(originMicros * Nanos.MICRO, game.tickRate(), window);
        var sequencer = new InputSequencer(game, rules, clock);
        return new MatchContext(game, setup, lobby, lobby.environment().history(), runs, clock, sequencer);
    }

    public RoomEnvironment environment() {
        return lobby.environment();
    }

    /** The longest that a message takes to reach a player. */
    public double slowestOneWayNanos() {
        Stream<Member> players = lobby.members().stream().filter(Member::isPlayer);
        return Math.min(
                Nanos.SECOND / 2.0,
                players.mapToDouble(Member::oneWayNanos).max().orElse(0));
    }

    /** How long before a tick the players must be told of it. With views they run ahead of the clock, by as much as a message takes. */
    public long noticeNanos() {
        return (long) (2 * slowestOneWayNanos()) + NOTICE_MARGIN;
    }

    public int tickRate() {
        return game.tickRate();
    }

    public Rules rules() {
        return setup.rules();
    }

    public InputLog log() {
        return sequencer.log();
    }

    public long originMicros() {
        return clock.originNanos() / Nanos.MICRO;
    }

    /** Whether the rules keep the match from this member for a time. */
    public boolean isDelayed(Member member) {
        return !member.isPlayer() && !rules().spectators().delay().isZero();
    }

    /** The newest tick that delayed spectators may have. */
    public int releasedTick(long now) {
        double delayTicks = Nanos.toTicks(rules().spectators().delay(), game.tickRate());
        return (int) Math.max(0, clock.position(now) - delayTicks);
    }

    /** Whether {@code tick} is as yet too new for this member. */
    public boolean withholds(Member member, int tick, long now) {
        return isDelayed(member) && tick > releasedTick(now);
    }
}
