/**
 * Brings a late joiner, or a member that has desynced, up to date. The room's {@link SnapshotCoordinator}, the class to
 * read first, starts a {@code SnapshotTransfer}, which asks members for their state at one tick. Each member's
 * {@link SnapshotSource} answers.
 */
package dev.evenstep.rollback.join;
