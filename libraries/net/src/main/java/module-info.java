/** Evenstep on real sockets. Start with {@link dev.evenstep.net.Evenstep}. */
@SuppressWarnings("requires-automatic") // JmDNS has a module name, but no descriptor.
module dev.evenstep.net {
    requires transitive dev.evenstep;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.codec.http;
    requires static io.netty.codec.classes.quic;
    requires static io.netty.codec.http3;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.transport;
    requires io.netty.transport.classes.epoll;
    requires io.netty.transport.unix.common;
    requires java.xml;
    requires static javax.jmdns;
    requires org.bouncycastle.pkix;
    requires org.bouncycastle.provider;

    exports dev.evenstep.net;
}
