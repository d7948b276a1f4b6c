package dev.evenstep.cli;

import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;

/** Notes the address of every packet that a namespace sends, to loopback and to multicast groups too. */
final class Capture {
    private final Namespace network;

    // ICMPv6 is the kernel's own, which looks for routers and neighbours with it.
    Capture(Namespace network) throws IOException {
        this.network = network;
        network.run("""
                nft add table inet capture ;
                add chain inet capture out { type filter hook output priority 0 ; } ;
                add rule inet capture out meta l4proto ipv6-icmp accept""");
        note("answered", "ct direction reply");
        note("called", "");
    }

    private void note(String set, String match) throws IOException {
        network.run("""
                nft add set inet capture %1$s4 { type ipv4_addr ; flags dynamic ; } ;
                add set inet capture %1$s6 { type ipv6_addr ; flags dynamic ; } ;
                add rule inet capture out %2$s add @%1$s4 { ip daddr } accept ;
                add rule inet capture out %2$s add @%1$s6 { ip6 daddr } accept""".formatted(set, match));
    }

    /** Where it has sent anything in an exchange that the other end began. */
    Set<String> answered() throws IOException {
        return addresses("answered");
    }

    /** Where it has sent anything else. */
    Set<String> called() throws IOException {
        return addresses("called");
    }

    void clear() throws IOException {
        for (String set : Set.of("answered4", "answered6", "called4", "called6")) {
            network.run("nft flush set inet capture " + set);
        }
    }

    private Set<String> addresses(String set) throws IOException {
        Set<String> found = new TreeSet<>();
        for (String family : Set.of("4", "6")) {
            Run.json(network.run("nft --json list set inet capture " + set + family))
                    .findPath("elem")
                    .forEach(address -> found.add(address.asText()));
        }
        return found;
    }
}
