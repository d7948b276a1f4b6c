package dev.evenstep.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Adder;
import dev.evenstep.Events;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.log.Snapshot;
import dev.evenstep.play.Follower;
import org.junit.jupiter.api.Test;

class BlackBoxTest {
    @Test
    void aPrivateGamesReplayIsGivenUpOnceItIsTooLarge() {
        GameType<Adder> type =
                GameType.builder("adder", setup -> new Adder()).privateState().build();
        Setup setup = Setup.of(type.rules(), 1);
        var log = new Log(type.info(), setup.seats());
        var follower = new Follower<>(type, setup, Snapshot.START, log, log, Journal.NONE, Events.NONE);
        var box = new BlackBox(type.info(), setup);
        box.recorder.begin(setup);

        // A hash's block has more than 16 bytes.
        for (int block = 0; block < BlackBox.MAX_PRIVATE_BYTES / 16; block++) {
            box.recorder.hash(0, block);
            box.trim(follower);
            if (block == BlackBox.MAX_PRIVATE_BYTES / 32) {
                assertThat(box.content().size()).isGreaterThan(BlackBox.MAX_PRIVATE_BYTES / 2);
            }
        }

        assertThat(box.content().size()).isZero();
    }
}
