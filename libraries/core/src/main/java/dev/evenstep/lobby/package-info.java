/**
 * Who is in a room, and in which seat. At the room, {@link JoinHandler} admits a {@link Member} to the
 * {@link LobbyRoster}, and {@link RoomLobby}, the class to read first, holds the rules and says when a match may start.
 * {@link LobbyBroadcaster} sends each change to the members, where a {@link LobbyClient} applies it to its
 * {@link LobbyReplica}.
 */
package dev.evenstep.lobby;
