/**
 * The elected mode, in which one member's machine is the authority. The room's {@link AuthorityElection}, the class to
 * read first, picks it, and grants it an {@code AuthorityLease}. That member runs an {@code ElectedSimulation}, and an
 * {@link AuthorityUpload} sends its parts and checkpoints to the room's {@link PlayerSimulatedWorld}. When a lease
 * ends, the next authority goes on from the last checkpoint.
 */
package dev.evenstep.replication.election;
