package dev.evenstep.net.lan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.net.netty.Threads;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What someone on the local network gains by answering as its router. */
@Timeout(30)
class StrangerTest {
    private static final Subnet HOME = new Subnet(NetUtil.createInetAddressFromIpAddressString("192.0.2.10"), 25);

    // Only text is judged here: nothing is fetched.
    @ParameterizedTest
    @CsvSource({
        "192.0.2.1, http://192.0.2.1:5000/root.xml, true",
        "192.0.2.1, HTTP://192.0.2.1, true",
        "192.0.2.1, http://192.0.2.2/, false",
        "192.0.2.1, http://192.0.2.1@192.0.2.2/, false",
        "192.0.2.1, http://router.example/, false",
        "192.0.2.1, file://192.0.2.1/root.xml, false",
        "192.0.2.1, http://192.0.2.1:99999/, false",
        "192.0.2.1, http://[, false",
        "192.0.2.10, http://192.0.2.10/, false",
        "192.0.2.200, http://192.0.2.200/, false"
    })
    void anAnswerLeadsOnlyToTheNeighbourThatSentIt(String sender, String location, boolean followed) {
        String answer = "HTTP/1.1 200 OK\r\nLocation:  " + location + " \r\n\r\n";

        assertThat(Ssdp.location(answer, sender, HOME).isPresent()).isEqualTo(followed);
    }

    @Test
    void aDescriptionLeadsNowhereElse() throws IOException {
        try (var router = new FakeRouter()) {
            assertThat(UpnpGateway.describedAt(router.url("/moved"), FakeRouter.LOOPBACK))
                    .isEmpty();
            assertThat(router.paths).containsExactly("/moved");

            String good = FakeRouter.describe("/control");
            for (String description : List.of(
                    FakeRouter.describe("http://localhost:" + router.url("").getPort() + "/control"),
                    FakeRouter.describe("mailto:nobody"),
                    "<!DOCTYPE root SYSTEM '" + router.url("/entity") + "'>" + good,
                    "<a>".repeat(5000) + good + "</a>".repeat(5000),
                    good + " ".repeat(100_000),
                    "not XML")) {
                router.paths.clear();
                router.description = description;
                assertThat(router.gateway()).isEmpty();
                assertThat(router.paths).containsExactly("/root.xml");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "nonsense\r\n\r\n",
                "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n<a",
                "HTTP/1.1 200 OK\r\nContent-Length: 9999999\r\n\r\n"
            })
    void aBrokenAnswerIsAnOrdinaryFailure(String answer) throws Exception {
        assertThatThrownBy(() -> ask(answer, false)).isInstanceOf(IOException.class);
    }

    @Test
    @Tag("system")
    void anAnswerThatNeverEndsIsGivenUpOn() {
        assertThatThrownBy(() -> ask("HTTP/1.0 200 OK\r\n\r\n", true)).hasMessageContaining("timed out");
    }

    @Test
    void anAnswerMayEndWithItsConnection() throws Exception {
        assertThat(ask("HTTP/1.0 200 OK\r\n\r\n<a/>", false)).asString(UTF_8).isEqualTo("<a/>");
    }

    private static byte[] ask(String answer, boolean drips) throws IOException {
        try (var server = new ServerSocket(0, 1, FakeRouter.LOOPBACK)) {
            Threads.daemon("stranger", () -> {
                        try (Socket socket = server.accept()) {
                            int unused = socket.getInputStream().read(new byte[1024]);
                            socket.getOutputStream().write(answer.getBytes(UTF_8));
                            while (drips) {
                                socket.getOutputStream().write(' ');
                                Thread.sleep(100);
                            }
                        } catch (IOException | InterruptedException e) {
                            // The client has given up.
                        }
                    })
                    .start();
            URI url = URI.create("http://" + FakeRouter.LOOPBACK.getHostAddress() + ":" + server.getLocalPort());
            return BoundedHttpClient.ask(FakeRouter.LOOPBACK, "GET", url, "", "");
        }
    }
}
