package dev.evenstep.net.web;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Decides which requests may come without TLS, as a browser's must to a host that no authority vouches for. They must come from this
 * machine or its own subnets, and from its own page.
 */
public final class PlainHttpPolicy {
    private final List<IpSubnetFilterRule> subnets;

    PlainHttpPolicy(List<IpSubnetFilterRule> subnets) {
        this.subnets = subnets;
    }

    /** For the subnets that this machine is on now. */
    public static PlainHttpPolicy ofOwnSubnets() throws SocketException {
        List<IpSubnetFilterRule> subnets = new ArrayList<>();
        for (NetworkInterface adapter : Collections.list(NetworkInterface.getNetworkInterfaces())) {
            for (InterfaceAddress own : adapter.getInterfaceAddresses()) {
                // Some tunnels claim a prefix of no length, which is the whole internet.
                if (own.getNetworkPrefixLength() > 0) {
                    subnets.add(new IpSubnetFilterRule(
                            own.getAddress(), own.getNetworkPrefixLength(), IpFilterRuleType.ACCEPT));
                }
            }
        }
        return new PlainHttpPolicy(subnets);
    }

    /** Why the request is refused, in a sentence for whoever made it. */
    Optional<String> objection(InetSocketAddress peer, InetAddress local, HttpHeaders headers, boolean isUpgrade) {
        String host = headers.get(HttpHeaderNames.HOST, "");
        String origin = headers.get(HttpHeaderNames.ORIGIN);
        if (!peer.getAddress().isLoopbackAddress() && subnets.stream().noneMatch(subnet -> subnet.matches(peer))) {
            return Optional.of("This page is only for the host's own network. Join its Wi-Fi, and try again.");
        } else if (!names(WebSite.hostName(host), local)) {
            // Any other site could point its own name at this address, and its scripts would then count as this page's.
            return Optional.of("Open this page by the link that the host shows.");
        } else if (origin == null ? isUpgrade : !origin.equalsIgnoreCase("http://" + host)) {
            return Optional.of("Only the host's own page may connect here.");
        }
        return Optional.empty();
    }

    private static boolean names(String hostName, InetAddress local) {
        return local.equals(NetUtil.createInetAddressFromIpAddressString(hostName))
                || (local.isLoopbackAddress() && hostName.equalsIgnoreCase("localhost"));
    }
}
