package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Setup;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.TransferKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SetupBytesTest {
    private static Bytes filled(int value) {
        var bytes = new byte[100_000];
        Arrays.fill(bytes, (byte) value);
        return Bytes.of(bytes);
    }

    @Test
    void aLateJoinerIsSentEachSetupOnceThoughTheLobbyHasMovedOn() {
        var match = Simulation.of(Toy.HELD)
                .players(4)
                .onServer()
                .player(
                        0,
                        m -> m.options()
                                .ownerSetup(filled(1))
                                .seatSetup(filled(2))
                                .seats(2))
                .player(1, m -> m.options().seatSetup(filled(3)))
                .player(2, m -> m.options().seatSetup(filled(4)))
                .lobby();
        match.runFor(Duration.ofSeconds(3));
        match.startMatch();
        match.runUntilTick(60);
        match.player(2).net().close();
        match.player(1).net().seatSetup(filled(5));
        match.runFor(Duration.ofSeconds(2));

        var sent = new ArrayList<Message>();
        Player<Toy> late = match.join(m -> m.options().spectate(Duration.ZERO));
        late.transport.onMessage = Checks.decodingTo(sent);
        match.runUntil(late::isPlaying);

        assertThat(late.net().setup()).isEqualTo(match.player(0).net().setup());
        assertThat(late.net().setup().players())
                .extracting(Setup.Player::bytes)
                .containsExactly(filled(2), filled(2), filled(3), filled(4));
        assertThat(sent.stream()
                        .mapToInt(
                                message -> message instanceof Chunk chunk && chunk.transferKind() != TransferKind.STATE
                                        ? chunk.bytes().size()
                                        : 0)
                        .sum())
                .isEqualTo(5 * 100_000);
    }
}
