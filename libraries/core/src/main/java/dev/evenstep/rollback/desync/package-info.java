/**
 * Finds and explains desyncs. Each member's {@link ChecksumSender} sends hashes of its confirmed state. The room's
 * {@link ChecksumVoting}, the class to read first, compares them and blames the minority. That member's
 * {@link DesyncReporter} then writes which fields differ, with the replay in its {@link FailureReplayBuffer}.
 */
package dev.evenstep.rollback.desync;
