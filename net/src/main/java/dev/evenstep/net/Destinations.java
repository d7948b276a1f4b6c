package dev.evenstep.net;

import java.net.Inet6Address;
import java.net.InetAddress;

/** Says where a guest may send datagrams on somebody else's word, so that it cannot be turned on its own machine or network. */
final class Destinations {
    private static final int UNIQUE_LOCAL_MASK = 0xfe;
    private static final int UNIQUE_LOCAL_PREFIX = 0xfc;

    private Destinations() {}

    /** Whether it is one machine, and is this one only if the room's {@code host} is too. */
    static boolean isUnicastNear(InetAddress host, InetAddress destination) {
        return !destination.isAnyLocalAddress()
                && !destination.isMulticastAddress()
                && !destination.isLinkLocalAddress()
                && destination.isLoopbackAddress() == host.isLoopbackAddress();
    }

    /** Whether {@code host} may name it as its own UDP address. One on the internet may name no private address. */
    static boolean mayBeNamedBy(InetAddress host, InetAddress destination) {
        return isUnicastNear(host, destination) && (isPrivate(host) || !isPrivate(destination));
    }

    private static boolean isPrivate(InetAddress address) {
        return address.isSiteLocalAddress()
                || (address instanceof Inet6Address
                        && (address.getAddress()[0] & UNIQUE_LOCAL_MASK) == UNIQUE_LOCAL_PREFIX);
    }
}
