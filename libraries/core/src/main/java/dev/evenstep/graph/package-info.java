/**
 * Automatic state: saves, restores and hashes all that a game object reaches. It is public for the code that the weaver writes, and
 * is no API.
 *
 * <p>Read {@link ObjectGraph} first. The weaver makes each class of the state {@link Woven}, and lists them in a {@link WovenProgram}.
 * A rollback uses a {@link Checkpoint}, which puts old values back into the same objects. A snapshot and a hash use the bytes of a
 * {@code GraphWriter}, which are the same on every machine, and which a {@code GraphReader} turns into objects again.
 */
package dev.evenstep.graph;
