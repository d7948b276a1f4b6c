/** Sockets, loops and limits, which hosts, guests and the server share. It is no part of the API. */
package dev.evenstep.net.port;
