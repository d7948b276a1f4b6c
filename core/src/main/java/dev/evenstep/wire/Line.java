package dev.evenstep.wire;

/** The sending end of a control stream: private, reliable and in order. A driver supplies it. */
public interface Line {
    /** Queues one encoded message. It never blocks, and never calls back into the engine. */
    void send(byte[] message);

    default void send(Message message) {
        send(Messages.encode(message));
    }

    /** A line that queues messages overrides this, and encodes each only as it leaves. */
    default void send(Outgoing message) {
        send(message.encode());
    }

    /** How much of what it was given still waits in this process for the peer to read. */
    default long queuedBytes() {
        return 0;
    }

    /** Closes the stream, after what is queued has gone. Later calls of either method do nothing. */
    void close();
}
