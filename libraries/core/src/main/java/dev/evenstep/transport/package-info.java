/**
 * The two channels between a member and its room. A {@link dev.evenstep.transport.DatagramLink}, which is the class to read
 * first, encrypts each datagram, drops replays, validates addresses, measures the round trip, and falls back on TCP. A
 * {@link dev.evenstep.transport.ResumableStream} carries control messages reliably across reconnections.
 */
package dev.evenstep.transport;
