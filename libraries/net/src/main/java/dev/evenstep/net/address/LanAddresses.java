package dev.evenstep.net.address;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Lists the addresses at which others can reach a socket of this machine. */
public final class LanAddresses {
    private LanAddresses() {}

    /** The likeliest comes first: IPv4 before IPv6, and loopback last. */
    public static List<InetAddress> of(InetAddress bound) throws SocketException {
        if (!bound.isAnyLocalAddress()) {
            return List.of(bound);
        }
        // Real adapters mostly have lower numbers than the bridges and tunnels that were made after boot.
        List<NetworkInterface> adapters = NetworkInterface.networkInterfaces()
                .sorted(Comparator.comparingInt(NetworkInterface::getIndex))
                .toList();
        List<InetAddress> found = new ArrayList<>();
        for (NetworkInterface adapter : adapters) {
            if (adapter.isUp()) {
                adapter.inetAddresses().forEach(found::add);
            }
        }
        return rank(found);
    }

    public static List<InetAddress> rank(List<InetAddress> addresses) {
        return addresses.stream()
                .filter(address -> !address.isLinkLocalAddress())
                .distinct()
                .sorted(Comparator.comparing(InetAddress::isLoopbackAddress)
                        .thenComparing(address -> !(address instanceof Inet4Address)))
                .toList();
    }
}
