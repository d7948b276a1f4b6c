/** Following the log: prediction, checkpoints, rollback, effects and pacing. */
package dev.evenstep.play;
