package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A small internet of namespaces, joined to nothing outside, with a server on it. Each site hangs on one backbone, which
 * delays packets and loses those for unknown addresses. It needs root, iproute2, nftables and Python.
 */
final class Lab implements AutoCloseable {
    /** What stands between a machine and the backbone. */
    enum Access {
        OPEN,
        PORT_KEEPING_NAT,
        PORT_RANDOMISING_NAT,
        UDP_BLOCKED
    }

    /** Which protocols a machine has. It lacks the other even on loopback. */
    enum Family {
        IPV4,
        IPV6,
        BOTH
    }

    static final String SERVER_IPV4 = ipv4(1, 2);
    static final String SERVER_IPV6 = "[" + ipv6(1, 2) + "]";

    private final Path folder;
    private final List<Namespace> namespaces = new ArrayList<>();
    private final List<Match> firstMatches = new ArrayList<>();
    private final Namespace backbone;
    private final String pin;
    private int sites;

    /** The delays are one way: between any two sites, and between a site and the server. */
    Lab(Path folder, int nearMillis, int serverMillis) throws Exception {
        this.folder = folder;
        try {
            backbone = router();
            delay(nearMillis + " " + serverMillis + " " + ipv4(1, 0) + "/24 " + ipv6(1, 0) + "/64");
            Namespace site = site();
            // A second address of each family, which the system never picks for a packet's source.
            site.run("ip address add " + ipv4(1, 3) + "/24 dev eth0");
            site.run("ip address add " + ipv6(1, 3) + "/64 dev eth0 preferred_lft 0");
            Machine server = machine("server", site, SERVER_IPV4);
            String address =
                    server.start("serve").await("listening").get("address").asText();
            pin = address.substring(address.indexOf('#'));
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    // These ranges are set aside for tests and documentation. The server's is site 1.
    static String ipv4(int site, int host) {
        return "198.18." + site + "." + host;
    }

    static String ipv6(int site, int host) {
        return "2001:db8:" + site + "::" + host;
    }

    /** The server's address, by one of its names or numbers. */
    String serverAt(String host) {
        return host + ":7420" + pin;
    }

    /** The option that makes a room on the server, by IPv4. */
    String onServer() {
        return "--server " + serverAt(SERVER_IPV4);
    }

    Machine machine(Access access) throws Exception {
        return access == Access.OPEN ? open(Family.IPV4) : behind(access, 1).get(0);
    }

    Machine open(Family family, String... jvmOptions) throws Exception {
        Namespace site = site();
        if (family == Family.IPV4) {
            site.run("sysctl net.ipv6.conf.all.disable_ipv6=1");
        } else if (family == Family.IPV6) {
            site.run("ip -4 address flush dev eth0");
            site.run("ip -4 address flush dev lo");
        }
        return warmed(
                machine("OPEN " + family, site, ipv4(sites, 2), jvmOptions),
                family == Family.IPV6 ? SERVER_IPV6 : SERVER_IPV4);
    }

    /** Machines behind one router, which lets in only answers. Every such network has the same private addresses. */
    List<Machine> behind(Access access, int count) throws Exception {
        Namespace router = site();
        router.run("sysctl net.ipv4.ip_forward=1");
        router.run("ip link add lan up type bridge");
        router.run("ip address add 192.168.1.1/24 dev lan");
        router.run("""
                nft add table ip home ;
                add chain ip home out { type nat hook postrouting priority 100 ; } ;
                add rule ip home out oifname eth0 masquerade %s ;
                add chain ip home in { type filter hook input priority 0 ; } ;
                add rule ip home in iifname eth0 drop ;
                add chain ip home through { type filter hook forward priority 0 ; } ;
                add rule ip home through iifname eth0 ct state != { established, related } drop""".formatted(access == Access.PORT_RANDOMISING_NAT ? "fully-random" : ""));
        if (access == Access.UDP_BLOCKED) {
            router.run("nft add rule ip home through oifname eth0 meta l4proto udp drop");
        }
        List<Machine> machines = new ArrayList<>();
        for (int host = 2; host < 2 + count; host++) {
            Namespace inside = namespace();
            router.cable("lan" + host, inside, "eth0");
            router.run("ip link set lan" + host + " master lan");
            inside.run("ip address add 192.168.1." + host + "/24 dev eth0");
            inside.run("ip route add default via 192.168.1.1");
            machines.add(warmed(machine(access.name(), inside, "192.168.1." + host), SERVER_IPV4));
        }
        return machines;
    }

    /** Waits until each new machine has played one tick alone on the server, so that no JVM's start counts against a join. */
    void settle() throws Exception {
        for (Match first : firstMatches) {
            first.finish();
        }
    }

    private Machine warmed(Machine machine, String serverHost) throws Exception {
        firstMatches.add(new Match(machine, 1, "--players 1 --server " + serverAt(serverHost)));
        return machine;
    }

    private Machine machine(String name, Namespace network, String ipv4, String... jvmOptions) throws IOException {
        return new Machine(
                name, network, ipv4, ipv6(sites, 2), Files.createTempDirectory(folder, "home"), List.of(jvmOptions));
    }

    private Namespace site() throws IOException {
        String link = "site" + ++sites;
        Namespace site = namespace();
        backbone.cable(link, site, "eth0");
        backbone.run("ip address add " + ipv4(sites, 1) + "/24 dev " + link);
        backbone.run("ip address add " + ipv6(sites, 1) + "/64 dev " + link);
        backbone.run("ip -4 rule add iif " + link + " table 1");
        backbone.run("ip -6 rule add iif " + link + " table 1");
        site.run("ip address add " + ipv4(sites, 2) + "/24 dev eth0");
        site.run("ip address add " + ipv6(sites, 2) + "/64 dev eth0");
        site.run("ip route add default via " + ipv4(sites, 1));
        site.run("ip route add default via " + ipv6(sites, 1));
        return site;
    }

    private Namespace router() throws IOException {
        Namespace router = namespace();
        router.run("sysctl net.ipv4.ip_forward=1 net.ipv6.conf.all.forwarding=1");
        router.run("ip -4 route add blackhole default");
        router.run("ip -6 route add blackhole default");
        return router;
    }

    /** What comes from a site goes by table 1 to the delay, and from there by the main table to its own site. */
    private void delay(String arguments) throws IOException {
        backbone.run("ip tuntap add delay mode tun");
        backbone.run("ip link set delay up");
        backbone.run("ip -4 route add default dev delay table 1");
        backbone.run("ip -6 route add default dev delay table 1");
        // It stands for wires, which do not wait for the machines' processors.
        Process python = backbone.start(
                new ProcessBuilder(("nice -n -20 python3 - " + arguments).split(" ")).redirectErrorStream(true));
        try (InputStream script = requireNonNull(Lab.class.getResourceAsStream("delay.py"));
                var input = python.getOutputStream()) {
            script.transferTo(input);
        }
        assertThat(python.inputReader(UTF_8).readLine()).isEqualTo("ready");
    }

    // Addresses work at once, and a packet may come back out of the delay with any source.
    private Namespace namespace() throws IOException {
        var made = new Namespace();
        namespaces.add(made);
        made.run("""
                sysctl net.ipv6.conf.default.accept_dad=0
                net.ipv4.conf.all.rp_filter=0 net.ipv4.conf.default.rp_filter=0""");
        return made;
    }

    @Override
    public void close() throws IOException {
        for (Namespace namespace : namespaces) {
            namespace.close();
        }
    }
}
