package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Refusal;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.playback.SeekableReplay;
import dev.evenstep.transport.ClientIoDriver;
import dev.evenstep.transport.DatagramSender;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** What many tests ask of a simulation. */
public final class Checks {
    private Checks() {}

    /** Runs to the tick limit, and demands one ending for all. */
    static void finishesInSync(Simulation<?> match) {
        match.runToEnd();
        assertThat(match.player(0).ending().reason()).isEqualTo(Ending.Reason.TICK_LIMIT);
        assertThat(match.players())
                .extracting(Player::ending)
                .containsOnly(match.player(0).ending());
    }

    static Path data(String name) {
        Path file = Path.of(System.getProperty("evenstep.data"), name);
        assumeTrue(Files.exists(file), "The outside data is absent.");
        return file;
    }

    static Consumer<byte[]> decodingTo(List<Message> messages) {
        return bytes -> {
            try {
                messages.add(MessageCodec.decode(bytes));
            } catch (MalformedException e) {
                throw new AssertionError(e);
            }
        };
    }

    static ClientIoDriver.Inbox messagesTo(List<Message> messages) {
        return new ClientIoDriver.Inbox() {
            @Override
            public void message(byte[] bytes, long arrivedNanos) {
                decodingTo(messages).accept(bytes);
            }

            @Override
            public boolean datagram(DatagramSender from, byte[] bytes, int length, long arrivedNanos) {
                return false;
            }

            @Override
            public void closed(Refusal why, boolean unrecoverable) {}
        };
    }

    /** Plays a recording to its end, which must be as it was recorded. */
    static <G extends Game> SeekableReplay<G> played(GameType<G> type, ByteArrayOutputStream file, Events events)
            throws IOException {
        Replay replay = Replay.read(new ByteArrayInputStream(file.toByteArray()));
        SeekableReplay<G> playback = SeekableReplay.of(type, replay, events);
        playback.playTo(replay.ticks());
        assertThat(replay.damage()).isEmpty();
        assertThat(playback.firstDifference()).isEmpty();
        assertThat(playback.tick()).isEqualTo(replay.ending().orElseThrow().tick());
        return playback;
    }
}
