package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.BoundingBox;
import dev.evenstep.Controls;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.Late;
import dev.evenstep.Lobby;
import dev.evenstep.Rules;
import dev.evenstep.cli.BrowserTab.Device;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Board;
import dev.evenstep.games.blocks.Piece;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.games.football.Football;
import dev.evenstep.games.football.Player;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The page in Chromium, against hosts on the JVM. The browser always has the second seat. */
@Tag("system")
@Timeout(120)
class BrowserTest {
    private static final Controls<Game> IDLE = (game, input) -> {};

    private static BrowserTab.Chromium chromium;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        chromium = BrowserTab.Chromium.start();
    }

    @AfterAll
    static void stop() {
        chromium.close();
    }

    private static Rules brief(Rules rules, int ticks) {
        return rules.withSeed(1).withCountdown(Duration.ZERO).withTickLimit(ticks);
    }

    private static boolean hasPieceAtTheLeftWall(Board board) {
        return board.hasPiece()
                && IntStream.range(0, Piece.CELLS)
                        .anyMatch(cell -> board.falling().x(cell) == 0);
    }

    private WebHost<Blocks> duel(int ticks) throws IOException {
        return new WebHost<>(folder, Blocks.TYPE, brief(Blocks.TYPE.rules(), ticks), IDLE);
    }

    private static void enterAndGetReady(BrowserTab tab, WebHost<?> host) throws Exception {
        tab.enter(host.link(), "Ada", "#play");
        tab.press("#ready");
        tab.awaitTick(1);
    }

    private static void assertEndsAsTheHostDoes(BrowserTab tab, WebHost<?> host, int match) throws Exception {
        tab.await(() -> host.endings.size() >= match && tab.data("stage").equals("result"));
        Ending ending = host.endings.get(match - 1);
        assertThat(ending.reason().isNormal()).as(ending.message()).isTrue();
        assertThat(tab.data("hash")).isEqualTo(ending.hash().isPresent() ? ending.hashText() : "");
    }

    private static void assertResultAndRematch(BrowserTab tab, WebHost<?> host) throws Exception {
        assertEndsAsTheHostDoes(tab, host, 1);
        assertThat(tab.page.textContent("#message-title")).isEqualTo("Time is up");
        tab.press("#choices:not([inert]) >> text=Ready");
        tab.awaitData("stage", "match");
        assertEndsAsTheHostDoes(tab, host, 2);
    }

    @Test
    void blocksByTouchOnAnUprightPhone() throws Exception {
        try (var host = duel(300);
                var tab = new BrowserTab(chromium, Device.UPRIGHT_PHONE)) {
            enterAndGetReady(tab, host);
            tab.hold(
                    Map.of("#pad", -60),
                    () -> host.ask(net -> hasPieceAtTheLeftWall(net.game().board(1))));
            tab.press("#buttons >> text=Drop");
            tab.await(() -> host.ask(net -> net.game().board(1).score() > 0));

            assertResultAndRematch(tab, host);
            assertThat(tab.data("hash")).matches("\\p{XDigit}{16}");
        }
    }

    @Test
    void aNarrowWindowShowsAllOfTheKeys() throws Exception {
        try (var host = duel(600);
                var tab = new BrowserTab(chromium, Device.LAPTOP)) {
            tab.page.setViewportSize(Device.UPRIGHT_PHONE.width, Device.UPRIGHT_PHONE.height);
            enterAndGetReady(tab, host);

            assertThat(tab.page.textContent("#keys")).contains("drop");
            assertThat(tab.page.evalOnSelector("#keys", "keys => keys.scrollHeight - keys.clientHeight"))
                    .isEqualTo(0);
            BoundingBox keys = tab.page.locator("#keys").boundingBox();
            assertThat(keys.y + keys.height).isLessThanOrEqualTo(Device.UPRIGHT_PHONE.height);
        }
    }

    @Test
    void bomberByMouseAndKeysOnALaptop() throws Exception {
        try (var host = new WebHost<>(
                        folder, Bomber.TYPE, brief(Bomber.TYPE.rules().withSeats(2), 360), IDLE);
                var tab = new BrowserTab(chromium, Device.LAPTOP)) {
            enterAndGetReady(tab, host);
            tab.await(() -> host.ask(net -> net.game().player(1).isAlive()));
            // The seed decides the corners, and the two players start in opposite ones.
            int start = host.ask(net -> net.game().player(1).x());
            String inwards = start > host.ask(net -> net.game().player(0).x()) ? "ArrowLeft" : "ArrowRight";
            tab.page.keyboard().down(inwards);
            tab.await(() -> host.ask(net -> net.game().player(1).x() != start));
            tab.page.keyboard().up(inwards);

            assertResultAndRematch(tab, host);
            assertThat(tab.data("hash")).matches("\\p{XDigit}{16}");
        }
    }

    /** That button charges a shot for a player who has the ball, and otherwise tackles, which ends in a stumble. */
    private static boolean runsLeftWithShootHeld(Player player) {
        return player.velocityX() < -1 && (player.charge() > 0 || player.isTackling() || player.isStumbling());
    }

    @Test
    void footballWithTwoThumbsOnASidewaysPhone() throws Exception {
        try (var host = new WebHost<>(
                        folder, Football.TYPE, brief(Football.TYPE.rules().withSeats(2), 300), IDLE);
                var tab = new BrowserTab(chromium, Device.SIDEWAYS_PHONE)) {
            enterAndGetReady(tab, host);
            tab.hold(
                    Map.of("#pad", -40, "#buttons >> text=Shoot", 0),
                    () -> host.ask(net -> runsLeftWithShootHeld(net.game().player(1))));

            assertResultAndRematch(tab, host);
        }
    }

    @Test
    void aGamepadWorksTheLobbyAndTheRoyaleAndTheMouseAims() throws Exception {
        Rules royale = brief(Blocks.TYPE.rules("royale").withSeats(8).withBots(6), 6000);
        try (var host = new WebHost<>(folder, Blocks.TYPE, royale, IDLE);
                var tab = new BrowserTab(chromium, Device.LAPTOP)) {
            tab.page.addInitScript("""
                    window.pad = {axes: [0, 0, 0, 0], buttons: [{pressed: false}]};
                    navigator.getGamepads = () => [null, window.pad];
                    const start = AudioBufferSourceNode.prototype.start;
                    AudioBufferSourceNode.prototype.start = function () { window.sounded = true; start.call(this); };""");
            tab.enter(host.link(), "Ada", "#play");
            tab.awaitData("screen", "lobby");
            tab.page.evaluate("pad.buttons[0].pressed = true");
            tab.awaitTick(1);
            tab.page.evaluate("pad.buttons[0].pressed = false");
            tab.awaitTick(30);
            tab.page.evaluate("pad.buttons[0].pressed = true");
            tab.page.waitForSelector("#keys:has-text('A drop')");

            // The last of the four aims, which is lit once the authority has taken it.
            String lit =
                    "document.getElementById('picture').getContext('2d').getImageData(860, 654, 1, 1).data[0] > 200";
            assertThat(tab.page.evaluate(lit)).isEqualTo(false);
            tab.page.mouse().click(860, 654);
            tab.await(() -> Boolean.TRUE.equals(tab.page.evaluate(lit)));

            tab.page.keyboard().press("Space");
            tab.await(() -> Boolean.TRUE.equals(tab.page.evaluate("window.sounded")));
        }
    }

    @Test
    void aReloadInMidMatchComesBackToItsSeat() throws Exception {
        try (var host = duel(420);
                var tab = new BrowserTab(chromium, Device.UPRIGHT_PHONE)) {
            enterAndGetReady(tab, host);
            tab.awaitTick(60);
            List<Integer> before = host.ask(net -> net.lobby().orElseThrow().members().stream()
                    .map(Lobby.Member::id)
                    .toList());

            tab.page.reload();
            tab.awaitTick(61);
            tab.await(() -> {
                tab.press("#buttons >> text=Drop");
                return host.ask(net -> net.game().board(1).score() > 0);
            });

            assertThat(tab.data("seats")).isEqualTo("[1]");
            assertThat(host.<List<Lobby.Member>>ask(
                            net -> net.lobby().orElseThrow().members()))
                    .extracting(Lobby.Member::id)
                    .isEqualTo(before);
            assertEndsAsTheHostDoes(tab, host, 1);
        }
    }

    @Test
    void aTabThatIsFrozenForTwentySecondsComesBackToItsSeat() throws Exception {
        try (var host = new WebHost<>(
                        folder, Blocks.TYPE, brief(Blocks.TYPE.rules(), 1680).withLate(Late.FILL), IDLE);
                var tab = new BrowserTab(chromium, Device.UPRIGHT_PHONE)) {
            enterAndGetReady(tab, host);
            tab.awaitTick(30);

            // The debugger stops all of the page's scripts and timers, as a locked phone does. Chromium now and then
            // ignores Debugger.pause, so a statement stops it.
            tab.send("Debugger.enable", Map.of());
            tab.send("Runtime.evaluate", Map.of("expression", "setTimeout(() => { debugger; })"));
            int frozenAt = host.ask(net -> net.tick());
            Program.await(() -> host.ask(net -> net.tick() >= frozenAt + 20 * 60));
            assertThat(host.<Boolean>ask(
                            net -> net.lobby().orElseThrow().members().get(1).online()))
                    .isFalse();
            tab.send("Debugger.disable", Map.of());

            tab.await(() -> {
                tab.press("#buttons >> text=Drop");
                return host.ask(net -> net.game().board(1).score() > 0);
            });
            assertEndsAsTheHostDoes(tab, host, 1);
        }
    }

    @Test
    void aHiddenTabPlaysOnWithoutFramesOrTimers() throws Exception {
        try (var host = new WebHost<>(
                        folder, Blocks.TYPE, brief(Blocks.TYPE.rules(), 300).withLate(Late.WAIT), IDLE);
                var tab = new BrowserTab(chromium, Device.LAPTOP)) {
            tab.page.addInitScript("""
                    const every = setInterval;
                    window.setInterval = (task, millis) => every(() => document.hidden || task(), millis);""");
            enterAndGetReady(tab, host);
            tab.page.evaluate("""
                    Object.defineProperty(document, 'hidden', {value: true});
                    window.requestAnimationFrame = () => 0;
                    0""");

            tab.await(() -> !host.endings.isEmpty());
            assertThat(host.endings.get(0).reason()).isEqualTo(Ending.Reason.TICK_LIMIT);
        }
    }

    @Test
    void datagramsMoveToWebTransportAndBackWhenItStops() throws Exception {
        try (var host = duel(600);
                var relay = new UdpRelay(host.port());
                var tab = new BrowserTab(chromium, Device.LAPTOP)) {
            tab.page.addInitScript("""
                    const Real = WebTransport;
                    window.WebTransport = function (url, options) { return new Real(url.replace(':%d', ':%d'), options); };""".formatted(host.port(), relay.socket.getLocalPort()));
            var frames = new AtomicInteger();
            tab.page.onWebSocket(socket -> socket.onFrameReceived(frame -> frames.incrementAndGet()));
            enterAndGetReady(tab, host);
            tab.awaitData("path", "webtransport");

            tab.awaitTick(60);
            frames.set(0);
            relay.toBrowser.set(0);
            tab.awaitTick(180);
            assertThat(relay.toBrowser.get()).isGreaterThan(3L * frames.get());

            relay.blocked = true;
            tab.awaitData("path", "websocket");
            frames.set(0);
            tab.page.keyboard().press("Space");
            tab.await(() ->
                    frames.get() > 10 && host.ask(net -> net.game().board(1).score() > 0));

            relay.blocked = false;
            tab.awaitData("path", "webtransport");
            assertEndsAsTheHostDoes(tab, host, 1);
        }
    }

    /** Passes one browser's datagrams on, until it is blocked. */
    private static final class UdpRelay implements AutoCloseable {
        final DatagramSocket socket = new DatagramSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        final AtomicLong toBrowser = new AtomicLong();
        volatile boolean blocked;

        UdpRelay(int hostPort) throws IOException {
            new Thread(() -> relay(new InetSocketAddress(InetAddress.getLoopbackAddress(), hostPort))).start();
        }

        private void relay(SocketAddress host) {
            SocketAddress browser = host;
            try {
                while (true) {
                    var packet = new DatagramPacket(new byte[2048], 2048);
                    socket.receive(packet);
                    boolean fromHost = packet.getSocketAddress().equals(host);
                    browser = fromHost ? browser : packet.getSocketAddress();
                    packet.setSocketAddress(fromHost ? browser : host);
                    if (!blocked) {
                        toBrowser.addAndGet(fromHost ? 1 : 0);
                        socket.send(packet);
                    }
                }
            } catch (IOException closed) {
                // The test is over.
            }
        }

        @Override
        public void close() {
            socket.close();
        }
    }

    @Test
    void theCommandServesABotAndASpectator() throws Exception {
        try (var host = Program.host(folder, "blocks", "--web", "--ticks", 120);
                var spectator = new BrowserTab(chromium, Device.SIDEWAYS_PHONE);
                var bot = new BrowserTab(chromium, Device.LAPTOP)) {
            String link = host.awaitEvent("web").get("url").asText();
            spectator.enter(link, "Eve", "#watch");
            spectator.awaitData("stage", "lobby");
            bot.page.navigate(link.replace("#", "?bot#"));

            String hash = host.finish().event("ended").get("hash").asText();
            bot.awaitData("hash", hash);
            spectator.awaitData("hash", hash);
            assertThat(spectator.data("seats")).isEqualTo("[]");
        }
    }

    @Test
    void onAServerOneTabCreatesARoomOverHttpsAndAnotherTypesItsCode() throws Exception {
        LocalAuthority.Issued issued = new LocalAuthority(folder.resolve("authority")).issue("localhost");
        Path config = Files.writeString(
                folder.resolve("server.toml"),
                "version = 1\n[listen]\ncertificate = '%s'\nprivate_key = '%s'\n"
                        .formatted(issued.certificate(), issued.key()));
        String hostile = "<img src=x onerror=a()>";
        try (var server = new Program(
                        folder, "serve", "--web", "--json", "--bind", "127.0.0.1", "--port", 0, "--config", config);
                var owner = new BrowserTab(chromium, Device.LAPTOP);
                var guest = new BrowserTab(chromium, Device.UPRIGHT_PHONE)) {
            String page = server.awaitEvent("web").get("url").asText();
            assertThat(page).startsWith("https://");
            owner.page.navigate(page);
            owner.page.selectOption("#create-game", "football");
            owner.press("text=Create a room");
            owner.page.fill("#name", "Ada");
            owner.press("#play");
            owner.awaitData("screen", "lobby");

            guest.page.navigate(page);
            guest.page.fill("#code", " " + owner.page.textContent("#lobby-code").toLowerCase(Locale.ROOT));
            guest.press("#code-form button");
            guest.page.fill("#name", hostile);
            guest.press("#play");
            guest.page.fill("#chat-line", hostile);
            guest.press("#chat-form button");

            assertThat(owner.page.textContent("#chat bdi")).isEqualTo(hostile);
            assertThat(owner.page.textContent("#members")).contains("<img src=x");
            assertThat(owner.page.locator("img").count()).isZero();

            guest.press("#ready");
            owner.press("#ready");
            guest.awaitTick(30);
            guest.awaitData("path", "webtransport");

            // The match is by then too old to be run from its start, so one tab compresses a snapshot and the other
            // loads it.
            guest.awaitTick(6 * 60);
            guest.page.reload();
            guest.awaitTick(9 * 60);
            assertThat(server.log()).contains("rejoined").doesNotContain("desync");
        }
    }

    @Test
    void onceItHasStartedThePageRunsNoFurtherScript() throws Exception {
        try (var host = duel(1)) {
            var tab = new BrowserTab(chromium, Device.LAPTOP);
            tab.page.addInitScript("""
                    addEventListener('click', () => {
                      const refused = attempt => { try { attempt(); return false; } catch (e) { return true; } };
                      window.refused = [() => eval('1'), () => document.body.innerHTML = '<b>'].map(refused);
                    });""");
            tab.enter(host.link(), "Ada", "#play");

            assertThat(tab.page.evaluate("window.refused")).isEqualTo(List.of(true, true));
            tab.page.context().close();
        }
    }

    @Test
    void anOldBrowserAndAWrongLinkAreToldPlainly() throws Exception {
        try (var host = duel(1);
                var old = new BrowserTab(chromium, Device.UPRIGHT_PHONE);
                var lost = new BrowserTab(chromium, Device.UPRIGHT_PHONE)) {
            old.page.addInitScript("WebAssembly.validate = () => false;");
            old.page.navigate(host.link());
            assertThat(old.page.textContent("#loading-text")).contains("too old");

            lost.page.navigate(host.link().replaceFirst("#.*", "#AAAAA"));
            lost.press("#choices:not([inert]) >> text=Back");
            assertThat(lost.page.textContent("#message-title")).isEqualTo("There is no such room");
            lost.awaitData("screen", "home");
        }
    }

    @Test
    void thePageIsUnder600KilobytesOnTheWire() throws Exception {
        try (var host = duel(1);
                var tab = new BrowserTab(chromium, Device.UPRIGHT_PHONE)) {
            tab.enter(host.link(), "Ada", "#play");
            tab.awaitData("screen", "lobby");

            Object bytes = tab.page.evaluate(
                    "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize || 0), 0)");
            assertThat(((Number) bytes).intValue()).isBetween(100_000, 600_000);
        }
    }

    @Test
    void theCheckNamesAFieldThatDiffersInABrowser() throws Exception {
        // This game is not woven, and TeaVM rounds a negative half the other way.
        Path jar = GameJar.build(folder, "Tally", "total += (int) Math.round(-0.5 - tick.number());");

        Run run = Run.of("check", "tally", "--games", jar, "--ticks", 50, "--browser", "jsc");

        assertThat(run.status()).isOne();
        assertThat(run.out()).contains("browser: jsc differs from the JVM on tick 0", "total: here");
    }
}
