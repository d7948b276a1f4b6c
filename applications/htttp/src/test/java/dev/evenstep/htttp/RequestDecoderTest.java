package dev.evenstep.htttp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.lobby.MemberLimits;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestDecoderTest {
    private static final String MOVE =
            "MOVE /room/K7QM2/player/1 HTTTP/1.0\r\nPlayer-Id: 1\r\nContent-Length: 4\r\n\r\nLEFT";
    private static final String MOVED = "MOVE K7QM2 1 LEFT";

    private static List<String> decode(String text, int step) {
        var channel = new EmbeddedChannel(new RequestDecoder(() -> MemberLimits.DEFAULT));
        byte[] bytes = text.getBytes(UTF_8);
        for (int at = 0; at < bytes.length; at += step) {
            channel.writeInbound(Unpooled.copiedBuffer(bytes, at, Math.min(step, bytes.length - at)));
        }
        return channel.inboundMessages().stream()
                .map(message -> message instanceof Request request
                        ? String.join(
                                        " ",
                                        request.method(),
                                        request.room(),
                                        request.header("Player-Id"),
                                        request.argument())
                                .toUpperCase(Locale.ROOT)
                        : String.valueOf(((RequestRejection) message).status))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                MOVE,
                "\r\n\n \nmove  /ROOM/k7qm2/player/1  htttp/1.0 \nplayer-id:1 \ncontent-length: 5\n\nleft\n\n",
                "MOVE /room/K7QM2/player/1?left HTTTP/1.0\nPlayer-Id: 1\r\n \r\n",
                "MOVE /room/K7QM2/player/1 HTTTP/1.0\r\r\nPlayer-Id: 1\r\r\nContent-Length: 4\r\r\n\r\r\nLEFT\r\r\n"
            })
    void itReadsWhatAPersonTypesAtAnySpeed(String typed) {
        assertThat(decode(typed + MOVE, 1)).containsExactly(MOVED, MOVED);
        assertThat(decode(typed + MOVE, 1000)).containsExactly(MOVED, MOVED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hello\n\n",
                "JOIN /room/new\nPlayer-Id: 1\n\n",
                "GET / HTTP/1.1\r\nHost: a\r\n\r\n",
                "JOIN /room/new HTTTP/1.0\nno colon\nPlayer-Id: 1\n\n",
                "JOIN /room/new HTTTP/1.0\nContent-Length: -1\n\n",
                "JOIN /room/new HTTTP/1.0\nContent-Length: four\n\n",
                "\0\1\2é\n\n"
            })
    void aMistakeSpoilsOnlyItsOwnRequest(String typed) {
        assertThat(decode(typed + MOVE, 1)).containsExactly("400", MOVED);
        assertThat(decode(MOVE + typed + MOVE, 1000)).containsExactly(MOVED, "400", MOVED);
    }

    @Test
    void aRequestMayHave64KiBAndNoMore() {
        String head = "HOLD /room/K7QM2 HTTTP/1.0\nContent-Length: %d\n\n";
        int most = 65536 - head.formatted(65536).length();

        assertThat(decode(head.formatted(most) + " ".repeat(most), 999)).containsExactly("HOLD K7QM2  ");
        assertThat(decode(head.formatted(most + 1) + MOVE, 999)).containsExactly("413");
        assertThat(decode(head.formatted(Long.MAX_VALUE), 999)).containsExactly("413");
        assertThat(decode("x".repeat(65537), 999)).containsExactly("413");
        assertThat(decode("HOLD / HTTTP/1.0\n" + "A: b\n".repeat(14_000), 999)).containsExactly("413");
    }
}
