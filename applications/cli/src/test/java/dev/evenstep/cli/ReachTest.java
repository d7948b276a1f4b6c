package dev.evenstep.cli;

import static dev.evenstep.cli.Lab.Access.OPEN;
import static dev.evenstep.cli.Lab.Access.PORT_KEEPING_NAT;
import static dev.evenstep.cli.Lab.Access.PORT_RANDOMISING_NAT;
import static dev.evenstep.cli.Lab.Access.UDP_BLOCKED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.cli.Lab.Access;
import dev.evenstep.cli.Lab.Family;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Players on every kind of network, 5 ms from each other and 25 ms from a server, one way. */
@Tag("system")
@Timeout(180)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReachTest {
    private static final Duration JOIN = Duration.ofSeconds(3);
    private static final int TICKS = 120;

    private Lab lab;
    private Machine alice;
    private Machine bob;
    private Machine behindNat;
    private Machine ipv6Only;
    private Machine dualStack;

    private record Duel(String name, Match match, List<String> paths) {
        // All the machines share this one's processors, so the next duel lets this one join first.
        Duel {
            LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
        }
    }

    @BeforeAll
    @Timeout(180)
    void buildTheLab(@TempDir Path folder) throws Exception {
        Path hosts = Files.write(
                folder.resolve("hosts"),
                List.of(
                        Lab.ipv4(250, 2) + " lossy.test",
                        Lab.ipv6(250, 2) + " lossy.test",
                        Lab.ipv4(1, 1) + " lossy.test",
                        Lab.SERVER_IPV4 + " lossy.test",
                        Lab.ipv6(1, 2) + " lossy.test"));
        String names = "-Djdk.net.hosts.file=" + hosts;
        lab = new Lab(folder, 5, 25);
        alice = lab.open(Family.IPV4, names, "-Djava.net.preferIPv6Addresses=true");
        bob = lab.machine(OPEN);
        behindNat = lab.machine(PORT_KEEPING_NAT);
        ipv6Only = lab.open(Family.IPV6, names);
        dualStack = lab.open(Family.BOTH, names);
        lab.settle();
    }

    @AfterAll
    void removeTheLab() throws IOException {
        if (lab != null) {
            lab.close();
        }
    }

    @Test
    void natPairs() throws Exception {
        List<Machine> flatmates = lab.behind(PORT_RANDOMISING_NAT, 2);
        Map<Access, List<Machine>> machines = new EnumMap<>(Map.of(
                OPEN, List.of(alice, bob),
                PORT_KEEPING_NAT, List.of(behindNat, lab.machine(PORT_KEEPING_NAT)),
                PORT_RANDOMISING_NAT, List.of(flatmates.get(0), lab.machine(PORT_RANDOMISING_NAT)),
                UDP_BLOCKED, List.of(lab.machine(UDP_BLOCKED), lab.machine(UDP_BLOCKED))));
        lab.settle();

        List<Duel> duels = new ArrayList<>();
        for (Access one : Access.values()) {
            for (Access other : Access.values()) {
                if (one.compareTo(other) <= 0) {
                    duels.add(new Duel(
                            one + " and " + other,
                            directDuel(
                                    machines.get(one).get(0),
                                    machines.get(other).get(1)),
                            List.of(bestPath(one, other), bestPath(other, one))));
                }
            }
        }
        duels.add(new Duel(
                "Both behind one NAT", directDuel(flatmates.get(0), flatmates.get(1)), List.of("direct", "direct")));

        assertAllPlay(duels);
    }

    /** A NAT that randomises ports lets in only what comes from the very port that was called, which only an open peer can be. */
    private static String bestPath(Access own, Access other) {
        List<Access> both = List.of(own, other);
        if (both.contains(UDP_BLOCKED)) {
            return own == UDP_BLOCKED ? "tcp" : "udp";
        }
        return both.contains(OPEN) || !both.contains(PORT_RANDOMISING_NAT) ? "direct" : "udp";
    }

    private Match directDuel(Machine owner, Machine guest) throws Exception {

        return new Match(owner, TICKS, lab.onServer() + " --direct").join(guest, "--direct");
    }

    @Test
    void families() throws Exception {
        String ipv4Server = serve(bob);
        String ipv6Server = serve(ipv6Only);
        List<String> udp = List.of("udp", "udp");
        assertAllPlay(List.of(
                new Duel(
                        "IPv4 and IPv6 on a server",
                        new Match(bob, TICKS, lab.onServer() + " --direct")
                                .joinAt(Lab.SERVER_IPV6, ipv6Only, "--direct"),
                        udp),
                new Duel(
                        "IPv6 and both on a server",
                        new Match(ipv6Only, TICKS, "--direct --server " + lab.serverAt(Lab.SERVER_IPV6))
                                .join(dualStack, "--direct"),
                        List.of("direct", "direct")),
                new Duel(
                        "IPv4 and IPv6 on a host",
                        new Match(dualStack, TICKS, "--port 0 --players 3")
                                .joinAt(dualStack.ipv4, bob, "")
                                .joinAt("[" + dualStack.ipv6 + "]", ipv6Only, ""),
                        List.of("udp", "udp", "udp")),
                new Duel("A host without IPv6", new Match(bob, TICKS, "--port 0").join(dualStack, ""), udp),
                new Duel("A host without IPv4", new Match(ipv6Only, TICKS, "--port 0").join(dualStack, ""), udp),
                new Duel("A server without IPv6", new Match(dualStack, TICKS, ipv4Server).join(alice, ""), udp),
                new Duel("A server without IPv4", new Match(dualStack, TICKS, ipv6Server).join(ipv6Only, ""), udp)));
    }

    private static String serve(Machine machine) throws Exception {
        return "--server "
                + machine.start("serve").await("listening").get("address").asText();
    }

    /** Of its addresses the first of each family is silent, and the next IPv4 one refuses. */
    @Test
    void aNameWithDeadAddressesIsJoinedFromEitherFamily() throws Exception {
        List<Duel> duels = new ArrayList<>();
        for (Machine guest : List.of(alice, ipv6Only, dualStack)) {
            duels.add(new Duel(
                    "Dead addresses from " + guest,
                    new Match(bob, TICKS, lab.onServer()).joinAt("lossy.test", guest, ""),
                    List.of("udp", "udp")));
        }
        assertAllPlay(duels);
    }

    @Test
    void aServerAnswersFromTheAddressThatWasDialled() throws Exception {
        dualStack.drop("input", "meta l4proto udp ct state new");
        try {
            assertAllPlay(List.of(new Duel(
                    "A server's second addresses",
                    new Match(behindNat, TICKS, "--server " + lab.serverAt(Lab.ipv4(1, 3)))
                            .joinAt("[" + Lab.ipv6(1, 3) + "]", dualStack, ""),
                    List.of("udp", "udp"))));
        } finally {
            dualStack.heal();
        }
    }

    private static void assertAllPlay(List<Duel> duels) throws Exception {
        for (Duel duel : duels) {
            System.out.printf(
                    "%s: %s, joined in %s ms%n",
                    duel.name(),
                    duel.match().each("path"),
                    duel.match().awaitStart().toMillis());
        }
        for (Duel duel : duels) {
            assertThat(duel.match().each("path")).as(duel.name()).isEqualTo(duel.paths());
            assertThat(duel.match().awaitStart()).as(duel.name()).isLessThan(JOIN);
        }
    }

    /** The path is told only at a match's end, so the same three play one that ends during the block and one that ends after. */
    @Test
    void playGoesOnWhileUdpIsBlockedEitherWayAndThenReturnsToIt() throws Exception {
        Match during = trio(300);
        Match after = trio(660);
        during.awaitStart();
        after.awaitStart();

        String udp = "meta l4proto udp";
        alice.drop("output", udp);
        bob.drop("input", udp);
        behindNat.drop("output", udp);
        behindNat.drop("input", udp);
        try {
            assertThat(during.each("path")).containsExactly("tcp", "tcp", "tcp");
        } finally {
            for (Machine machine : List.of(alice, bob, behindNat)) {
                machine.heal();
            }
        }

        System.out.println("UDP blocked and freed: stalled for " + after.each("stalledTicks") + " ticks");
        assertThat(after.each("path")).containsExactly("udp", "udp", "udp");
        assertThat(after.each("stalledTicks"))
                .allSatisfy(ticks -> assertThat(Integer.parseInt(ticks)).isLessThan(120));
    }

    // A room that waits cannot reach its last tick without everyone's input.
    private Match trio(int ticks) throws Exception {
        return new Match(alice, ticks, lab.onServer() + " --players 3 --late wait")
                .join(bob, "")
                .join(behindNat, "");
    }

    @Test
    void withoutBothOptInsNothingIsSentButToTheAddressDialled() throws Exception {
        // Fresh machines, with the system's own resolver. Each has dialled the server already.
        Machine owner = lab.open(Family.BOTH);
        Machine guest = lab.open(Family.BOTH);
        lab.settle();
        for (Match match : List.of(
                new Match(owner, TICKS, lab.onServer()).join(guest, ""),
                new Match(owner, TICKS, lab.onServer() + " --direct").join(guest, ""),
                new Match(owner, TICKS, lab.onServer()).join(guest, "--direct"))) {
            assertThat(match.each("path")).containsOnly("udp");
        }
        for (Machine member : List.of(owner, guest)) {
            assertThat(member.capture.called()).containsExactly(Lab.SERVER_IPV4);
            assertThat(member.capture.answered()).isEmpty();
            member.capture.clear();
        }

        new Match(owner, TICKS, "--port 0").join(guest, "").finish();
        assertThat(owner.capture.called()).isEmpty();
        assertThat(owner.capture.answered()).containsExactly(guest.ipv4);
        assertThat(guest.capture.called()).containsExactly(owner.ipv4);
        assertThat(guest.capture.answered()).isEmpty();

        // The capture does see the probes of those who have both opted in.
        directDuel(owner, guest).finish();
        assertThat(List.of(owner.capture.called(), guest.capture.called()))
                .anySatisfy(called -> assertThat(called).containsAnyOf(guest.ipv4, guest.ipv6, owner.ipv6));
    }
}
