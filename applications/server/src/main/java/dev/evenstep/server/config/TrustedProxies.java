package dev.evenstep.server.config;

import dev.evenstep.net.host.ClientAddressResolver;
import dev.evenstep.server.metrics.RateLimitedWarnings;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.haproxy.HAProxyMessage;
import io.netty.handler.codec.haproxy.HAProxyMessageDecoder;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The proxies that the operator has listed, which alone are believed about who a client is. One either begins each connection
 * with a header of the PROXY protocol, or ends TLS and names the client in {@code X-Forwarded-For}.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Closing a socket has no failure to act on.
public final class TrustedProxies implements ClientAddressResolver {
    private static final Logger LOG = LoggerFactory.getLogger(TrustedProxies.class);
    private static final String FORWARDED_FOR = "X-Forwarded-For";

    private final List<IpSubnetFilterRule> listed;
    private final boolean proxyProtocol;
    private final boolean plain;
    private final RateLimitedWarnings warnings = new RateLimitedWarnings(LOG);

    /** Throws {@link IllegalArgumentException} unless each of {@code ranges} is an IP address, perhaps with a prefix length. */
    public TrustedProxies(List<String> ranges, boolean proxyProtocol, boolean plain) {
        listed = ranges.stream().map(TrustedProxies::range).toList();
        this.proxyProtocol = proxyProtocol;
        this.plain = plain;
    }

    private static IpSubnetFilterRule range(String text) {
        String[] parts = text.split("/", 2);
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
        int bits = address == null ? 0 : address.getAddress().length * Byte.SIZE;
        int length = parts.length == 1 ? bits : parts[1].matches("\\d{1,3}") ? Integer.parseInt(parts[1]) : 0;
        if (address == null || length < 1 || length > bits) {
            throw Setting.PROXIES.bad(
                    "must list the proxies' own IP addresses or ranges, such as [\"127.0.0.1\", \"10.0.0.0/8\"]");
        }
        return new IpSubnetFilterRule(address, length, IpFilterRuleType.ACCEPT);
    }

    /** Whether clients see a proxy's certificate, and not the server's. */
    public boolean endTls() {
        return plain || (!listed.isEmpty() && !proxyProtocol);
    }

    public boolean areInUse() {
        return !listed.isEmpty();
    }

    @Override
    public boolean isPlain() {
        return plain;
    }

    private boolean lists(InetSocketAddress peer) {
        return listed.stream().anyMatch(range -> range.matches(peer));
    }

    @Override
    public void open(SocketChannel channel, Consumer<Optional<InetSocketAddress>> next) {
        InetSocketAddress peer = channel.remoteAddress();
        if (lists(peer) && proxyProtocol) {
            channel.pipeline().addLast(new HAProxyMessageDecoder(), new HeaderReader(next));
        } else if (lists(peer)) {
            next.accept(Optional.empty());
        } else if (plain) {
            String cause = "since a plain listener serves only listen.proxies";
            warnings.warn("unlisted", "closed a connection from " + text(peer) + ", " + cause);
            channel.close();
        } else {
            next.accept(Optional.of(peer));
        }
    }

    /** Each proxy appends the address that it was called from, so the last one that is no listed proxy is the first that a client could not forge. */
    @Override
    public InetSocketAddress forwardedFor(InetSocketAddress proxy, HttpHeaders request) {
        String[] hops = String.join(",", request.getAll(FORWARDED_FOR)).split(",", -1);
        InetSocketAddress client = proxy;
        for (int i = hops.length - 1; i >= 0 && lists(client); i--) {
            // Some proxies add the port.
            InetAddress hop = NetUtil.createInetAddressFromIpAddressString(
                    hops[i].strip().replaceFirst("^([\\d.]+|\\[.*]):\\d+$", "$1"));
            if (hop == null) {
                String line = "the proxy at " + text(client) + " names no client in " + FORWARDED_FOR;
                warnings.warn("unnamed", line + ", so its players share one address's limits");
                break;
            }
            client = new InetSocketAddress(hop, 0);
        }
        return client;
    }

    private static String text(InetSocketAddress address) {
        return NetUtil.toAddressString(address.getAddress());
    }

    /** Takes the header of the PROXY protocol, in either version. */
    private final class HeaderReader extends SimpleChannelInboundHandler<HAProxyMessage> {
        private final Consumer<Optional<InetSocketAddress>> next;

        HeaderReader(Consumer<Optional<InetSocketAddress>> next) {
            this.next = next;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, HAProxyMessage header) {
            // A proxy's own health check names no client.
            String source = Objects.requireNonNullElse(header.sourceAddress(), "");
            InetAddress client = NetUtil.createInetAddressFromIpAddressString(source);
            var proxy = (InetSocketAddress) context.channel().remoteAddress();
            next.accept(Optional.of(client == null ? proxy : new InetSocketAddress(client, header.sourcePort())));
            context.pipeline().remove(this);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            if (!(cause instanceof IOException)) {
                String line = "a listed proxy's connection did not begin with the PROXY protocol.";
                warnings.warn("header", line + " Turn that on there, or listen.proxy_protocol off");
            }
            context.close();
        }
    }
}
