package dev.evenstep.server;

import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.address.Address;
import dev.evenstep.net.host.PortListener;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.UdpPort;
import dev.evenstep.net.web.PlainHttpPolicy;
import dev.evenstep.net.web.WebFiles;
import dev.evenstep.net.web.WebSite;
import dev.evenstep.server.certificates.ServerIdentity;
import dev.evenstep.server.config.Config;
import dev.evenstep.server.config.EffectiveLimits;
import dev.evenstep.server.config.NatsSettings;
import dev.evenstep.server.config.Setting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works out where a server listens and what it tells players of that, from its options and its file, and binds the port. */
record PortBinder(Server.Launch launch, Config config) {
    private static final Logger LOG = LoggerFactory.getLogger(PortBinder.class);
    private static final int HTTPS_PORT = 443;

    /** The address of the control port. Without TLS it must not be reachable from afar by default. */
    InetAddress tcpAddress() {
        return bind().orElse(config.proxies().isPlain() ? InetAddress.getLoopbackAddress() : anyAddress());
    }

    private Optional<InetAddress> bind() {
        return launch.bind().or(() -> config.address(Setting.BIND));
    }

    private static InetAddress anyAddress() {
        return new InetSocketAddress(0).getAddress();
    }

    Optional<NatsSettings> nats() {
        return launch.nats().or(() -> config.given(Setting.NATS)).map(config::nats);
    }

    /** Settles the server's {@code identity} too. Returns where it listens. */
    Address bind(PortListener listener, List<IoLoop> readers, ServerIdentity identity) throws IOException {
        Optional<String> advertise = launch.advertise().or(config::advertise);
        boolean acme = config.isOn(Setting.ACME_TERMS);
        if (advertise.isEmpty() && nats().isPresent() && tcpAddress().isAnyLocalAddress()) {
            throw new IllegalArgumentException(
                    "A node must know where players and other nodes reach it. Give --advertise HOST[:PORT], or --bind one address.");
        } else if (advertise.isEmpty() && (config.proxies().areInUse() || acme)) {
            throw new IllegalArgumentException(
                    "Behind a proxy, or with ACME, the server must know where players reach it. Give --advertise HOST[:PORT], or listen.advertise.");
        }
        // Datagrams do not pass a proxy, and are encrypted anyway.
        InetAddress udpBind = config.address(Setting.UDP_BIND).or(this::bind).orElse(anyAddress());
        OptionalInt udpPort =
                config.has(Setting.UDP_PORT) ? OptionalInt.of(config.number(Setting.UDP_PORT)) : OptionalInt.empty();
        int members = config.number(Setting.MEMBERS);
        var udp = new UdpPort.Plan(udpBind, udpPort, readers, members, EffectiveLimits.maxUdpSockets());
        var local = new InetSocketAddress(tcpAddress(), launch.port().orElse(config.number(Setting.PORT)));
        Address bound = PortListener.address(tcpAddress(), listener.bind(local, udp));
        boolean proxyEndsTls = config.proxies().endTls();
        Optional<ServerAddress> advertised =
                advertise.map(text -> Config.advertised(text, proxyEndsTls ? HTTPS_PORT : bound.port()));
        identity.settle(
                new ServerAddress(bound.host(), bound.port(), Optional.empty()), advertised, proxyEndsTls || acme);
        if (proxyEndsTls) {
            LOG.info("the proxies are taken to end TLS, and to name each client in X-Forwarded-For");
        }
        if (config.proxies().areInUse() && udpBind.isLoopbackAddress()) {
            LOG.warn("UDP listens on loopback, so players elsewhere play over TCP. Set listen.udp_bind");
        }
        return bound;
    }

    /** The page to serve, if one was asked for. A browser accepts no key by its pin, so it needs https, or to be on this machine. */
    Optional<WebSite> site() throws IOException {
        if (launch.webRoot().isEmpty()) {
            return Optional.empty();
        }
        boolean hasHttps = config.has(Setting.CERTIFICATE)
                || config.isOn(Setting.ACME_TERMS)
                || config.proxies().endTls();
        if (!hasHttps && (!tcpAddress().isLoopbackAddress() || config.proxies().areInUse())) {
            throw new IllegalArgumentException(
                    "A browser trusts only a certificate from an authority. Set listen.certificate or acme.agree_to_terms, or put a proxy in front. To try the page on this machine, give --bind 127.0.0.1.");
        }
        Optional<ServerAddress> advertised =
                launch.advertise().or(config::advertise).map(text -> Config.advertised(text, HTTPS_PORT));
        Optional<String> udpHost = config.given(Setting.UDP_ADVERTISE)
                .map(text -> Config.advertisedUdp(text, HTTPS_PORT).host());
        List<String> hosts = Stream.concat(advertised.map(ServerAddress::host).stream(), udpHost.stream())
                .toList();
        String prefix = advertised.map(ServerAddress::path).orElse("");
        Optional<PlainHttpPolicy> plainHttp = hasHttps ? Optional.empty() : Optional.of(PlainHttpPolicy.ofOwnSubnets());
        return Optional.of(
                new WebSite(new WebFiles(launch.webRoot().get()), prefix, plainHttp, hosts, nats().isPresent()));
    }

    /** Where clients are told that datagrams go, unless that is just where their connection went. */
    Optional<String> udpAddress(int udpPort) {
        boolean differs = config.has(Setting.UDP_PORT) || config.proxies().areInUse();
        return config.given(Setting.UDP_ADVERTISE)
                .map(text -> Config.advertisedUdp(text, udpPort).toString())
                .or(() -> differs ? Optional.of(":" + udpPort) : Optional.empty());
    }
}
