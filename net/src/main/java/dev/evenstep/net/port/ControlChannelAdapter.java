package dev.evenstep.net.port;

import dev.evenstep.protocol.ControlChannel;
import java.util.function.Consumer;

/** Makes a {@link ControlChannel} from its two actions. */
public final class ControlChannelAdapter {
    private ControlChannelAdapter() {}

    /** Neither action runs again once the line is closed. It is for one thread. */
    public static ControlChannel of(Consumer<byte[]> send, Runnable close) {
        return new ControlChannel() {
            private boolean closed;

            @Override
            public void send(byte[] message) {
                if (!closed) {
                    send.accept(message);
                }
            }

            @Override
            public void close() {
                if (!closed) {
                    closed = true;
                    close.run();
                }
            }
        };
    }
}
