package dev.evenstep.net.lan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.net.lan.PortMapping.Grant;
import dev.evenstep.net.lan.UpnpGateway.Entry;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PortMappingTest {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final String HERE = FakeRouter.LOOPBACK.getHostAddress();
    private static final Entry OWN = new Entry(HERE, 7420, "Evenstep", 3600);
    private static final Entry NEIGHBOURS = new Entry("192.168.1.9", 7420, "Evenstep", 3600);

    private FakeRouter router;
    private PortMapping forwarding;

    @BeforeEach
    void findTheRouter() throws IOException {
        router = new FakeRouter();
        forwarding = new PortMapping(router.gateway().orElseThrow(), 7420);
    }

    @AfterEach
    void stopTheRouter() {
        router.close();
    }

    @Test
    void theEntryOfAHostThatCrashedIsTakenOverAndDeleted() throws Exception {
        router.entries.put("TCP", new Entry(HERE, 7420, "Evenstep", 5));

        assertThat(forwarding.open(HOUR)).isEqualTo(new Grant("11.0.0.1", HOUR));
        assertThat(router.entries).isEqualTo(Map.of("TCP", OWN, "UDP", OWN));
        forwarding.close();
        assertThat(router.entries).isEmpty();
    }

    @Test
    void aNeighboursEntryIsNeitherOverwrittenNorDeleted() {
        router.entries.put("UDP", NEIGHBOURS);

        assertThatThrownBy(() -> forwarding.open(HOUR)).hasMessageContaining("already forwards port 7420");
        assertThat(router.entries).isEqualTo(Map.of("UDP", NEIGHBOURS));
        forwarding.close();
        assertThat(router.entries).isEqualTo(Map.of("UDP", NEIGHBOURS));
    }

    @Test
    void anEntryThatANeighbourHasSinceTakenIsLeftToIt() throws Exception {
        forwarding.open(HOUR);
        router.entries.put("TCP", NEIGHBOURS);

        assertThatThrownBy(() -> forwarding.open(HOUR)).hasMessageContaining("already forwards");
        forwarding.close();
        assertThat(router.entries).isEqualTo(Map.of("TCP", NEIGHBOURS));
    }

    @Test
    void anEntryMadeByHandIsUsedAndKept() throws Exception {
        var manual = new Entry(HERE, 7420, "my game", 0);
        router.entries.put("TCP", manual);

        assertThat(forwarding.open(HOUR).lease()).isEqualTo(HOUR);
        forwarding.close();
        assertThat(router.entries).isEqualTo(Map.of("TCP", manual));
    }

    @Test
    void halfAMappingIsDeletedAndTheRoutersWordsAreCleaned() {
        router.refusedProtocol = "UDP";

        assertThatThrownBy(() -> forwarding.open(HOUR)).hasMessageContaining("refused (error 728 No ports)");
        forwarding.close();
        assertThat(router.entries).isEmpty();
    }

    @Test
    void aShorterLeaseIsNoticed() throws Exception {
        router.longestLease = 600;

        assertThat(forwarding.open(HOUR).lease()).hasMinutes(10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0.0.0.0", "10.1.2.3", "100.127.0.1", "172.31.0.1", "192.168.0.2", "a.example"})
    void nothingIsMappedWithoutAPublicAddress(String external) {
        router.external = external;

        assertThatThrownBy(() -> forwarding.open(HOUR)).hasMessageContaining("no public address");
        assertThat(router.entries).isEmpty();
    }
}
