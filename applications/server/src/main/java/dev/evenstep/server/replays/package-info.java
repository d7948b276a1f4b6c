/**
 * Records matches on the server. Each room's {@link RoomRecorder} writes to the {@link ReplayStore}, the class to read
 * first, which keeps the folder within its size.
 */
package dev.evenstep.server.replays;
