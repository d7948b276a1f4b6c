package dev.evenstep.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Adder;
import dev.evenstep.Bytes;
import dev.evenstep.Events;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Options;
import dev.evenstep.RoomFixture;
import dev.evenstep.Samples;
import dev.evenstep.Setup;
import dev.evenstep.replay.playback.InputLogPlayback;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ReplayTest {
    private static final byte[] FILE = Samples.replay();

    private static Replay read(byte[] bytes) throws IOException {
        return Replay.read(new ByteArrayInputStream(bytes));
    }

    private static InputLogPlayback<Adder> played(GameType<Adder> type, Replay replay) throws IOException {
        var playback = new InputLogPlayback<>(type, replay, Events.NONE);
        playback.playTo(Integer.MAX_VALUE);
        return playback;
    }

    @Test
    void holdsTheSetupTheRowsAndTheEnding() throws IOException {
        Replay replay = read(FILE);
        InputLogPlayback<Adder> playback = played(Adder.HELD, replay);

        assertThat(replay.setup().players()).extracting(Setup.Player::name).containsExactly("Ada", "Player 2");
        assertThat(replay.setup().ownerBytes()).isEqualTo(Bytes.of((byte) 9));
        assertThat(playback.tick()).isEqualTo(200);
        assertThat(playback.hash())
                .isEqualTo(replay.ending().orElseThrow().hash().orElseThrow());
        assertThat(playback.firstDifference()).isEmpty();
    }

    @Test
    void aFileOfFormatVersionOneStillOpens() throws IOException {
        try (InputStream in = getClass().getResourceAsStream("version-1.replay")) {
            Replay replay = Replay.read(in);

            assertThat(replay.damage()).isEmpty();
            assertThat(played(Adder.HELD, replay).hash())
                    .isEqualTo(replay.ending().orElseThrow().hash().orElseThrow());
        }
    }

    @Test
    void aKilledProcessLeavesAllButTheLastSecond() throws IOException {
        var file = new ByteArrayOutputStream();
        var rig = new RoomFixture(
                Adder.HELD.info(), Adder.HELD.rules().withSeats(1).withHashInterval(3600));
        RoomFixture.End end = rig.join(Adder.HELD, RoomFixture.CODE, new Options().record(() -> file));
        rig.run(500);

        Replay replay = read(file.toByteArray());
        assertThat(replay.damage()).isEmpty();
        assertThat(replay.ending()).isEmpty();
        assertThat(played(Adder.HELD, replay).tick()).isGreaterThanOrEqualTo(end.client.tick() - 62);
    }

    @Test
    void everyDamagedByteIsNoticed() {
        for (int at = 0; at < FILE.length; at++) {
            byte[] damaged = FILE.clone();
            damaged[at] ^= 4;
            try {
                assertThat(read(damaged).damage()).isPresent();
            } catch (IOException e) {
                assertThat(e).isInstanceOf(BadReplayException.class);
            }
        }
    }

    @Test
    void whatComesBeforeACutCanBePlayed() throws IOException {
        Replay replay = read(Arrays.copyOf(FILE, FILE.length - 3));

        assertThat(replay.damage().orElseThrow()).contains("after tick 200");
        assertThat(played(Adder.HELD, replay).firstDifference()).isEmpty();
    }

    @Test
    void aGameThatHasChangedIsCaught() throws IOException {
        GameType<Adder> changed = GameType.builder("adder", setup -> {
                    var game = new Adder();
                    game.sum = 1;
                    return game;
                })
                .input(InputFormat.held(2))
                .seats(1, 16)
                .build();

        assertThat(played(changed, read(FILE)).firstDifference()).hasValue(60);
        assertThatThrownBy(() -> played(Adder.ACTIONS, read(FILE))).isInstanceOf(BadReplayException.class);
    }

    @Test
    void aFullDiskIsReportedOnceAndThePlayGoesOn() {
        var failures = new ArrayList<IOException>();
        var full = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        var rig = new RoomFixture(
                Adder.HELD.info(), Adder.HELD.rules().withSeats(1).withTickLimit(200));
        RoomFixture.End end = rig.join(
                Adder.HELD, RoomFixture.CODE, new Options().record(() -> full).events(new Events() {
                            @Override
                            public void recordingFailed(IOException cause) {
                                failures.add(cause);
                            }
                        }));
        rig.run(300);

        assertThat(failures).hasSize(1);
        assertThat(end.client.ending().orElseThrow().tick()).isEqualTo(200);
    }
}
