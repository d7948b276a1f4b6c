package dev.evenstep.net;

import java.util.Optional;

/**
 * What came of asking the router to forward a host's port.
 *
 * @param invite leads to the room from the internet; empty if the port is not mapped
 * @param message one line for the player, which does not repeat the invite
 */
public record RouterMapping(Optional<Invite> invite, String message) {}
