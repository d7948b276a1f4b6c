package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.lobby.MemoryAccount;
import dev.evenstep.net.host.MemoryBudget;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.protocol.Message.Refused;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The budget's accounts. {@link OverloadTest} shows that they keep a real heap from filling. */
class MemoryBudgetTest extends ServerFixture {
    private static final int MIB = 1 << 20;

    private void serveWithMib(int total) throws IOException {
        serve("[limits]", "memory_mib = " + total, "memory_mib_per_address = " + total);
    }

    /** Sends a level, and returns the refusal if that is the answer. */
    private static Optional<Reason> upload(RawWebSocket owner, int filling) throws Exception {
        return owner.upload(Chunk.OF_MATCH, filling);
    }

    @Test
    void setupBytesCountOnceHoweverManyHaveYetToReadThem() throws Exception {
        serveWithMib(8);
        RoomCode code = create(ENDLESS);
        assertThat(upload(enter(hello(code, "")), 1)).isEmpty();

        for (int i = 0; i < 12; i++) {
            enter(spectator(code));
        }

        until(() -> status("spectators") == 12);
        assertThat(status("memoryUsedBytes")).isBetween(3 * MIB, 4 * MIB);
    }

    @Test
    void pastTheBudgetNewcomersAreRefusedAndAMatchGoesOnAndAllIsGivenBack() throws Exception {
        serveWithMib(10);
        var duel = duel(create(ENDLESS.withTickLimit(180)));
        int levels = 0;
        Message answer = answer(CREATE);
        while (answer instanceof Created created
                && upload(enter(hello(created.code(), "")), 1).isEmpty()) {
            levels++;
            answer = answer(CREATE);
        }
        while (answer instanceof Created) {
            answer = answer(CREATE);
        }

        assertThat(levels).isBetween(2, 3);
        assertThat(((Refused) answer).refusal().reason()).isEqualTo(Reason.SERVER_FULL);
        assertThat(status("memoryUsedBytes")).isBetween(7 * MIB, status("memoryBudgetBytes"));
        assertAgree(duel, 180);
        duel.forEach(Netplay::rematch);
        until(() -> duel.stream().allMatch(player -> player.phase().isInMatch()));
        for (JsonNode room : ctl.get("rooms")) {
            ctl.post("close", Map.of("room", room.get("room").asText()));
        }
        until(() -> status("memoryUsedBytes") == 0);
    }

    @Test
    void anAddressHasOnlyItsShare() {
        var budget = new MemoryBudget(() -> MemoryBudget.Size.of(1024L * MIB));
        InetAddress greedy = NetUtil.createInetAddressFromIpAddressString("192.0.2.1");

        assertThat(budget.account(greedy).reserve(192 * MIB, MemoryAccount.Use.ADMISSION))
                .isTrue();
        assertThat(budget.account(greedy).reserve(MIB, MemoryAccount.Use.ADMISSION))
                .isFalse();
        assertThat(budget.account(greedy).reserve(MIB, MemoryAccount.Use.MATCH)).isTrue();
        assertThat(budget.account(LOOPBACK).reserve(MIB, MemoryAccount.Use.ADMISSION))
                .isTrue();
        assertThat(budget.usedBytes()).isEqualTo(194 * MIB);
    }

    @Test
    void levelsThatHaveBeenReplacedCountAgainstWhoeverHasNotAcknowledgedThem() throws Exception {
        serve("[limits]", "memory_mib = 8", "memory_mib_per_address = 8", "bytes_per_second = 100000000");
        RawWebSocket owner = enter(hello(create(ENDLESS), ""));

        int levels = 0;
        while (upload(owner, ++levels).isEmpty()) {
            assertThat(levels).isLessThan(8);
        }

        untilLogged("left: server-full");
        until(() -> status("memoryUsedBytes") < 3 * MIB);
    }

    @Test
    void aBudgetThatTheHeapCannotBearIsLowered() throws Exception {
        serveWithMib(100_000_000);

        assertThat(ctl.get("status").get("memoryBudgetBytes").asLong())
                .isLessThan(Runtime.getRuntime().maxMemory());
        untilLogged("Raise -Xmx");
    }
}
