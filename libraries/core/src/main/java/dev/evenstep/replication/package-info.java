/**
 * State replication, for the authoritative and elected modes. An {@link dev.evenstep.replication.AuthoritySimulation} steps the
 * one true game. {@link dev.evenstep.replication.ViewSender}, the class to read first, sends its parts by priority, as deltas from
 * acknowledged baselines. At a member, a {@link dev.evenstep.replication.ViewReceiver} decodes them, a
 * {@link dev.evenstep.replication.SnapshotInterpolator} interpolates them, and a {@link dev.evenstep.replication.ClientPredictor} predicts the
 * member's own.
 */
package dev.evenstep.replication;
