package dev.evenstep.wire;

/** The sending end of a control stream: private, reliable and in order. A driver supplies it. */
public interface Line {
    /** Queues one encoded message. It never blocks, and never calls back into the engine. */
    void send(byte[] message);

    default void send(Message message) {
        send(Messages.encode(message));
    }

    /** Closes the stream, after what is queued has gone. Later calls of either method do nothing. */
    void close();
}
