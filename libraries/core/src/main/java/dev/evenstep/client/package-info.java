/**
 * A member's side of the protocol. {@link Client}, the class to read first, runs inside the game's {@code update()}.
 * Its {@code RoomMessageHandler} polls the connection, and hands what has come to the lobby, or to the match that
 * {@code SessionRunner} has started.
 */
package dev.evenstep.client;
