/**
 * Time as the engine counts it: nanoseconds on a clock that a driver supplies. Read {@link TickPacer} first, which
 * keeps a member on the {@link MatchClock} by way of the {@link RoomClockEstimator}. A {@link JitterBuffer} says how
 * far behind that a watcher plays. {@link IdleTimer} times silences, and {@link TokenBucket} limits rates. Nothing here
 * reads a clock itself.
 */
package dev.evenstep.time;
