/**
 * A member's side of the protocol. {@link dev.evenstep.client.Client}, the class to read first, runs inside the game's
 * {@code update()}. Its {@code RoomConnection} polls a driver's {@link dev.evenstep.client.Transport}, and hands what has come to the
 * {@code LobbyReplica} or to the running {@code InputSyncSession} or {@code ReplicatedSession}.
 */
package dev.evenstep.client;
