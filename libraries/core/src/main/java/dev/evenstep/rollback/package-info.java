/**
 * Input synchronisation: lockstep and rollback. {@link RollbackSimulation}, the class to read first, steps a game on an
 * input log, predicts the input that it lacks, and on a wrong prediction loads a checkpoint and simulates again.
 * Lockstep is the same with no prediction.
 *
 * <p>At a member, an {@link InputSyncSession} drives it: {@code TickScheduler} says how many ticks each frame steps,
 * and {@code InputExchange} sends the member's input. At the room, an {@link InputSyncMatch} confirms rows, and an
 * {@link InputChannel} sends them to each member.
 */
package dev.evenstep.rollback;
