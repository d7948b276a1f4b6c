package dev.evenstep.rollback.desync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Adder;
import dev.evenstep.Events;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.input.InputLog;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.rollback.RollbackSimulation;
import dev.evenstep.state.Snapshot;
import org.junit.jupiter.api.Test;

class FailureReplayBufferTest {
    @Test
    void aPrivateGamesReplayIsGivenUpOnceItIsTooLarge() {
        GameType<Adder> type =
                GameType.builder("adder", setup -> new Adder()).privateState().build();
        Setup setup = Setup.of(type.rules(), 1);
        var log = new InputLog(type.info(), setup.seats());
        var rollbackSimulation =
                new RollbackSimulation<>(type, setup, Snapshot.START, log, HistoryListener.NONE, Events.NONE);
        var box = new FailureReplayBuffer(type.info(), setup);
        box.recorder().begin(setup);

        // A hash's block has more than 16 bytes.
        for (int block = 0; block < FailureReplayBuffer.MAX_PRIVATE_BYTES / 16; block++) {
            box.recorder().hash(0, block);
            box.trim(rollbackSimulation);
            if (block == FailureReplayBuffer.MAX_PRIVATE_BYTES / 32) {
                assertThat(box.content().size()).isGreaterThan(FailureReplayBuffer.MAX_PRIVATE_BYTES / 2);
            }
        }

        assertThat(box.content().size()).isZero();
    }
}
