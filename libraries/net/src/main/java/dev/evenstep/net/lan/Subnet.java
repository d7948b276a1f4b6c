package dev.evenstep.net.lan;

import dev.evenstep.net.address.LanAddresses;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.List;
import java.util.stream.Stream;

/** An IPv4 address of this machine, and the local network that it is on. */
record Subnet(InetAddress address, int prefix) {
    private static final int MOST = 8;

    /** Those on which a socket that is bound to {@code bound} can be reached, the likeliest first. It sends nothing. */
    static List<Subnet> of(InetAddress bound) {
        try {
            Stream<InetAddress> ipv4 = LanAddresses.of(bound).stream().filter(Inet4Address.class::isInstance);
            return ipv4.flatMap(Subnet::around).limit(MOST).toList();
        } catch (SocketException e) {
            return List.of();
        }
    }

    /** Reads ranges such as {@code 10.0.0.0/8}, with a space between them. */
    private static Stream<Subnet> around(InetAddress address) {
        try {
            NetworkInterface adapter = NetworkInterface.getByInetAddress(address);
            if (adapter == null || !adapter.supportsMulticast() || adapter.isLoopback() || adapter.isPointToPoint()) {
                return Stream.empty();
            }
            return adapter.getInterfaceAddresses().stream()
                    .filter(own -> own.getAddress().equals(address))
                    .map(own -> new Subnet(address, own.getNetworkPrefixLength()));
        } catch (SocketException e) {
            return Stream.empty();
        }
    }

    /** Why {@link #of} gave none, as the end of a sentence. */
    static String whyNone(InetAddress bound) {
        return bound.isAnyLocalAddress()
                ? "this machine is on no local IPv4 network."
                : "it listens only on " + NetUtil.toAddressString(bound) + ", which is on no local IPv4 network.";
    }

    /** Whether {@code host} is an address on this network. A name never is, and is not looked up. */
    boolean contains(String host) {
        var range = new IpSubnetFilterRule(address, prefix, IpFilterRuleType.ACCEPT);
        return NetUtil.isValidIpV4Address(host) && range.matches(new InetSocketAddress(host, 0));
    }

    String host() {
        return address.getHostAddress();
    }
}
