/**
 * What becomes of a new connection. {@link ConnectionRouter}, the class to read first, gives each a
 * {@code FirstMessageHandler}, which checks its ticket and then creates a room, joins one, or answers with the
 * {@code RoomListings}.
 */
package dev.evenstep.server.admission;
