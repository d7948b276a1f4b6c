package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.cli.Namespace.Command;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

    private final String prefix = "evenstep-" + UUID.randomUUID() + "-";
    private final List<Place> built = new ArrayList<>();
    private final List<Process> processes = new ArrayList<>();
    private final Path folder;

    Household(Path folder) {
        this.folder = folder;
    }

    void build() throws IOException {
        for (Place place : Place.values()) {
            execute("ip netns add " + prefix + place);
            built.add(place);
            run(place, "ip link set lo up");
            // With no IPv6 a machine sends nothing unasked.
            run(place, "tee /proc/sys/net/ipv6/conf/default/disable_ipv6");
        }
        run(Place.ROUTER, "tee /proc/sys/net/ipv4/ip_forward");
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
        run(Place.ROUTER, "ip link add " + socket + " up type veth peer name eth0 netns " + prefix + place);
        run(place, "ip address add " + address + "/24 dev eth0");
        run(place, "ip link set eth0 up");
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
                        folder.resolve("pid" + processes.size()).toString()));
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
        Path home = Files.createTempDirectory(folder, "home");
        // A build that runs in the background hands down an order to ignore Ctrl-C.
        var builder = new ProcessBuilder("ip", "netns", "exec", prefix + place, "env", "--default-signal=INT");
        builder.command().addAll(line);
        builder.environment().put("EVENSTEP_HOME", home.toString());
        builder.redirectOutput(home.resolve("out").toFile())
                .redirectError(home.resolve("err").toFile());
        Process process = builder.start();
        processes.add(process);
        return new Command(process, home.resolve("out"), home.resolve("err"));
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
        return execute("ip netns exec " + prefix + place + " " + command);
    }

    /** A {@code tee} is given a 1, to turn on a setting of the kernel. */
    private static String execute(String command) throws IOException {
        Process process =
                new ProcessBuilder(command.split(" ")).redirectErrorStream(true).start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(command.contains(" tee ") ? new byte[] {'1'} : new byte[0]);
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue())
                .as("%s: %s", command, output)
                .isZero();
        return output;
    }

    @Override
    public void close() throws IOException {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
        for (Place place : built) {
            execute("ip netns delete " + prefix + place);
        }
    }
}
