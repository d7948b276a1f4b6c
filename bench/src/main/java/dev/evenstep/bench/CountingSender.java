package dev.evenstep.bench;

import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.transport.DatagramSender;

/** Counts what one end sends to another, and passes none of it on. */
class CountingSender implements ControlChannel, DatagramSender {
    // The most that the WebSocket, TLS, TCP and IP add to a small message.
    private static final int FRAMING = 100;

    long datagramBytes;
    long streamBytes;

    @Override
    public void send(byte[] datagram, int length) {
        datagramBytes += length;
    }

    @Override
    public void send(byte[] message) {
        streamBytes += message.length + FRAMING;
    }

    @Override
    public void close() {}
}
