package dev.evenstep.net.lan;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.time.Nanos;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.CodecException;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseDecoder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.concurrent.TimeUnit;

/** One request to a device that nobody vouches for: no proxy, no redirect, and a limit on its time and its size. */
final class BoundedHttpClient {
    private static final int MAX_BYTES = 64 * 1024;
    private static final long LIMIT_NANOS = 3 * Nanos.SECOND;

    private BoundedHttpClient() {}

    static boolean isAt(String host, URI url) {
        return "http".equalsIgnoreCase(url.getScheme()) && host.equals(url.getHost()) && url.getPort() <= 65535;
    }

    /** The answer's body, whatever its status. Each of {@code headers} ends in CRLF. */
    static byte[] ask(InetAddress from, String method, URI url, String headers, String body) throws IOException {
        long deadline = ProcessClock.now() + LIMIT_NANOS;
        int port = url.getPort() < 0 ? 80 : url.getPort();
        String target = (url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
        String request = method + " " + target + " HTTP/1.1\r\nHost: " + url.getHost() + ":" + port
                + "\r\nConnection: close\r\nContent-Length: " + body.length() + "\r\n" + headers + "\r\n" + body;
        try (var socket = new Socket(Proxy.NO_PROXY)) {
            // A router maps ports only for the address that asks.
            socket.bind(new InetSocketAddress(from, 0));
            socket.connect(new InetSocketAddress(url.getHost(), port), millisUntil(deadline));
            socket.getOutputStream().write(request.getBytes(US_ASCII));
            return read(socket, deadline);
        }
    }

    private static byte[] read(Socket socket, long deadline) throws IOException {
        var decoder = new EmbeddedChannel(new HttpResponseDecoder(), new HttpObjectAggregator(MAX_BYTES));
        try {
            var bytes = new byte[4096];
            for (int total = 0; decoder.isOpen() && decoder.inboundMessages().isEmpty(); ) {
                if (ProcessClock.now() > deadline) {
                    throw new SocketTimeoutException("Read timed out");
                }
                socket.setSoTimeout(millisUntil(deadline));
                int count = socket.getInputStream().read(bytes);
                total += count;
                if (total > MAX_BYTES) {
                    throw new IOException("The answer is too long");
                } else if (count < 0) {
                    decoder.finish();
                } else {
                    decoder.writeInbound(Unpooled.copiedBuffer(bytes, 0, count));
                }
            }
            if (decoder.inboundMessages().peek() instanceof FullHttpResponse answer
                    && answer.decoderResult().isSuccess()) {
                return ByteBufUtil.getBytes(answer.content());
            }
            throw new IOException("The answer is not HTTP");
        } catch (CodecException e) {
            throw new IOException("The answer is not HTTP", e);
        } finally {
            // An answer that was cut short leaves a failure in the channel, which closing by its pipeline does not
            // throw.
            var unused = decoder.pipeline().close();
            decoder.releaseInbound();
        }
    }

    /** Never 0, which a socket takes for no limit. */
    static int millisUntil(long deadline) {
        return (int) Math.max(1, TimeUnit.NANOSECONDS.toMillis(deadline - ProcessClock.now()));
    }
}
