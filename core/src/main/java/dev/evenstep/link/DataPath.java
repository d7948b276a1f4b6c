package dev.evenstep.link;

/** A way to send datagrams to one address. A driver supplies it; two are equal if they lead to the same place. */
@FunctionalInterface
public interface DataPath {
    /** Sends the first {@code length} bytes, which it must copy. It never blocks, and may lose them. */
    void send(byte[] datagram, int length);
}
