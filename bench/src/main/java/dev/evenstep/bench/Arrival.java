package dev.evenstep.bench;

/** A datagram or a control message, and when it came by its receiver's clock. */
@SuppressWarnings("ArrayRecordComponent")
record Arrival(byte[] bytes, boolean isDatagram, long nanos) {}
