package dev.evenstep.net.address;

import dev.evenstep.Bytes;
import java.net.InetAddress;
import java.util.List;

/**
 * A range of addresses that limits count together. One subscriber has an IPv4 address or an IPv6 /64, but can often get
 * the wider range around it, so each of those has a limit too.
 *
 * @param bits the range's leading bytes
 * @param addresses how many single addresses' limits the range gets
 */
public record AddressPrefix(Bytes bits, int addresses) {
    private static final int IPV4_BYTES = 4;
    private static final int IPV6_BYTES = 16;

    /** The ranges that an address is in, the narrowest first. Bytes of any other length name one party that is in no range. */
    public static List<AddressPrefix> of(Bytes address) {
        return switch (address.size()) {
            case IPV4_BYTES -> List.of(new AddressPrefix(address, 1), prefix(address, 24, 4));
            case IPV6_BYTES -> List.of(prefix(address, 64, 1), prefix(address, 56, 2), prefix(address, 48, 4));
            default -> List.of(new AddressPrefix(address, 1));
        };
    }

    static List<AddressPrefix> of(InetAddress address) {
        return of(Bytes.of(address.getAddress()));
    }

    private static AddressPrefix prefix(Bytes address, int length, int addresses) {
        return new AddressPrefix(address.slice(0, length / Byte.SIZE), addresses);
    }

    /** A range never gets more than half of what there is, unless one address does. */
    public long limit(long overall, long perAddress) {
        return Math.max(perAddress, Math.min(addresses * perAddress, overall / 2));
    }
}
