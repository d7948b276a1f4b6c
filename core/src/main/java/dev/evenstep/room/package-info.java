/**
 * The room, which alone confirms input, and needs no game code. A driver gives {@link dev.evenstep.room.Room}, the class to read
 * first, all that arrives. That passes a first message to {@code JoinHandler}, a member's requests to {@code RequestHandler},
 * which changes the {@code LobbyRoster}, and datagrams to the running {@code InputSyncMatch} or {@code ReplicatedMatch}.
 */
package dev.evenstep.room;
