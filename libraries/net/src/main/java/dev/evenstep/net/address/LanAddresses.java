package dev.evenstep.net.address;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Lists the addresses at which others can reach a socket of this machine. */
public final class LanAddresses {
    private LanAddresses() {}

    /** The likeliest comes first: IPv4 before IPv6, and loopback last. */
    public static List<InetAddress> of(InetAddress bound) throws SocketException {
        if (!bound.isAnyLocalAddress()) {
            return List.of(bound);
        }
        // Real adapters mostly have lower numbers than the bridges and tunnels that were made after boot.
        List<NetworkInterface> adapters = Collections.list(NetworkInterface.getNetworkInterfaces());
        adapters.sort(Comparator.comparingInt(NetworkInterface::getIndex));
        List<InetAddress> found = new ArrayList<>();
        for (NetworkInterface adapter : adapters) {
            if (adapter.isUp()) {
                found.addAll(Collections.list(adapter.getInetAddresses()));
            }
        }
        return rank(found);
    }

    public static List<InetAddress> rank(List<InetAddress> addresses) {
        Comparator<InetAddress> loopbackLast = Comparator.comparing(InetAddress::isLoopbackAddress);
        Comparator<InetAddress> order = loopbackLast.thenComparing(address -> !(address instanceof Inet4Address));
        Stream<InetAddress> usable = addresses.stream().filter(address -> !address.isLinkLocalAddress());
        return usable.distinct().sorted(order).toList();
    }
}
