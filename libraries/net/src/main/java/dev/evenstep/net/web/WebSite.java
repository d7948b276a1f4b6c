package dev.evenstep.net.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.net.netty.CloseOnError;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpChunkedInput;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.stream.ChunkedStream;
import io.netty.handler.stream.ChunkedWriteHandler;
import java.io.ByteArrayInputStream;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The page that a port serves beside its control stream. Each connection gets one file.
 *
 * @param prefix the path under which a proxy serves this port, which it may or may not pass on; often empty
 * @param plainHttp present if browsers may also come without TLS
 * @param advertisedHosts where browsers are told to go, which a request's {@code Host} need not say once a proxy has passed it on
 * @param clustered whether the page may be sent on to another server
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write leaves a closed channel, which is all that counts.
public record WebSite(
        WebFiles files,
        String prefix,
        Optional<PlainHttpPolicy> plainHttp,
        List<String> advertisedHosts,
        boolean clustered) {
    /** A download is cut after this long, and a further second for each {@link #MIN_BYTES_PER_SECOND}. */
    private static final int DOWNLOAD_TIMEOUT_SECONDS = 10;

    private static final int MIN_BYTES_PER_SECOND = 8 << 10;

    /** A {@code Host} header without its port, or empty if it is no name or address. */
    static String hostName(String header) {
        String name = header.replaceFirst(":\\d*$", "");
        return name.matches("[\\w.-]+|\\[[\\p{XDigit}:.]+]") ? name : "";
    }

    /** A page that comes without TLS is for the local network alone, so TLS must be no way round its {@link PlainHttpPolicy}. */
    public boolean isServed(boolean overTls) {
        return overTls != plainHttp.isPresent();
    }

    /** For a request that came without TLS. If that is not allowed, it says why to the browser, and returns false. */
    public boolean admitsPlain(Channel channel, HttpRequest request, boolean isUpgrade) {
        var local = (InetSocketAddress) channel.localAddress();
        Optional<String> objection = plainHttp
                .orElseThrow()
                .objection(
                        (InetSocketAddress) channel.remoteAddress(), local.getAddress(), request.headers(), isUpgrade);
        objection.ifPresent(why -> refuse(channel, HttpResponseStatus.FORBIDDEN, why));
        return objection.isEmpty();
    }

    public static void refuse(Channel channel, HttpResponseStatus status, String why) {
        var response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.copiedBuffer(why + "\n", UTF_8));
        describe(response, "text/plain; charset=utf-8", response.content().readableBytes());
        channel.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
    }

    private static HttpHeaders describe(HttpResponse response, String mediaType, int length) {
        return response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, mediaType)
                .set(HttpHeaderNames.CONTENT_LENGTH, length)
                .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE)
                .set("x-content-type-options", "nosniff");
    }

    /** Answers, and then closes the connection. */
    public void serve(Channel channel, HttpRequest request) {
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            refuse(channel, HttpResponseStatus.METHOD_NOT_ALLOWED, "This page can only be read.");
            return;
        }
        find(request.uri())
                .ifPresentOrElse(
                        file -> send(channel, request, file),
                        () -> refuse(
                                channel,
                                HttpResponseStatus.NOT_FOUND,
                                "There is no such file. Open the link that the host shows."));
    }

    private Optional<WebFiles.File> find(String uri) {
        String path;
        try {
            path = new QueryStringDecoder(uri).path();
        } catch (IllegalArgumentException badEscape) {
            return Optional.empty();
        }
        return path.startsWith("/")
                ? files.find(path.startsWith(prefix + "/") ? path.substring(prefix.length()) : path)
                : Optional.empty();
    }

    private void send(Channel channel, HttpRequest request, WebFiles.File file) {
        HttpHeaders asked = request.headers();
        byte[] gzipped = asked.containsValue(HttpHeaderNames.ACCEPT_ENCODING, HttpHeaderValues.GZIP, true)
                ? file.gzipped()
                : null;
        byte[] body = gzipped == null ? file.plain() : gzipped;
        boolean unchanged = asked.containsValue(HttpHeaderNames.IF_NONE_MATCH, file.entityTag(), false);

        var response = new DefaultHttpResponse(
                HttpVersion.HTTP_1_1, unchanged ? HttpResponseStatus.NOT_MODIFIED : HttpResponseStatus.OK);
        describe(response, file.mediaType(), body.length)
                .set(HttpHeaderNames.ETAG, file.entityTag())
                .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_CACHE)
                .set(HttpHeaderNames.VARY, HttpHeaderNames.ACCEPT_ENCODING)
                .set(
                        HttpHeaderNames.CONTENT_SECURITY_POLICY,
                        contentSecurityPolicy(asked.get(HttpHeaderNames.HOST, "")))
                .set("referrer-policy", "no-referrer");
        if (gzipped != null) {
            response.headers().set(HttpHeaderNames.CONTENT_ENCODING, HttpHeaderValues.GZIP);
        }

        // This reads the shared bytes only as fast as the socket takes them, so a full socket is no longer a reason to
        // cut it.
        channel.pipeline().replace(CloseOnError.class, null, new ChunkedWriteHandler() {
            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                CloseOnError.cut(channel);
            }
        });
        channel.write(response);
        var content = new ChunkedStream(new ByteArrayInputStream(body, 0, unchanged ? 0 : body.length));
        channel.writeAndFlush(new HttpChunkedInput(content)).addListener(ChannelFutureListener.CLOSE);
        int seconds = DOWNLOAD_TIMEOUT_SECONDS + body.length / MIN_BYTES_PER_SECOND;
        Future<?> limit = channel.eventLoop().schedule(() -> CloseOnError.cut(channel), seconds, TimeUnit.SECONDS);
        channel.closeFuture().addListener(closed -> limit.cancel(false));
    }

    /** TeaVM's runtime makes functions from text as it starts, so {@code eval} must be allowed. A page can take that away afterwards. */
    private String contentSecurityPolicy(String host) {
        // WebTransport may have a port of its own. A policy cannot name an IPv6 address.
        String webTransport = Stream.concat(Stream.of(hostName(host)), advertisedHosts.stream())
                .filter(name -> !name.isEmpty())
                .map(name -> name.contains(":") ? " https:" : " https://" + name + ":*")
                .distinct()
                .collect(Collectors.joining());
        return "default-src 'self'; script-src 'self' 'unsafe-eval'; connect-src 'self'"
                + (clustered ? " wss: https:" : webTransport)
                + "; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    }
}
