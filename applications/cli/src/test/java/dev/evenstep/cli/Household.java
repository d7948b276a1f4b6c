package dev.evenstep.cli;

import static java.util.Objects.requireNonNull;

import dev.evenstep.cli.Namespace.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Two machines behind a router with NAT, and a third outside it. Each is a network namespace, and none is joined to
 * anything else. Closing it ends their processes and removes them.
 */
final class Household implements AutoCloseable {
    static final String ROUTER = "192.168.7.1";
    static final String HOST = "192.168.7.2";
    // miniupnpd takes the addresses that are set aside for documentation for private ones.
    static final String PUBLIC = "11.0.0.1";

    private static final String FIREWALL = """
            table inet filter {
                chain miniupnpd {
                }
                chain prerouting_miniupnpd {
                }
                chain postrouting_miniupnpd {
                }
                chain lookups {
                    type filter hook prerouting priority -300;
                    udp dport 53 counter
                }
                chain forward {
                    type filter hook forward priority 0; policy drop;
                    ct state established,related accept
                    iifname lan accept
                    jump miniupnpd
                }
                chain prerouting {
                    type nat hook prerouting priority -100;
                    jump prerouting_miniupnpd
                }
                chain postrouting {
                    type nat hook postrouting priority 100;
                    jump postrouting_miniupnpd
                    oifname wan masquerade
                }
            }
            """;

    enum Place {
        ROUTER,
        HOST,
        NEIGHBOUR,
        OUTSIDE
    }

    private final Map<Place, Namespace> places = new EnumMap<>(Place.class);
    private final Path folder;

    Household(Path folder) {
        this.folder = folder;
    }

    void build() throws IOException {
        for (Place place : Place.values()) {
            places.put(place, new Namespace());
            // With no IPv6 a machine sends nothing unasked.
            run(place, "sysctl net.ipv6.conf.default.disable_ipv6=1");
        }
        run(Place.ROUTER, "sysctl net.ipv4.ip_forward=1");
        run(Place.ROUTER, "ip link add lan up type bridge mcast_snooping 0");
        run(Place.ROUTER, "ip address add " + ROUTER + "/24 dev lan");
        plugIn(Place.HOST, HOST);
        plugIn(Place.NEIGHBOUR, "192.168.7.3");
        cable("wan", Place.OUTSIDE, "11.0.0.2");
        run(Place.ROUTER, "ip address add " + PUBLIC + "/24 dev wan");
        run(Place.ROUTER, "nft -f " + Files.writeString(folder.resolve("firewall"), FIREWALL));
    }

    private void plugIn(Place place, String address) throws IOException {
        cable(place.name(), place, address);
        run(Place.ROUTER, "ip link set " + place + " master lan");
        run(place, "ip route add default via " + ROUTER);
    }

    private void cable(String socket, Place place, String address) throws IOException {
        at(Place.ROUTER).cable(socket, at(place), "eth0");
        run(place, "ip address add " + address + "/24 dev eth0");
    }

    /** Starts miniupnpd, with one rule for who may map what. */
    Command upnp(String rule) throws Exception {
        Path config = Files.writeString(folder.resolve("miniupnpd.conf"), """
                ext_ifname=wan
                listening_ip=lan
                secure_mode=yes
                uuid=%s
                %s 1024-65535 192.168.7.0/24 1024-65535
                """.formatted(UUID.randomUUID(), rule));
        Command daemon = start(
                Place.ROUTER,
                List.of(
                        "miniupnpd",
                        "-d",
                        "-f",
                        config.toString(),
                        "-P",
                        folder.resolve("pid" + UUID.randomUUID()).toString()));
        Program.await(() -> {
            daemon.assertRunning();
            return run(Place.ROUTER, "ss -Huln").contains(":1900");
        });
        return daemon;
    }

    /** The router's forwarding rules, one a line. */
    List<String> mappings() throws IOException {
        return run(Place.ROUTER, "nft list chain inet filter prerouting_miniupnpd")
                .lines()
                .filter(line -> line.contains("dnat"))
                .toList();
    }

    int packetsSentBy(Place place) throws IOException {
        return Integer.parseInt(
                run(place, "cat /sys/class/net/eth0/statistics/tx_packets").strip());
    }

    Command evenstep(Place place, Object... args) throws IOException {
        return start(place, Program.commandLine(args));
    }

    /** Runs one of the tests' own programs. */
    Command java(Place place, Class<?> main) throws IOException {
        var line = new ArrayList<>(Program.commandLine());
        line.set(line.size() - 1, main.getName());
        return start(place, line);
    }

    Command start(Place place, List<String> line) throws IOException {
        return at(place).start(Files.createTempDirectory(folder, "home"), line);
    }

    /** Waits until a command has printed {@code count} whole lines with that text, and gives the last of them. */
    static String awaitLine(Command command, String text, int count) throws Exception {
        List<String> found = new ArrayList<>();
        Program.await(() -> {
            command.assertRunning();
            String out = Files.readString(command.out());
            found.clear();
            out.substring(0, out.lastIndexOf('\n') + 1)
                    .lines()
                    .filter(line -> line.contains(text))
                    .forEach(found::add);
            return found.size() >= count;
        });
        return found.get(count - 1);
    }

    String run(Place place, String command) throws IOException {
        return at(place).run(command);
    }

    private Namespace at(Place place) {
        return requireNonNull(places.get(place));
    }

    @Override
    public void close() throws IOException {
        for (Namespace namespace : places.values()) {
            namespace.close();
        }
    }
}
