package dev.evenstep.bench;

import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.transport.DatagramSender;

/** Counts what one end sends to another, and passes none of it on. */
class CountingSender implements ControlChannel, DatagramSender {

    long datagramBytes;
    long streamBytes;

    @Override
    public void send(byte[] datagram, int length) {
        datagramBytes += length;
    }

    @Override
    public void send(byte[] message) {
        streamBytes += message.length + FRAMING_BYTES;
    }

    @Override
    public void close() {}
}
