/** Hosting and joining on real sockets. Start at {@link dev.evenstep.net.Evenstep}. */
package dev.evenstep.net;
