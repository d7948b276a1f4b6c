package dev.evenstep.match;

import dev.evenstep.GameInfo;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.InputSequencer;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.time.MatchClock;
import dev.evenstep.time.Nanos;
import java.util.function.IntSupplier;

/**
 * What the parts of one match share, at the room.
 *
 * @param runs gives numbers that the room has never used, to name a member's packets
 */
public record MatchContext(
        GameInfo game,
        Setup setup,
        RoomEnvironment environment,
        HistoryListener history,
        IntSupplier runs,
        MatchClock clock,
        InputSequencer sequencer,
        SpectatorDelay spectatorDelay) {
    /** For a match whose tick 0 is due at {@code originMicros}. */
    public static MatchContext of(
            GameInfo game, Setup setup, long originMicros, RoomEnvironment environment, IntSupplier runs) {
        Rules rules = setup.rules();
        // With views, a room that was held up catches up by a quarter of a second at most.
        int window = rules.mode().hasViews() ? game.tickRate() / 4 : rules.window();
        var clock = new MatchClock(originMicros * Nanos.MICRO, game.tickRate(), window);
        var sequencer = new InputSequencer(game, rules, clock);
        var delay = new SpectatorDelay(game, rules, clock);
        return new MatchContext(game, setup, environment, environment.history(), runs, clock, sequencer, delay);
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
}
