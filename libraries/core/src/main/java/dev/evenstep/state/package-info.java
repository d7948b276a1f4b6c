/**
 * Steps, saves, loads and hashes a game. Every call into a game's code passes {@link GameCallGuard}, the class to read
 * first. {@link GameStepper} runs a tick, {@link StateCodec} turns the state into bytes and back, {@link StateHash}
 * hashes it, and a {@link CheckpointRing} keeps the states that a rollback returns to.
 */
package dev.evenstep.state;
