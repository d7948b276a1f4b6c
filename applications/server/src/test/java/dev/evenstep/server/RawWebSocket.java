package dev.evenstep.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.MessageCodec;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;

/** A bare WebSocket to a test's own server, which sends whatever it is told to. */
final class RawWebSocket implements AutoCloseable {
    static final SSLContext TLS = trusting();
    private static final String UPGRADE = """
            GET /evenstep HTTP/1.1\r
            Host: localhost\r
            Upgrade: websocket\r
            Connection: Upgrade\r
            Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
            Sec-WebSocket-Version: 13\r
            \r
            """;

    final Socket socket;
    private final DataInputStream in;

    RawWebSocket(int port) throws IOException {
        this(port, ServerFixture.LOOPBACK);
    }

    RawWebSocket(int port, InetAddress from) throws IOException {
        socket = TLS.getSocketFactory().createSocket(ServerFixture.LOOPBACK, port, from, 0);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout((int) ServerFixture.TIMEOUT.toMillis());
        socket.getOutputStream().write(UPGRADE.getBytes(UTF_8));
        in = new DataInputStream(socket.getInputStream());
        for (var head = new StringBuilder(); head.indexOf("\r\n\r\n") < 0; ) {
            head.append((char) in.readUnsignedByte());
        }
    }

    private static SSLContext trusting() {
        try {
            var tls = SSLContext.getInstance("TLS");
            tls.init(null, InsecureTrustManagerFactory.INSTANCE.getTrustManagers(), null);
            tls.getClientSessionContext().setSessionCacheSize(1);
            return tls;
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }

    RawWebSocket send(Message message) throws IOException {
        return send(MessageCodec.encode(message));
    }

    /** Sends one binary frame, under a mask of zeros. */
    RawWebSocket send(byte[] payload) throws IOException {
        var out = ByteBuffer.allocate(14 + payload.length).put((byte) 0x82);
        if (payload.length < 126) {
            out.put((byte) (0x80 | payload.length));
        } else if (payload.length < 1 << 16) {
            out.put((byte) 0xfe).putShort((short) payload.length);
        } else {
            out.put((byte) 0xff).putLong(payload.length);
        }
        socket.getOutputStream().write(out.putInt(0).put(payload).array(), 0, out.position());
        return this;
    }

    Message next() throws IOException, MalformedException {
        assertThat(in.readUnsignedByte()).as("a binary frame").isEqualTo(0x82);
        int length = in.readUnsignedByte();
        return MessageCodec.decode(in.readNBytes(length == 126 ? in.readUnsignedShort() : length));
    }

    <M extends Message> M next(Class<M> kind) throws IOException, MalformedException {
        while (true) {
            Message message = next();
            if (kind.isInstance(message)) {
                return kind.cast(message);
            }
            assertThat(message).isNotInstanceOf(Refused.class);
        }
    }

    /** Sends the most setup bytes under that key, and reads until they have come back or are refused. It acknowledges nothing. */
    Optional<Reason> upload(int key, int filling) throws IOException, MalformedException {
        var setup = new byte[Limits.SETUP_BYTES];
        Arrays.fill(setup, (byte) filling);
        List<Chunk> chunks = ChunkedTransfer.cut(TransferKind.SETUP, key, Bytes.of(setup));
        for (Chunk chunk : chunks) {
            send(chunk);
        }
        while (true) {
            Message answer = next();
            if (answer instanceof Refused refused) {
                return Optional.of(refused.refusal().reason());
            } else if (answer.equals(chunks.get(chunks.size() - 1))) {
                return Optional.empty();
            }
        }
    }

    /** Returns once the server has closed or reset the connection, and throws if it never does. */
    static void awaitEnd(Socket socket) throws IOException {
        socket.setSoTimeout((int) ServerFixture.TIMEOUT.toMillis());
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
