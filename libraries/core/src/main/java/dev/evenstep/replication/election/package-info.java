/**
 * The elected mode, in which one member's machine is the authority. The room's {@link PlayerSimulatedWorld}, the class
 * to read first, picks that member and grants it an {@code AuthorityLease}. The member's {@link ElectionClient} then
 * runs an {@code ElectedSimulation}, which sends its parts and checkpoints back to the room. When a lease ends, the
 * next authority goes on from the last checkpoint.
 */
package dev.evenstep.replication.election;
