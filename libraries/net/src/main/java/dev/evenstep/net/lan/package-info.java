/** What a player may ask of the local network: a port on its router, and rooms by mDNS. It is no part of the API. */
package dev.evenstep.net.lan;
