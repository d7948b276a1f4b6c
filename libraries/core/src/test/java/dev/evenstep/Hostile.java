package dev.evenstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.playback.InputLogPlayback;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.zip.CRC32;

/** Feeds arbitrary bytes to each decoder. Each method returns normally unless the engine has mishandled them. */
final class Hostile {
    private Hostile() {}

    static void message(byte[] bytes) {
        try {
            Message message = MessageCodec.decode(bytes);
            byte[] again = MessageCodec.encode(message);
            assertThat(MessageCodec.encode(MessageCodec.decode(again))).isEqualTo(again);
        } catch (MalformedException e) {
            assertThat(e.getMessage()).isNotBlank().doesNotContain("\u001b", "\n");
        }
    }

    /** Mends the checksums first, as someone who meant harm would. */
    static void replay(byte[] bytes) throws IOException {
        var file = ByteBuffer.wrap(bytes.clone());
        for (int at = 10;
                at + 9 <= bytes.length && file.getInt(at + 1) >= 0 && file.getInt(at + 1) <= bytes.length - at - 9; ) {
            int end = at + 5 + file.getInt(at + 1);
            var crc = new CRC32();
            crc.update(file.array(), at, end - at);
            file.putInt(end, (int) crc.getValue());
            at = end + 4;
        }
        try {
            Replay replay = Replay.read(new ByteArrayInputStream(file.array()));
            var playback = new InputLogPlayback<>(Adder.HELD, replay, Events.NONE);
            playback.playTo(Integer.MAX_VALUE);
            assertThat(playback.tick()).isLessThanOrEqualTo(replay.ticks());
        } catch (BadReplayException e) {
            assertThat(e.getMessage()).isNotBlank().doesNotContain("\u001b", "\n");
        }
    }

    /**
     * Runs a match in which one member and its room turn on each other. The script is a byte of settings, then steps:
     * a byte that says where and when, a length, and that many bytes to send.
     */
    static void peers(byte[] script) {
        var in = ByteBuffer.wrap(script);
        int settings = in.hasRemaining() ? in.get() : 0;
        GameType<Adder> type = (settings & 1) == 0 ? Adder.HELD : Adder.ACTIONS;
        var rig = new RoomFixture(
                type.info(),
                type.rules()
                        .withLate((settings & 2) == 0 ? Late.WAIT : Late.FILL)
                        .withMode((settings & 4) == 0 ? Mode.ROLLBACK : Mode.LOCKSTEP));
        List<RoomFixture.End> ends = List.of(
                rig.join(type, RoomFixture.CODE, new Options()),
                rig.join(type, RoomFixture.CODE, new Options().record(ByteArrayOutputStream::new)));
        rig.run((settings & 8) == 0 ? 20 : 2);
        for (int steps = 0; in.remaining() >= 2 && steps < 20; steps++) {
            int where = in.get();
            var bytes = new byte[Math.min(in.get() & 0xff, in.remaining())];
            in.get(bytes);
            RoomFixture.End end = ends.get(where >> 2 & 1);
            switch (where & 3) {
                case 0 -> end.tellRoom(bytes);
                case 1 -> end.tellClient(bytes);
                default -> end.forge((where & 3) == 2, bytes);
            }
            rig.run(where >> 3 & 7);
        }
        if ((settings & 16) != 0) {
            rig.join(type, RoomFixture.CODE, new Options().spectate(Duration.ZERO));
        }
        rig.run(5);
        ends.forEach(end -> end.client.close());
    }
}
