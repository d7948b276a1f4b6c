package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MatchTest extends SocketFixture {
    @ParameterizedTest
    @EnumSource(names = {"LOCKSTEP", "ROLLBACK"})
    void bothSidesEndOnTheSameTickAndHash(Mode mode) throws IOException {
        var host = host(Sum.ticks(30).withMode(mode));
        var guest = join(host.invite());

        assertAgreeAt(30, host.netplay(), guest);
        assertThat(host.netplay().isOwner()).isTrue();
        assertThat(guest.game().totals).doesNotContain(0);
        for (var member : members) {
            assertThat(member.stats().traffic().sentPackets()).isPositive();
            assertThat(member.stats().traffic().receivedBytes()).isPositive();
        }
        assertThat(ourThreads()).isNotEmpty().allMatch(Thread::isDaemon);
    }

    @Test
    void twentyRematchesShareOneConnection() throws IOException {
        var host = host(Sum.ticks(4));
        var guest = join(host.invite());
        Set<Long> seeds = new HashSet<>();

        for (int match = 0; match <= 20; match++) {
            until(() -> members.stream()
                    .allMatch(m -> m.tick() > 0 && !seeds.contains(m.setup().seed())));
            assertAgreeAt(4, host.netplay(), guest);
            seeds.add(guest.setup().seed());
            members.forEach(Netplay::rematch);
        }

        assertThat(seeds).hasSize(21);
        assertThat(guest.me().orElseThrow().id()).isEqualTo(2);
    }

    @Test
    void aBadLinkCausesRollbacksAndChangesNothingElse() throws IOException {
        var host = host(Sum.ticks(60));
        var link = new Impairment(Duration.ofMillis(60), Duration.ofMillis(10), 0.1);
        var guest = join(host.invite(), network("guest").withImpairment(link));

        assertAgreeAt(60, host.netplay(), guest);
        assertThat(guest.stats().rttMillis()).isGreaterThanOrEqualTo(100);
        assertThat(guest.stats().resimulatedTicks()).isPositive();
    }

    @Test
    void theLargestSetupBytesReachEveryone() throws IOException {
        Bytes level = noise(1);
        Bytes character = noise(2);
        var host = Evenstep.host(Sum.TYPE, Sum.ticks(5), Sum.KEYS, new Options().ownerSetup(level), network("host"));
        seat(host.netplay());
        until(() -> host.netplay().lobby().filter(lobby -> lobby.version() > 1).isPresent());
        var guest = seat(
                Evenstep.join(host.invite(), Sum.TYPE, Sum.KEYS, new Options().seatSetup(character), network("guest")));

        assertAgreeAt(5, host.netplay(), guest);
        assertThat(guest.setup().ownerBytes()).isEqualTo(level);
        assertThat(host.netplay().setup().players().get(1).bytes()).isEqualTo(character);
    }

    private static Bytes noise(int seed) {
        var bytes = new byte[Limits.SETUP_BYTES];
        new Random(seed).nextBytes(bytes);
        return Bytes.of(bytes);
    }

    @Test
    void theRoomGoesOnWhileTheHostsGameStalls() throws IOException {
        var host = host(Sum.endless().withLate(Late.FILL));
        var guest = join(host.invite());
        until(() -> guest.tick() > 0 && host.netplay().tick() > 0);
        int stalledAt = host.netplay().tick();

        members.remove(host.netplay());
        try (host) {
            until(() -> guest.tick() > stalledAt + 40);
        }
    }

    @Test
    void aWildcardHostIsReachedAtEachLoopbackAddress() throws IOException {
        Network everywhere = Network.defaults().withHome(Home.at(folder)).withPort(0);
        var host = host(Sum.ticks(5).withSeats(3).withLate(Late.WAIT), everywhere);
        List<Invite> loopbacks = host.invites().stream()
                .filter(invite -> Set.of("127.0.0.1", "::1").contains(invite.host()))
                .toList();

        assertThat(host.invites())
                .endsWith(loopbacks.toArray(Invite[]::new))
                .allMatch(invite -> invite.pin().isPresent());
        assertAgreeAt(5, join(loopbacks.get(0)), join(loopbacks.get(loopbacks.size() - 1)));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aHostMayAnswerFromAnotherAddressThanWasDialled() throws IOException {
        var host =
                host(Sum.ticks(5), Network.defaults().withHome(Home.at(folder)).withPort(0));

        // Linux takes all of 127/8 as its own, and answers 127.0.0.1 from 127.0.0.1.
        assertAgreeAt(5, host.netplay(), join(unpinned("127.0.0.2", host.invite())));
    }

    @Test
    void eachAddressOfANameIsTriedInTurn() throws IOException {
        var host = host(Sum.ticks(5));
        assertThat(InetAddress.getAllByName("two.test")).hasSize(2).endsWith(LOOPBACK);

        assertAgreeAt(5, host.netplay(), join(unpinned("two.test", host.invite())));
    }

    @Test
    void askingNamesTheGameAndTakesNoSeat() throws Exception {
        var host = host(Sum.ticks(5));

        assertThat(Evenstep.ask(host.invite(), network("guest"))).isEqualTo(Sum.TYPE.info());
        assertAgreeAt(5, host.netplay(), join(host.invite()));
    }

    @ParameterizedTest
    @EnumSource
    void localPlayTakesEverySeatAndNoThread(Mode mode) {
        var options = new Options();
        var local = seat(Evenstep.local(Sum.TYPE, Sum.ticks(20).withSeats(3).withMode(mode), Sum.KEYS, options));

        assertThat(endingOf(local).tick()).isEqualTo(20);
        assertThat(local.seats()).containsExactly(0, 1, 2);
        assertThat(local.game().totals).doesNotContain(0);
        assertThat(options.seats()).hasSize(1);
        assertThat(ourThreads()).isEmpty();
    }
}
