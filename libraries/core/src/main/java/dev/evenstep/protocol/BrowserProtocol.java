package dev.evenstep.protocol;

import dev.evenstep.time.Nanos;

/**
 * What a browser and a host agree on, beside the messages. A browser has a tunnel-only link over the WebSocket. Once it has sent a
 * datagram there, a host that has WebTransport offers that, in one text frame:
 *
 * <pre>
 * {"udp": "HOST:PORT, :PORT or empty", "certificateHash": "SHA-256 IN HEXADECIMAL", "key": "THE PATH TO CONNECT TO"}
 * </pre>
 *
 * Each datagram of that session is an encoded {@link Message.Tunnelled}, or a probe, which the host echoes. The browser uses the session
 * while the echoes come, and the host answers in kind.
 */
public final class BrowserProtocol {
    /** Of the control stream's WebSocket. */
    public static final String PATH = "/evenstep";

    /** The WebSocket subprotocol by which a client says that it is a browser. */
    public static final String SUBPROTOCOL = "evenstep-web";

    /** The only byte of a probe. */
    public static final byte PROBE = 0;

    public static final long PROBE_INTERVAL = 150 * Nanos.MILLI;

    /** After so long without a probe or its echo, datagrams go over the WebSocket again. */
    public static final long PROBE_TIMEOUT = 500 * Nanos.MILLI;

    private BrowserProtocol() {}
}
