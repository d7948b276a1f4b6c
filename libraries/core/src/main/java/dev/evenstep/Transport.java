package dev.evenstep;

/**
 * Carries a member's traffic to its room by means of your own, such as a store's relay or a browser's WebSocket. The way must be
 * private and authenticated, since the engine encrypts nothing that it gives to a transport.
 *
 * <p>A guest joins with {@code Evenstep.join(transport, ...)}. At the host, {@code Hosted.transport()} is the way into the room, so
 * your relay has only to pass messages between the two.
 */
@FunctionalInterface
public interface Transport {
    /** One direction of a connection. Neither method may block. */
    interface Sender {
        /**
         * Passes on a message of up to {@link Limits#MESSAGE_BYTES}, which nobody changes afterwards. One that is
         * {@link Delivery#UNRELIABLE} has at most 1,203 bytes, and may be lost, repeated or overtaken. It may also be sent reliably.
         */
        void send(byte[] message, Delivery delivery);

        /** Ends the connection, after the messages before it. */
        void close();
    }

    /**
     * Starts to open a connection, and returns at once the sender towards the room. Call {@code incoming}, from any one thread at a
     * time, with what the room sends, and close it if the connection fails. The engine then connects again, and loses nothing.
     */
    Sender connect(Sender incoming);
}
