package dev.evenstep.net.web;

import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.UdpPort;
import dev.evenstep.net.trust.RoomSecret;
import io.netty.channel.ChannelInitializer;
import io.netty.handler.codec.http3.DefaultHttp3SettingsFrame;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.http3.Http3ServerConnectionHandler;
import io.netty.handler.codec.http3.Http3Settings;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicStreamChannel;
import java.net.InetAddress;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Offers each browser a WebTransport session on the host's UDP port, and joins that session to the browser's control stream. */
public final class WebTransportServer {
    /** The HTTP/3 settings that turn WebTransport on, in each draft that a browser speaks. */
    private static final List<Long> WEB_TRANSPORT_SETTINGS = List.of(0x2b603742L, 0xc671706aL, 0x14e9cd29L);

    /** With its headers it fits the smallest packet that IPv6 allows. */
    private static final int MAX_PACKET_BYTES = 1232;

    private static final int MAX_STREAM_BYTES = 16 << 10;
    private static final int MAX_QUEUED_DATAGRAMS = 64;
    private static final int IDLE_TIMEOUT_SECONDS = 15;

    private final SecureRandom random = new SecureRandom();
    private final Map<String, BrowserDatagramPath> offersByKey = new HashMap<>();
    private final QuicPort port;
    private volatile WebTransportCertificate certificate = WebTransportCertificate.create();

    private WebTransportServer(IoLoop loop) {
        port = new QuicPort(
                loop,
                Http3.newQuicServerCodecBuilder()
                        .sslEngineProvider(connection -> certificate.tls().newEngine(connection.alloc()))
                        .maxIdleTimeout(IDLE_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                        .maxSendUdpPayloadSize(MAX_PACKET_BYTES)
                        .initialMaxData(4 * MAX_STREAM_BYTES)
                        .initialMaxStreamDataBidirectionalLocal(MAX_STREAM_BYTES)
                        .initialMaxStreamDataBidirectionalRemote(MAX_STREAM_BYTES)
                        .initialMaxStreamsBidirectional(1)
                        .datagram(MAX_QUEUED_DATAGRAMS, MAX_QUEUED_DATAGRAMS)
                        .handler(new ChannelInitializer<QuicChannel>() {
                            @Override
                            protected void initChannel(QuicChannel connection) {
                                accept(connection);
                            }
                        })
                        .build());
    }

    /**
     * Empty if the optional library {@code netty-codec-http3} is missing, or does not run on this machine. Only a class that does not name
     * that library can ask. It is not for the loop's thread, since it waits.
     */
    public static Optional<WebTransportServer> start(IoLoop loop) {
        return Quic.isAvailable() ? Optional.of(new WebTransportServer(loop)) : Optional.empty();
    }

    private void accept(QuicChannel connection) {
        var settings = new Http3Settings((id, value) -> true)
                .enableConnectProtocol(true)
                .enableH3Datagram(true);
        WEB_TRANSPORT_SETTINGS.forEach(id -> settings.put((long) id, Long.valueOf(1)));
        var session = new WebTransportSession(connection, key -> Optional.ofNullable(offersByKey.get(key)));
        var requests = new ChannelInitializer<QuicStreamChannel>() {
            @Override
            protected void initChannel(QuicStreamChannel stream) {
                stream.pipeline().addLast(session.new ConnectHandler());
            }
        };
        connection
                .pipeline()
                .addLast(
                        new Http3ServerConnectionHandler(
                                requests,
                                null,
                                null,
                                new DefaultHttp3SettingsFrame(settings),
                                true,
                                (id, value) -> true),
                        session);
    }

    /** Takes a QUIC packet. Any thread may call it. */
    public void receive(UdpPort.Route from, byte[] packet) {
        port.receive(from, packet);
    }

    /** For the loop's thread. {@code udpAddress} is empty if datagrams go to the address and port of the stream. */
    public void attach(ControlStream stream, String udpAddress) {
        InetAddress browser = stream.peer().getAddress();
        String key = RoomSecret.random(random);
        stream.interpose(new BrowserDatagramPath(new BrowserDatagramPath.Offer() {
            @Override
            public String open(BrowserDatagramPath path) {
                certificate = certificate.renewedIfDue();
                offersByKey.put(key, path);
                port.expect(browser);
                return "{\"udp\":\"" + udpAddress + "\",\"certificateHash\":\"" + certificate.hash() + "\",\"key\":\""
                        + key + "\"}";
            }

            @Override
            public void withdraw() {
                offersByKey.remove(key);
                port.forget(browser);
            }
        }));
    }
}
