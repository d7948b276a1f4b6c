/**
 * What goes over the wire, as docs/protocol.md describes it. Read {@link Message} first, for the control messages, and
 * then {@link MessageCodec}. Each kind of datagram has a header class with its layout drawn at the top, starting from
 * {@link DatagramHeader}. Data that is too large for one message goes as a {@link ChunkedTransfer}.
 */
package dev.evenstep.protocol;
