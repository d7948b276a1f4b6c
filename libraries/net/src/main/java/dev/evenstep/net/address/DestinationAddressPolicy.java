package dev.evenstep.net.address;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.stream.Stream;

/** Says where a guest may connect or send datagrams on somebody else's word, so that it cannot be turned on its own machine or network. */
public final class DestinationAddressPolicy {
    /** Those of carriers' NATs and of overlay networks, and IPv6's unique local ones. */
    private static final String OTHER_PRIVATE = "100.64.0.0/10 fc00::/7";

    private DestinationAddressPolicy() {}

    /** Whether it is one machine, and is this one only if the room's {@code host} is too. */
    public static boolean isUnicastNear(InetAddress host, InetAddress destination) {
        boolean unicast = !destination.isAnyLocalAddress() && !destination.isMulticastAddress();
        boolean near = destination.isLoopbackAddress() == host.isLoopbackAddress();
        return unicast && near && !destination.isLinkLocalAddress();
    }

    /** Whether {@code host} may name it as its own UDP address. One on the internet may name no private address. */
    public static boolean mayBeNamedBy(InetAddress host, InetAddress destination) {
        return isUnicastNear(host, destination) && (isPrivate(host) || !isPrivate(destination));
    }

    /** Whether {@code host} may send a client on to it. Only a host on this machine may name this machine. */
    public static boolean mayRedirect(InetAddress host, InetAddress destination) {
        return host.isLoopbackAddress() || mayBeNamedBy(host, destination);
    }

    private static boolean isPrivate(InetAddress address) {
        return address.isSiteLocalAddress() || isIn(OTHER_PRIVATE, new InetSocketAddress(address, 0));
    }

    /** {@code ranges} are in CIDR notation, with a space between each two. */
    public static boolean isIn(String ranges, InetSocketAddress address) {
        Stream<String> each = Stream.of(ranges.split(" "));
        return each.anyMatch(range -> new IpSubnetFilterRule(range, IpFilterRuleType.ACCEPT).matches(address));
    }
}
