/**
 * Sockets and threads, on Netty. Read {@link IoLoop} first: it is one thread with its timers. A {@link ControlStream}
 * carries messages over a WebSocket on {@link Tls}, and a {@link UdpPort} or {@link UdpSocket} carries datagrams.
 */
package dev.evenstep.net.netty;
