/**
 * A guest's way to a room. {@link GuestDriver}, the class to read first, is the client's driver. Its
 * {@code GuestConnection} dials through a {@code GuestSocket}, where each {@code ConnectAttempt} races the host's
 * addresses. {@code RedirectTracker} follows a server that sends it on, for it and for a {@link OneShotRequest} alike.
 */
package dev.evenstep.net.connect;
