package dev.evenstep.net.address;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** Says where a guest may connect or send datagrams on somebody else's word, so that it cannot be turned on its own machine or network. */
public final class DestinationAddressPolicy {
    /** Those of carriers' NATs and of overlay networks, and IPv6's unique local ones. */
    private static final List<IpSubnetFilterRule> OTHER_PRIVATE = List.of(
            new IpSubnetFilterRule("100.64.0.0", 10, IpFilterRuleType.REJECT),
            new IpSubnetFilterRule("fc00::", 7, IpFilterRuleType.REJECT));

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
        return address.isSiteLocalAddress()
                || OTHER_PRIVATE.stream().anyMatch(range -> range.matches(new InetSocketAddress(address, 0)));
    }
}
