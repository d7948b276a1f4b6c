/** Sealed datagrams between a member and its room: encryption, the replay window, path checks and round trips. */
package dev.evenstep.link;
