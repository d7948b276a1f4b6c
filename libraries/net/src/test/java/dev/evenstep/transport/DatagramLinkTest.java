package dev.evenstep.transport;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.net.trust.AesGcmPacketCipher;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.time.Nanos;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The link with the real cipher, which {@code core} does not have. */
class DatagramLinkTest {
    private static final Welcome KEYS = new Welcome(
            1, 77, Bytes.of("0123456789abcdef".getBytes(UTF_8)), Bytes.of("fedcba9876543210".getBytes(UTF_8)));

    private static final class Address implements DatagramSender {
        final Deque<byte[]> inbox = new ArrayDeque<>();

        @Override
        public void send(byte[] datagram, int length) {
            inbox.add(Arrays.copyOf(datagram, length));
        }
    }

    private final Address server = new Address();
    private final Address home = new Address();
    private final DatagramLink member = DatagramLink.toRoom(
            KEYS, AesGcmPacketCipher::new, server, new ResumableStream(null), (rtt, local, peer) -> {});
    private final DatagramLink room = DatagramLink.toMember(
            KEYS,
            AesGcmPacketCipher::new,
            new ResumableStream(null),
            new SplittableRandom(1)::nextLong,
            new DatagramBuffers());
    private long now;

    private byte[] packet(String payload) {
        now += 20 * Nanos.MILLI;
        member.begin(now).raw(payload.getBytes(UTF_8), payload.length());
        member.send();
        return server.inbox.removeLast();
    }

    private boolean accepts(Address from, byte[] datagram) {
        return room.open(from, datagram, datagram.length, now) != null;
    }

    private void prove(Address address) {
        while (address.inbox.isEmpty()) {
            accepts(address, packet(""));
        }
        byte[] challenge = address.inbox.remove();
        member.open(server, challenge, challenge.length, now);
        accepts(address, packet(""));
    }

    @Test
    void thePayloadCannotBeReadOrAltered() {
        byte[] datagram = packet("hard drop");

        assertThat(new String(datagram, US_ASCII)).doesNotContain("drop");
        for (int bit = 0; bit < 8 * datagram.length; bit++) {
            byte[] altered = datagram.clone();
            altered[bit / 8] ^= (byte) (1 << bit % 8);
            assertThat(accepts(home, altered)).isFalse();
        }
        // None of those moved the replay window.
        assertThat(accepts(home, datagram)).isTrue();
    }

    @Test
    void eachPacketIsAcceptedOnceInAnyOrderWithinTheWindow() {
        List<byte[]> packets = Stream.generate(() -> packet("x")).limit(70).toList();

        assertThat(accepts(home, packets.get(69))).isTrue();
        assertThat(accepts(home, packets.get(6))).isTrue();
        assertThat(accepts(home, packets.get(6))).isFalse();
        assertThat(accepts(home, packets.get(5))).isFalse();
    }

    private void deliver(int packets) {
        for (int i = 0; i < packets; i++) {
            accepts(home, packet(""));
        }
    }

    private void lose(int packets) {
        for (int i = 0; i < packets; i++) {
            packet("");
        }
    }

    @Test
    void aLoneOutageDoesNotMakeALinkLossyButASecondDoes() {
        deliver(1000);
        lose(20);
        deliver(100);
        assertThat(room.isLossy()).isFalse();

        lose(20);
        deliver(100);
        assertThat(room.isLossy()).isTrue();
    }

    @Test
    void scatteredLossMakesALinkLossyOnlyWhileNoQueueExplainsIt() {
        prove(home);
        deliver(1000);
        pingWithADelayOf(0);
        for (int i = 0; i < 5; i++) {
            pingWithADelayOf(300 * Nanos.MILLI);
        }
        loseATenthOf(200);
        assertThat(room.isLossy()).isFalse();

        for (int i = 0; i < 10; i++) {
            pingWithADelayOf(0);
        }
        loseATenthOf(200);
        assertThat(room.isLossy()).isTrue();
    }

    private void loseATenthOf(int packets) {
        for (int i = 0; i < packets; i += 10) {
            lose(1);
            deliver(9);
        }
    }

    private void pingWithADelayOf(long nanos) {
        now += Nanos.SECOND;
        room.begin(now);
        room.send();
        byte[] ping = home.inbox.removeLast();
        now += nanos;
        member.open(server, ping, ping.length, now);
        deliver(1);
    }

    @Test
    void aPacketCannotBeReflectedToItsSender() {
        byte[] datagram = packet("x");

        assertThat(member.open(server, datagram, datagram.length, now)).isNull();
    }

    @Test
    void numbersGoOnBeyondTheirLowBits() {
        byte[] first = packet("x");
        for (int i = 1; i < 1 << 16; i++) {
            byte[] datagram = packet("");
            assertThat(i % 1000 != 0 || accepts(home, datagram)).isTrue();
        }

        assertThat(accepts(home, first)).isFalse();
        assertThat(accepts(home, packet("x"))).isTrue();
    }

    @Test
    void anUnprovenAddressGetsOnlyChallengesAndNeverMoreThanItSent() {
        prove(home);
        var victim = new Address();
        int sent = 0;
        for (int i = 0; i < 100; i++) {
            byte[] datagram = packet("");
            sent += datagram.length;
            accepts(victim, datagram);
            room.begin(now).raw(new byte[500], 500);
            room.send();
            assertThat(victim.inbox.stream().mapToInt(bytes -> bytes.length).sum())
                    .isLessThanOrEqualTo(sent);
        }

        assertThat(home.inbox).hasSize(100);
    }

    @Test
    void aReplayedDatagramDrawsNoChallengeEvenWhileUdpIsInDoubt() {
        prove(home);
        byte[] recorded = packet("long enough to pay for a challenge");
        accepts(home, recorded);
        now += Nanos.SECOND;
        var eavesdropper = new Address();

        assertThat(accepts(eavesdropper, recorded)).isFalse();

        assertThat(eavesdropper.inbox).isEmpty();
    }

    @Test
    void aProvenNewAddressTakesOver() {
        prove(home);
        var cafe = new Address();
        prove(cafe);
        room.begin(now);
        room.send();

        assertThat(cafe.inbox).hasSize(1);
        assertThat(home.inbox).isEmpty();
    }

    @Test
    void oneSlowPingIsIgnoredButASlowerLinkIsBelieved() {
        var trip = new RttEstimator((rtt, local, peer) -> {});
        var estimates = new ArrayList<Double>();
        for (int millis : new int[] {4, 4, 5000, 4, 400, 400}) {
            trip.pinged(1, 0);
            trip.ponged(1, 0, 0, millis * Nanos.MILLI);
            estimates.add(trip.nanos() / Nanos.MILLI);
        }

        assertThat(estimates).containsExactly(4.0, 4.0, 4.0, 4.0, 4.0, 53.5);
    }
}
