/**
 * Time as the engine counts it: nanoseconds on a clock that a driver supplies. {@link dev.evenstep.time.TickPacer} keeps a
 * member on the match's clock, {@link dev.evenstep.time.IdleTimer} times silences, and {@link dev.evenstep.time.TokenBucket}
 * limits rates. Nothing here reads a clock itself.
 */
package dev.evenstep.time;
