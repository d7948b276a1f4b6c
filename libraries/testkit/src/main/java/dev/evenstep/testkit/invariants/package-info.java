/**
 * What must hold in every simulated match. {@link ConfirmedHistory}, the class to read first, records the room's rows,
 * and plays them in an {@code OfflineReferenceRun}. A {@link MemberChecker} or {@link ReplicaChecker} holds each member
 * to that.
 */
package dev.evenstep.testkit.invariants;
