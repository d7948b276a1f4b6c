/**
 * Prediction and resimulation. {@link dev.evenstep.rollback.RollbackSimulation}, the class to read first, steps a game on an
 * input log, predicts the input that it lacks, and on a wrong prediction loads a checkpoint and simulates again. Lockstep is
 * the same with no prediction. {@link dev.evenstep.rollback.StateCodec} saves and loads the game.
 */
package dev.evenstep.rollback;
