package dev.evenstep.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.evenstep.Options;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A host with a page, as plain HTTP sees it. The system tests bring real browsers. */
class WebHostingTest extends SocketFixture {
    private static final String PAGE = "<p>Hello</p>\n".repeat(100_000);
    private static final String UPGRADE =
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

    private Path root;
    private Hosted<Sum> room;

    @BeforeEach
    void writeThePage() throws IOException {
        root = Files.createDirectories(folder.resolve("page/two words")).getParent();
        Files.writeString(root.resolve("index.html"), PAGE);
        Files.writeString(root.resolve("two words/game.WASM"), "code");
        Files.writeString(root.resolve(".env"), "secret");
        Files.createSymbolicLink(root.resolve("link.txt"), Files.writeString(folder.resolve("outside.txt"), "secret"));
    }

    private void open(Network network) throws IOException {
        room = Evenstep.host(
                Sum.TYPE,
                Sum.ticks(20),
                Sum.KEYS,
                new Options(),
                network.withBind(LOOPBACK).withPort(0));
        seat(room.netplay());
    }

    private String authority() {
        return "127.0.0.1:" + room.invite().port();
    }

    /** Of an upgrade, only the status line. */
    private String ask(String methodAndPath, String host, String headers) throws IOException {
        try (var socket = new Socket()) {
            // Otherwise loopback takes all that the host can send, as no real network does.
            socket.setReceiveBufferSize(1024);
            socket.connect(new InetSocketAddress(LOOPBACK, room.invite().port()));
            socket.getOutputStream()
                    .write((methodAndPath + " HTTP/1.1\r\nHost: " + host + "\r\n" + headers + "\r\n")
                            .getBytes(ISO_8859_1));
            InputStream in = socket.getInputStream();
            return new String(
                    headers.contains(UPGRADE) ? in.readNBytes("HTTP/1.1 101".length()) : in.readAllBytes(), ISO_8859_1);
        }
    }

    private String get(String path, String headers) throws IOException {
        return ask("GET " + path, authority(), headers);
    }

    private static String body(String response) {
        return response.substring(response.indexOf("\r\n\r\n") + 4);
    }

    @Test
    void aHostSpeaksNoPlainHttpUnlessItIsAskedTo() throws IOException {
        open(network("host"));

        assertThat(room.webLinks()).isEmpty();
        assertThat(get("/", "")).doesNotContain("HTTP/1.1");
    }

    @Test
    void thePageComesWholeCompressedOrFromTheCache() throws IOException {
        open(network("host").withWeb(root));

        String plain = get("/?bot", "");
        assertThat(plain).startsWith("HTTP/1.1 200").contains("text/html", "default-src 'self'", "nosniff");
        assertThat(body(plain)).isEqualTo(PAGE);

        byte[] gzipped =
                body(get("/index.html", "Accept-Encoding: br, gzip\r\n")).getBytes(ISO_8859_1);
        assertThat(new GZIPInputStream(new ByteArrayInputStream(gzipped))).hasContent(PAGE);

        String tag = plain.lines()
                .filter(line -> line.startsWith("etag"))
                .findFirst()
                .orElseThrow();
        assertThat(get("/", tag.replace("etag", "If-None-Match") + "\r\n"))
                .startsWith("HTTP/1.1 304")
                .endsWith("\r\n\r\n");
        assertThat(ask("HEAD /", authority(), ""))
                .contains("content-length: " + PAGE.length())
                .endsWith("\r\n\r\n");
        assertThat(get("/two%20words/game.WASM", ""))
                .contains("application/wasm")
                .endsWith("code");
    }

    @Test
    void aFileThatFillsTheSocketStillComesWhole() throws IOException {
        int size = 8 << 20;
        Files.write(root.resolve("large.bin"), new byte[size]);
        open(network("host").withWeb(root));

        assertThat(body(get("/large.bin", "")).length()).isEqualTo(size);
    }

    @Test
    void nothingElseOnTheDiskIsServed() throws IOException {
        open(network("host").withWeb(root));

        for (String path :
                new String[] {"/.env", "/link.txt", "/../outside.txt", "/%2e%2e/outside.txt", "/%zz", "index.html"}) {
            assertThat(get(path, "")).as(path).startsWith("HTTP/1.1 404");
        }
        assertThat(ask("DELETE /", authority(), "")).startsWith("HTTP/1.1 405");
    }

    @Test
    void anotherSiteCanNeitherReadThePageNorOpenAStream() throws IOException {
        open(network("host").withWeb(root));

        assertThat(ask("GET /", "rebound.example", ""))
                .startsWith("HTTP/1.1 403")
                .doesNotContain("Hello");
        assertThat(get("/evenstep", UPGRADE + "Origin: http://other.example\r\n"))
                .endsWith("403");
        assertThat(get("/evenstep", UPGRADE)).endsWith("403");
        assertThat(get("/evenstep", UPGRADE + "Origin: http://" + authority() + "\r\n"))
                .endsWith("101");
    }

    @Test
    void tlsIsNoWayRoundTheRulesForThePage() throws Exception {
        open(network("host").withWeb(root));
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, InsecureTrustManagerFactory.INSTANCE.getTrustManagers(), null);

        try (Socket socket =
                tls.getSocketFactory().createSocket(LOOPBACK, room.invite().port())) {
            socket.getOutputStream().write("GET / HTTP/1.1\r\nHost: rebound.example\r\n\r\n".getBytes(ISO_8859_1));
            assertThat(new String(socket.getInputStream().readAllBytes(), ISO_8859_1))
                    .startsWith("HTTP/1.1 404");
        }
    }

    @Test
    void aDesktopGuestJoinsByTheSameLinkOverTls() throws IOException {
        open(network("host").withWeb(root));
        String link = room.webLinks().get(0);

        assertThat(link)
                .isEqualTo("http://" + authority() + "/#" + room.invite().code() + "-"
                        + room.invite().secret().orElseThrow());
        assertAgreeAt(20, room.netplay(), join(Invite.parse("Come and play: " + link + ".")));
        assertThat(Invite.parse("HTTPS://Example.org/games/?bot#abcde"))
                .hasToString("evenstep://example.org:443/games/ABCDE#ca");
    }

    @Test
    void whatCannotWorkIsRefusedBeforeAPortOpens() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> open(network("host").withWeb(root).withUpnp(true)))
                .withMessageContaining("no encryption");
        assertThatIOException()
                .isThrownBy(() -> open(network("host").withWeb(folder)))
                .withMessageContaining("has no index.html");
    }
}
