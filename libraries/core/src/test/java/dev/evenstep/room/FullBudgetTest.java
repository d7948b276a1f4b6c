package dev.evenstep.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Adder;
import dev.evenstep.Bytes;
import dev.evenstep.Events;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.RoomFixture;
import dev.evenstep.lobby.MemoryAccount;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Rooms whose host runs out of memory in the middle of a match. */
class FullBudgetTest {
    private static final Bytes LEVEL = Bytes.of(new byte[200_000]);

    private boolean full;
    private final List<Refusal.Reason> refusals = new ArrayList<>();
    private final RoomFixture rig =
            new RoomFixture(Adder.HELD.info(), Adder.HELD.rules().withSeats(3), this::account);
    private final Options owner = new Options().ownerSetup(LEVEL).seatSetup(LEVEL);
    private final Options guest = new Options().seatSetup(LEVEL).events(new Events() {
        @Override
        public void refused(Refusal refusal) {
            refusals.add(refusal.reason());
        }
    });
    private final List<RoomFixture.End> players = Stream.of(owner, guest, guest)
            .map(options -> rig.join(Adder.HELD, RoomFixture.CODE, options))
            .toList();

    /** Once the budget is {@link #full} it allows no rise at all. */
    private MemoryAccount account() {
        var held = new AtomicLong();
        return (bytes, use) -> held.getAndSet(bytes) >= bytes || !full;
    }

    @BeforeEach
    void playAndFillTheBudget() {
        rig.run(180);
        assertThat(players).allMatch(player -> player.client.phase() == Netplay.Phase.PLAYING);
        full = true;
    }

    @Test
    void theOthersPlayOnWhenTheOwnerLeavesItsLevelBehind() {
        players.get(0).client.close();
        rig.run(600);

        assertThat(players.subList(1, 3)).allMatch(player -> player.client.phase() == Netplay.Phase.PLAYING);
    }

    @Test
    void aPlayerRestartsWithTheSetupBytesThatTheRoomHas() {
        RoomFixture.End restarted = rig.restart(players.get(1), Adder.HELD, guest);
        rig.run(600);

        assertThat(restarted.client.phase()).isEqualTo(Netplay.Phase.PLAYING);
        assertThat(refusals).isEmpty();
    }

    @Test
    void newSetupBytesAreRefusedButTheirSenderPlaysOn() {
        players.get(1).client.seatSetup(Bytes.of(new byte[300_000]));
        rig.run(600);

        assertThat(refusals).containsExactly(Refusal.Reason.BAD_RULES);
        assertThat(players).allMatch(player -> player.client.phase() == Netplay.Phase.PLAYING);
    }
}
