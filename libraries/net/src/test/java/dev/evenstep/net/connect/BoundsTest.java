package dev.evenstep.net.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.net.Impairment;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.address.AddressQuota;
import dev.evenstep.net.host.GuessRateLimiter;
import dev.evenstep.net.host.GuessRateLimiter.Rates;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.ClientIoDriver;
import dev.evenstep.transport.DatagramSender;
import dev.evenstep.transport.ReceiveQueue;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundsTest {
    private Rates rates = new Rates(600, 10);
    private long now;
    private final GuessRateLimiter guesses = new GuessRateLimiter(() -> now, () -> rates, guesser -> {});
    private final ReceiveQueue receiveQueue = new ReceiveQueue(ProcessClock::now);
    private final ReceiveQueue.Slot slot = receiveQueue.open();
    private final List<Object> heard = new ArrayList<>();
    private final ClientIoDriver.Inbox inbox = new ClientIoDriver.Inbox() {
        @Override
        public void message(byte[] bytes, long arrivedNanos) {
            heard.add("message " + bytes.length);
        }

        @Override
        public boolean datagram(DatagramSender from, byte[] bytes, int length, long arrivedNanos) {
            return heard.add(length);
        }

        @Override
        public void closed(Refusal why, boolean unrecoverable) {
            heard.add(why.reason());
        }
    };

    @Test
    void anUnpolledMailboxDropsItsOldestDatagramsAndKeepsTheOrder() {
        slot.message(new byte[1]);
        for (int size = 0; size < ReceiveQueue.DATAGRAMS + 2; size++) {
            receiveQueue.datagram((datagram, length) -> {}, new byte[size]);
        }
        slot.message(new byte[2]);
        receiveQueue.datagram((datagram, length) -> {}, new byte[0]);

        receiveQueue.poll(inbox);

        assertThat(heard)
                .hasSize(ReceiveQueue.DATAGRAMS + 2)
                .startsWith("message 1", 3, 4)
                .endsWith("message 2", 0);
    }

    @Test
    void anUnpolledMailboxClosesOnceRatherThanLoseAMessage() {
        var mebibyte = new byte[1 << 20];
        for (int i = 0; i < 40; i++) {
            slot.message(mebibyte);
        }
        slot.message(new byte[1]);

        receiveQueue.poll(inbox);
        receiveQueue.poll(inbox);

        assertThat(heard).hasSize(32).doesNotContain("message 1").endsWith(Refusal.Reason.HOST_LOST);
    }

    @Test
    void nothingMoreIsHeardOfAStreamOnceAnotherIsOpened() {
        var why = new Refusal(Refusal.Reason.HOST_LOST, "It broke.");
        slot.message(new byte[1]);
        slot.close(why, false);
        receiveQueue.datagram((datagram, length) -> {}, new byte[2]);

        ReceiveQueue.Slot next = receiveQueue.open();
        slot.message(new byte[3]);
        slot.close(why, false);
        next.message(new byte[4]);
        receiveQueue.poll(inbox);

        assertThat(heard).containsExactly(2, "message 4");
    }

    @Test
    void aQuotaHoldsOverallAndForEachAddressUntilReleased() {
        var quota = new AddressQuota();
        Function<String, Boolean> take =
                address -> quota.take(NetUtil.createInetAddressFromIpAddressString(address), 1, 3, 2);

        assertThat(Stream.of("127.0.0.1", "127.0.0.1", "127.0.0.1", "127.0.1.2", "127.0.2.3")
                        .map(take))
                .containsExactly(true, true, false, true, false);
        quota.add(NetUtil.createInetAddressFromIpAddressString("127.0.0.1"), -1);
        assertThat(take.apply("127.0.0.1")).isTrue();
    }

    @Test
    void anIpv6NetworkCountsAsOneAddress() {
        var quota = new AddressQuota();
        rates = new Rates(9, 1);
        var addresses = Stream.of("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", "2001:db8:0:2::1")
                .map(NetUtil::createInetAddressFromIpAddressString)
                .toList();

        assertThat(addresses.stream().map(address -> quota.take(address, 1, 9, 1)))
                .containsExactly(true, false, true);
        assertThat(addresses.stream().map(address -> allows(Bytes.of(address.getAddress()), false, 0)))
                .containsExactly(true, false, true);
    }

    @ParameterizedTest
    @CsvSource({"2001:db8:0:%x::1, 2", "2001:db8:0:%x00::1, 4", "192.0.2.%d, 4"})
    void aWiderRangeGetsOnlyAFewAddressesShare(String range, int shares) {
        var quota = new AddressQuota();

        List<InetAddress> addresses = IntStream.range(1, 256)
                .mapToObj(range::formatted)
                .map(NetUtil::createInetAddressFromIpAddressString)
                .toList();
        InetAddress outsider = NetUtil.createInetAddressFromIpAddressString("2001:db8:1::1");

        assertThat(addresses.stream().filter(address -> quota.take(address, 100, 1000, 100)))
                .hasSize(shares);
        assertThat(addresses.stream()
                        .flatMap(address -> Collections.nCopies(10, Bytes.of(address.getAddress())).stream())
                        .filter(guesser -> allows(guesser, false, 0)))
                .hasSize(10 * shares);
        assertThat(quota.take(outsider, 100, 1000, 100)).isTrue();
        assertThat(allows(Bytes.of(outsider.getAddress()), true, 0)).isTrue();
    }

    @Test
    void wrongGuessesAreForgivenAtTheirRateAndRightOnesCostNothing() {

        var address = Bytes.of(NetUtil.LOCALHOST4.getAddress());
        IntStream.range(0, 50).forEach(i -> assertThat(allows(address, true, 0)).isTrue());

        assertThat(IntStream.range(0, 50).filter(i -> allows(address, false, 0)))
                .hasSize(10);
        assertThat(allows(address, true, 5 * Nanos.SECOND)).isFalse();
        assertThat(IntStream.range(0, 50).filter(i -> allows(address, false, 7 * Nanos.SECOND)))
                .hasSize(1);
    }

    @Test
    void controlStaysInOrderWhenABadLinkIsSwitchedOff() throws InterruptedException {
        var loop = new IoLoop("evenstep-test");
        var impairment = new AtomicReference<>(new Impairment(Duration.ofMillis(100), Duration.ZERO, 1));
        var link = new ImpairedLink(loop, impairment::get);
        var done = new CountDownLatch(2);
        link.datagram(() -> heard.add("lost"));
        link.control(() -> heard.add("first"));
        impairment.set(Impairment.NONE);
        link.datagram(done::countDown);
        link.control(() -> heard.add("second"));
        link.control(done::countDown);

        done.await();
        loop.stop();
        loop.awaitStop();

        assertThat(heard).containsExactly("first", "second");
    }

    @Test
    void aLinkThatLosesEveryDatagramStillCarriesControlInOrder() throws InterruptedException {
        var loop = new IoLoop("evenstep-test");
        var link = new ImpairedLink(loop, () -> new Impairment(Duration.ofMillis(5), Duration.ofMillis(5), 1));
        var done = new CountDownLatch(1);
        IntStream.range(0, 100).forEach(i -> {
            link.datagram(() -> heard.add("datagram"));
            link.control(() -> heard.add(i));
        });
        link.control(done::countDown);

        done.await();
        loop.stop();
        loop.awaitStop();

        assertThat(heard).isEqualTo(IntStream.range(0, 100).boxed().toList());
    }

    private boolean allows(Bytes guesser, boolean right, long at) {
        now = at;
        try {
            guesses.guess(guesser, right);
            return true;
        } catch (RefusedException e) {
            assertThat(e.refusal().reason()).isEqualTo(Refusal.Reason.RATE_LIMITED);
            return false;
        }
    }
}
