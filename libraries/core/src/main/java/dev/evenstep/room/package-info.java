/**
 * The room, which alone confirms input, and needs no game code. A driver gives {@link Room}, the class to read first,
 * all that arrives. That passes a first message to the lobby's {@code JoinHandler}, a member's requests to
 * {@code RequestHandler}, and datagrams to the match that {@code MatchRunner} has started.
 */
package dev.evenstep.room;
