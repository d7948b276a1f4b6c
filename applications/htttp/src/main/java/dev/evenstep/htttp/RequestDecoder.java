package dev.evenstep.htttp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Limits;
import dev.evenstep.lobby.MemberLimits;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.time.TokenBucket;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpObjectDecoder;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns a connection's bytes into one {@link Request} or {@link RequestRejection} for each message. It gives Netty a tidy line at a
 * time, so that a typing mistake spoils only its own message, up to the next blank line.
 */
final class RequestDecoder extends HttpObjectDecoder {
    private static final HttpVersion HTTTP = new HttpVersion("HTTTP", 1, 0, true);
    private static final int MAX_BYTES = Limits.MESSAGE_BYTES;
    private static final String SHAPE =
            "A request is 'METHOD PATH HTTTP/1.0', any 'Name: value' lines, and a blank line.";

    private final Supplier<MemberLimits> allowance;
    private final TokenBucket budget = new TokenBucket();
    private ByteArrayOutputStream body = new ByteArrayOutputStream();
    private @Nullable HttpRequest head;
    private int size;
    private boolean spoilt;
    private boolean over;

    RequestDecoder(Supplier<MemberLimits> allowance) {
        super(new HttpDecoderConfig().setMaxInitialLineLength(MAX_BYTES).setMaxHeaderSize(MAX_BYTES));
        this.allowance = allowance;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) throws Exception {
        int line = in.bytesBefore((byte) '\n') + 1;
        int length =
                head == null ? line : Math.min(in.readableBytes(), HttpUtil.getContentLength(head, 0) - body.size());
        int rate = allowance.get().bytesPerSecond();
        if (over) {
            in.skipBytes(in.readableBytes());
        } else if (size + (length == 0 ? in.readableBytes() : length) > MAX_BYTES) {
            giveUp(tooLarge(), in, out);
        } else if (!budget.tryConsume(length, 2.0 * Math.max(rate, MAX_BYTES), rate, ProcessClock.now())) {
            giveUp(RequestRejection.tooFast(), in, out);
        } else if (length > 0) {
            take(context, in.readSlice(length), out);
            if (head != null && HttpUtil.getContentLength(head, 0L) - body.size() > MAX_BYTES - size) {
                giveUp(tooLarge(), in, out);
            }
        }
    }

    /** Takes one line of a head, or some of a body. */
    private void take(ChannelHandlerContext context, ByteBuf bytes, List<Object> out) throws Exception {
        String line = head == null ? bytes.toString(ISO_8859_1).trim() : "";
        boolean blank = head == null && line.isEmpty();
        if (blank && size == 0) {
            return;
        }
        size += bytes.readableBytes();
        var parts = new ArrayList<Object>();
        if (!spoilt) {
            super.decode(
                    context,
                    head == null ? Unpooled.wrappedBuffer((line + "\r\n").getBytes(ISO_8859_1)) : bytes,
                    parts);
        }
        for (Object part : parts) {
            collect((HttpObject) part, out);
            ReferenceCountUtil.release(part);
        }
        if (spoilt && blank) {
            out.add(RequestRejection.bad(SHAPE));
            reset();
            next();
        }
    }

    private void collect(HttpObject part, List<Object> out) {
        spoilt |= part.decoderResult().isFailure();
        if (!spoilt && part instanceof HttpRequest request) {
            head = request;
        }
        if (head != null && part instanceof HttpContent content) {
            body.writeBytes(ByteBufUtil.getBytes(content.content()));
            if (part instanceof LastHttpContent) {
                String target = new String(head.uri().getBytes(ISO_8859_1), UTF_8);
                out.add(new Request(head.method().name(), target, head.headers(), body.toString(UTF_8)));
                next();
            }
        }
    }

    private void next() {
        head = null;
        body = new ByteArrayOutputStream();
        size = 0;
        spoilt = false;
    }

    private void giveUp(RequestRejection why, ByteBuf in, List<Object> out) {
        over = true;
        head = null;
        in.skipBytes(in.readableBytes());
        out.add(why);
    }

    private static RequestRejection tooLarge() {
        return new RequestRejection(413, "too-large", "A request may have 64 KiB at most.");
    }

    @Override
    protected void decodeLast(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        // Half a request from a closed connection needs no answer.
    }

    @Override
    protected HttpMessage createMessage(String[] line) {
        if (!line[2].equalsIgnoreCase(Reply.VERSION)) {
            throw new IllegalArgumentException(SHAPE);
        }
        return new DefaultHttpRequest(HTTTP, HttpMethod.valueOf(line[0].toUpperCase(Locale.ROOT)), line[1]);
    }

    @Override
    protected HttpMessage createInvalidMessage() {
        return new DefaultHttpRequest(HTTTP, HttpMethod.GET, "/");
    }

    @Override
    protected boolean isContentAlwaysEmpty(HttpMessage message) {
        return !message.headers().contains(HttpHeaderNames.CONTENT_LENGTH);
    }

    @Override
    protected boolean isDecodingRequest() {
        return true;
    }
}
