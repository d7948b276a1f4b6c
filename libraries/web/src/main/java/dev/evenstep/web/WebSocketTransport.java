package dev.evenstep.web;

import dev.evenstep.Delivery;
import dev.evenstep.Transport;
import dev.evenstep.protocol.BrowserProtocol;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSObjects;
import org.teavm.jso.core.JSString;
import org.teavm.jso.dom.events.MessageEvent;
import org.teavm.jso.typedarrays.ArrayBuffer;
import org.teavm.jso.typedarrays.Int8Array;
import org.teavm.jso.websocket.WebSocket;

/** Carries a member's traffic over a WebSocket, and its datagrams over WebTransport while that passes. */
final class WebSocketTransport implements Transport {
    /** A socket that is this far behind loses datagrams, which would only be late. */
    private static final int MAX_QUEUED_BEFORE_DATAGRAM = 32 << 10;

    private final HostUrl given;
    private HostUrl current;
    private @Nullable Connection latest;

    WebSocketTransport(HostUrl given) {
        this.given = given;
        current = given;
    }

    /** For every later connection. */
    void moveTo(HostUrl next) {
        current = next;
    }

    boolean usesWebTransport() {
        return latest != null && latest.datagrams != null && latest.datagrams.passes();
    }

    @Override
    public Sender connect(Sender incoming) {
        // The room may have left its node while this member could not be told. The server that sent it there knows
        // where to.
        boolean isUnreachable = latest != null && !latest.hasOpened && latest.host.equals(current);
        latest = new Connection(isUnreachable ? given : current, incoming);
        return latest;
    }

    private static final class Connection implements Sender {
        // Values of a WebSocket's readyState.
        private static final int CONNECTING = 0;
        private static final int OPEN = 1;

        private final HostUrl host;
        private final Sender incoming;
        private final WebSocket socket;
        private final List<byte[]> waiting = new ArrayList<>();

        private boolean hasOpened;
        private @Nullable WebTransportPath datagrams;

        Connection(HostUrl host, Sender incoming) {
            this.host = host;
            this.incoming = incoming;
            socket = new WebSocket(host.webSocket(), BrowserProtocol.SUBPROTOCOL);
            socket.setBinaryType("arraybuffer");
            socket.onOpen(event -> onOpen());
            socket.onMessage(this::onFrame);
            socket.onClose(event -> {
                close();
                incoming.close();
                FrameLoop.updateIfHidden();
            });
        }

        private void onOpen() {
            hasOpened = true;

            waiting.forEach(message -> send(message, Delivery.RELIABLE));
            waiting.clear();
        }

        private void onFrame(MessageEvent frame) {
            JSObject data = frame.getData();
            if (!JSObjects.typeOf(data).equals("string")) {
                receive(new Int8Array((ArrayBuffer) data).copyToJavaArray(), Delivery.RELIABLE);
            } else if (datagrams == null && WebTransportPath.isSupported()) {
                datagrams = new WebTransportPath(
                        host, ((JSString) data).stringValue(), datagram -> receive(datagram, Delivery.UNRELIABLE));
            }
        }

        private void receive(byte[] message, Delivery delivery) {
            incoming.send(message, delivery);
            FrameLoop.updateIfHidden();
        }

        @Override
        public void send(byte[] message, Delivery delivery) {
            boolean reliable = delivery == Delivery.RELIABLE;
            if (!reliable && datagrams != null && datagrams.trySend(message)) {
                return;
            }
            if (socket.getReadyState() == OPEN
                    && (reliable || socket.getBufferedAmount() < MAX_QUEUED_BEFORE_DATAGRAM)) {
                socket.send(Int8Array.copyFromJavaArray(message));
            } else if (socket.getReadyState() == CONNECTING && reliable) {
                waiting.add(message);
            }
        }

        @Override
        public void close() {

            socket.close();
            if (datagrams != null) {
                datagrams.close();
            }
        }
    }
}
