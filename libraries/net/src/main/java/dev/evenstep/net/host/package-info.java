/**
 * Runs rooms on real sockets, for a hosting player and for the server. Read {@link HostedRoom} first. Its
 * {@link PortListener} accepts connections within a {@link ConnectionLimiter}, a {@link FirstMessageRouter} checks each
 * against the {@link GuessRateLimiter}, and a {@link RoomRunner} gives the room its messages and timers on one thread.
 */
package dev.evenstep.net.host;
