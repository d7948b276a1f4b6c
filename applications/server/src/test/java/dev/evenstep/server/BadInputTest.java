package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Limits;
import dev.evenstep.Options;
import dev.evenstep.RoomCode;
import dev.evenstep.protocol.Message.Welcome;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BadInputTest extends ServerFixture {
    @Test
    void aMatchIsUnharmedByNoiseSilenceAndOversizedFrames() throws Exception {
        serve("limits.handshake_seconds = 2");
        RoomCode code = create(ENDLESS.withTickLimit(150).withHashInterval(10));
        var both = duel(code);
        var noise = new Random(1);

        try (var udp = new DatagramSocket(0, LOOPBACK);
                var silent = new Socket(LOOPBACK, port);
                var halfOpen = new Socket(LOOPBACK, port)) {
            halfOpen.getOutputStream().write(new byte[] {22, 3, 1, 1, 0, 1});
            RawWebSocket mute = peer();
            RawWebSocket oversized = peer();
            assertThatThrownBy(() -> {
                        while (true) {
                            oversized.send(new byte[Limits.MESSAGE_BYTES + 1]);
                        }
                    })
                    .isInstanceOf(IOException.class);
            int link = peer().send(spectator(code)).next(Welcome.class).link();
            until(() -> {
                var bytes = new byte[noise.nextInt(3000)];
                noise.nextBytes(bytes);
                if (bytes.length >= 4 && noise.nextBoolean()) {
                    ByteBuffer.wrap(bytes).putInt(link);
                }
                udp.send(new DatagramPacket(bytes, bytes.length, LOOPBACK, port));
                return both.get(0).ending().isPresent();
            });

            assertAgree(both, 150);
            for (Socket socket : List.of(silent, halfOpen, mute.socket)) {
                RawWebSocket.awaitEnd(socket);
            }
        }
        assertThat(log).noneMatch(line -> line.contains("failed") || line.contains("desync"));
    }

    @Test
    void replayedDatagramsChangeNothing() throws Exception {
        serve();
        RoomCode code = create(ENDLESS.withTickLimit(45));
        try (var echo = new Echo(port)) {
            var both = List.of(join(code, new Options()), join(SUM, code, new Options(), echo.port()));

            assertAgree(both, 45);
            assertThat(echo.replayed).hasPositiveValue();
            assertThat(echo.replaysAnswered()).isFalse();
        }
    }
}
