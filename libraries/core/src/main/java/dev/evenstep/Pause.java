package dev.evenstep;

import java.time.Duration;

/**
 * A stop of the match's clock that a player has asked for. See {@link Netplay#pause}.
 *
 * @param tick every player's game stands still once it has stepped this many ticks
 * @param memberId who asked for it
 * @param left the time until the match goes on by itself
 */
public record Pause(int tick, int memberId, Duration left) {}
