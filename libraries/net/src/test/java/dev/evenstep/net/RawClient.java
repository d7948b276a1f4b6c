package dev.evenstep.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;

/** A WebSocket client with no manners, for saying to a test's own host what a real client would not. */
public final class RawClient implements AutoCloseable {
    static final int FINAL = 0x80;
    static final int TEXT = 1;
    static final int BINARY = 2;
    static final int PING = 9;

    public final SSLSocket socket;

    public RawClient(int port, String protocol) throws Exception {
        var tls = SSLContext.getInstance("TLS");
        tls.init(null, InsecureTrustManagerFactory.INSTANCE.getTrustManagers(), null);
        socket = (SSLSocket) tls.getSocketFactory().createSocket(SocketFixture.LOOPBACK, port);
        socket.setTcpNoDelay(true);
        socket.setEnabledProtocols(new String[] {protocol});
        socket.setSoTimeout((int) SocketFixture.TIMEOUT.toMillis());
    }

    static RawClient open(int port) throws Exception {
        var client = new RawClient(port, "TLSv1.3");
        assertThat(client.upgrade("/evenstep")).startsWith("HTTP/1.1 101").doesNotContain("deflate");
        return client;
    }

    String upgrade(String path) throws IOException {
        socket.getOutputStream()
                .write(("GET " + path + " HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                                + "Sec-WebSocket-Extensions: permessage-deflate\r\n"
                                + "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n")
                        .getBytes(UTF_8));
        var in = new DataInputStream(socket.getInputStream());
        var head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            head.append((char) in.readUnsignedByte());
        }
        return head.toString();
    }

    /** Sends one frame, under a mask of zeros. */
    void frame(int first, byte[] payload) throws IOException {
        var out = ByteBuffer.allocate(14 + payload.length).put((byte) first);
        if (payload.length < 126) {
            out.put((byte) (0x80 | payload.length));
        } else if (payload.length < 1 << 16) {
            out.put((byte) 0xfe).putShort((short) payload.length);
        } else {
            out.put((byte) 0xff).putLong(payload.length);
        }
        out.putInt(0).put(payload);
        socket.getOutputStream().write(out.array(), 0, out.position());
    }

    byte[] nextPayload() throws IOException {
        var in = new DataInputStream(socket.getInputStream());
        in.readByte();
        int length = in.readUnsignedByte();
        return in.readNBytes(length == 126 ? in.readUnsignedShort() : length);
    }

    /** Returns once the other end has closed or reset the connection, and throws if it never does. */
    public static void awaitEnd(Socket socket) throws IOException {
        socket.setSoTimeout((int) SocketFixture.TIMEOUT.toMillis());
        try {
            socket.getInputStream().readAllBytes();
        } catch (SocketException | SSLException reset) {
            // A reset is an end too. A timeout is neither of these.
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
