package dev.evenstep.protocol;

/** The sending end of a control stream: private, reliable and in order. A driver supplies it. */
public interface ControlChannel {
    /** The most that the WebSocket, TLS, TCP and IPv6 add to a message that fits one segment. */
    int FRAMING_BYTES = 100;

    /** Queues one encoded message. It never blocks, and never calls back into the engine. */
    void send(byte[] message);

    default void send(Message message) {
        send(MessageCodec.encode(message));
    }

    /** A line that queues messages overrides this, and encodes each only as it leaves. */
    default void send(OutgoingMessage message) {
        send(message.encode());
    }

    /** How much of what it was given still waits in this process for the peer to read. */
    default long queuedBytes() {
        return 0;
    }

    /** Whether the other end's process is known to be running, even if its game has stopped calling the engine. */
    default boolean isPeerAlive() {
        return false;
    }

    /** Whether it has reached its peer and waits for a handshake, which its driver times out. To dial again would only make a busy peer busier. */
    default boolean isHandshaking() {
        return false;
    }

    /** Closes the stream, after what is queued has gone. Later calls of either method do nothing. */
    void close();
}
