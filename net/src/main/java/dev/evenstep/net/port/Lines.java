package dev.evenstep.net.port;

import dev.evenstep.wire.Line;
import java.util.function.Consumer;

/** Makes a {@link Line} from its two actions. */
public final class Lines {
    private Lines() {}

    /** Neither action runs again once the line is closed. It is for one thread. */
    public static Line of(Consumer<byte[]> send, Runnable close) {
        return new Line() {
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
