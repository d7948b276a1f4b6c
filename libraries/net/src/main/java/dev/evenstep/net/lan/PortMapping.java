package dev.evenstep.net.lan;

import static dev.evenstep.net.address.DestinationAddressPolicy.isIn;

import dev.evenstep.net.lan.UpnpGateway.Entry;
import dev.evenstep.net.lan.UpnpGateway.Protocol;
import dev.evenstep.net.netty.FailureText;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One port, TCP and UDP, from a router to this machine. It changes and deletes only the entries that are its own. */
record PortMapping(UpnpGateway gateway, int port) {
    private static final String DESCRIPTION = "Evenstep";
    private static final int CONFLICT = 718;
    private static final int ONLY_PERMANENT = 725;
    private static final String NOT_PUBLIC =
            "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16 224.0.0.0/3";

    /** The router's public address, and how long it will forward. */
    record Grant(String address, Duration lease) {}

    /** Why the port is not forwarded, as the end of a sentence for the player. */
    static final class Obstacle extends Exception {
        Obstacle(String reason) {
            super(reason);
        }
    }

    /** Makes the entries, or renews them. One may be left after a failure, for {@link #close} to delete. */
    Grant open(Duration lease) throws Obstacle {
        try {
            String address = gateway.externalAddress();
            if (!NetUtil.isValidIpV4Address(address) || isIn(NOT_PUBLIC, new InetSocketAddress(address, 0))) {
                throw new Obstacle(
                        "the router has no public address, so it is offline or behind another. Host on a server.");
            }
            int asked = (int) lease.toSeconds();
            int seconds = asked;
            for (Protocol protocol : toMap()) {
                gateway.add(protocol, port, new Entry(gateway.local().getHostAddress(), port, DESCRIPTION, asked));
                // Some routers give less than they were asked for.
                int granted = gateway.entry(protocol, port).map(Entry::seconds).orElse(0);
                seconds = Math.min(seconds, granted > 0 ? granted : asked);
            }
            return new Grant(address, Duration.ofSeconds(seconds));
        } catch (UpnpGateway.Fault fault) {

            throw switch (fault.code) {
                case CONFLICT -> conflict();
                case ONLY_PERMANENT ->
                    new Obstacle("the router allows only permanent mappings, which would outlast a crash. Forward port "
                            + port + " by hand.");
                default ->
                    new Obstacle("the router refused (" + fault.getMessage() + "). Allow UPnP there, or forward port "
                            + port + " by hand.");
            };
        } catch (IOException e) {
            throw new Obstacle("the router stopped answering (" + FailureText.of(e) + ").");
        }
    }

    /** An entry that leads here but was made by hand serves as it is. */
    private List<Protocol> toMap() throws IOException, Obstacle {
        List<Protocol> needed = new ArrayList<>();
        for (Protocol protocol : Protocol.values()) {
            Entry entry = gateway.entry(protocol, port).orElse(null);
            if (entry == null || isOwn(entry)) {
                needed.add(protocol);
            } else if (!leadsHere(entry)) {
                throw conflict();
            }
        }
        return needed;
    }

    private Obstacle conflict() {
        return new Obstacle("the router already forwards port " + port + " elsewhere. Host on another port.");
    }

    private boolean leadsHere(Entry entry) {
        return entry.client().equals(gateway.local().getHostAddress()) && entry.port() == port;
    }

    // This process holds the port, so such an entry is its own or that of a host which crashed.
    private boolean isOwn(Entry entry) {
        return leadsHere(entry) && entry.description().equals(DESCRIPTION);
    }

    void close() {
        for (Protocol protocol : Protocol.values()) {
            try {
                if (gateway.entry(protocol, port).filter(this::isOwn).isPresent()) {
                    gateway.delete(protocol, port);
                }
            } catch (IOException e) {
                // The entry lapses with its lease.
            }
        }
    }
}
