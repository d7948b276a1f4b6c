package dev.evenstep.transport;

import dev.evenstep.Limits;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;

/**
 * Where a {@link DatagramLink} writes, encrypts and decrypts. They hold a datagram only while it is being sent or read, so all the links of a server's
 * thread share one set, which stays in the processor's cache.
 */
public final class DatagramBuffers {
    final ByteWriter plaintext = new ByteWriter();
    final byte[] encrypted = new byte[Limits.DATAGRAM_BYTES];
    final byte[] decrypted = new byte[Limits.DATAGRAM_BYTES];
    final ByteReader reader = new ByteReader(decrypted);
}
