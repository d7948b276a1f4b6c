/**
 * Direct paths between members, on which input arrives sooner than through the room. The room's {@link PeerIntroducer}
 * gives two members each other's addresses and keys. At a member, {@link PeerConnections}, the class to read first,
 * holds a {@code PeerConnection} to each, whose {@link HolePuncher} opens the way through their NATs.
 */
package dev.evenstep.transport.p2p;
