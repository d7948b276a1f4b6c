/** A member's side of the protocol: the {@link dev.evenstep.Netplay} that every driver hands out. */
package dev.evenstep.client;
