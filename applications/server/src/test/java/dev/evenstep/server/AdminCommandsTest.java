package dev.evenstep.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.server.admin.AdminSocket;
import dev.evenstep.server.rooms.RoomMigration;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class AdminCommandsTest extends ServerFixture {
    @Test
    void anOperatorSeesKicksAndCloses() throws Exception {
        serve();
        RoomCode code = create(ENDLESS.withSeats(3));
        Netplay<Sum> ada = join(code, new Options().name("Ada"));
        Netplay<Sum> bob = join(code, new Options().name("Bob").spectate(Duration.ZERO));
        until(() -> status("spectators") == 1);

        assertThat(List.of(status("rooms"), status("players"), status("droppedLogRecords")))
                .containsExactly(1, 1, 0);
        assertThat(ctl.get("rooms").findValuesAsText("code")).containsExactly(code.text());
        JsonNode players = ctl.get("players");
        assertThat(players.findValuesAsText("name")).containsExactly("Ada", "Bob");
        assertThat(players.findValuesAsText("address")).containsExactly("127.0.0.1", "127.0.0.1");
        assertThat(players.findValuesAsText("owner")).containsExactly("true", "false");

        ctl.post("kick", Map.of("room", "1", "member", "2"));
        assertThat(refusalOf(bob).reason()).isEqualTo(Reason.KICKED);
        ctl.post("close", Map.of("room", code.text().toLowerCase(Locale.ROOT)));
        assertThat(refusalOf(ada).message()).contains("operator closed");
    }

    @Test
    void aKickThatAMoveWouldLoseIsNotReportedAsDone() throws Exception {
        serve();
        join(create(ENDLESS), new Options().name("Ada"));
        until(() -> status("players") == 1);
        RoomMigration migration = server.rooms().all().findFirst().orElseThrow().migration();

        assertThat(migration.pause(false).get()).isPresent();

        assertThatThrownBy(() -> ctl.post("kick", Map.of("room", "1", "member", "1")))
                .hasMessageContaining("just moving to another node");
        migration.stay();
    }

    @Test
    void aBadCommandSaysWhatIsWrong() throws Exception {
        serve();
        create(ENDLESS);

        assertThatThrownBy(() -> ctl.get("shutdown")).hasMessageContaining("no such command");
        assertThatThrownBy(() -> post("close")).hasMessageContaining("?room=");
        assertThatThrownBy(() -> post("reload")).hasMessageContaining("without --config");
        assertThatThrownBy(() -> ctl.post("close", Map.of("room", "9"))).hasMessageContaining("no room '9'");
        assertThatThrownBy(() -> ctl.post("kick", Map.of("room", "1", "member", "x")))
                .hasMessageContaining("no member 'x'");
        assertThatThrownBy(() -> ctl.post("log-level", Map.of("level", "loud"))).hasMessageContaining("no log level");
        ctl.post("log-level", Map.of("level", "DEBUG"));
        assertThat(ctl.get("log-level").get("level").asText()).isEqualTo("debug");
    }

    @Test
    void aDrainLetsTheMatchFinishAndThenStops() throws Exception {
        serve("metrics = { bind = '127.0.0.1', port = 0 }");
        RoomCode code = create(ENDLESS.withTickLimit(90));
        var both = duel(code);
        assertThat(monitor("/health").getResponseCode()).isEqualTo(200);

        post("drain");

        assertThat(refusal(CREATE)).isEqualTo(Reason.DRAINING);
        assertThat(refusal(hello(code, ""))).isEqualTo(Reason.DRAINING);
        assertThat(monitor("/health").getResponseCode()).isEqualTo(503);
        assertAgree(both, 90);
        assertThat(refusalOf(both.get(0)).message()).contains("server is stopping");
        server.await();
    }

    @Test
    void aMatchThatIsLeftToItsBotsShowsNoMemberAndHoldsNoDrainUp() throws Exception {
        serve(launch(Optional.of(configure("rooms.empty_seconds = 3600")), List.of(Blocks.TYPE)));
        Rules royale = Blocks.TYPE.rules("royale").withSeats(20).withBots(19).withCountdown(Duration.ZERO);
        Netplay<Blocks> player =
                joinBlocks(create(new Create(Blocks.TYPE.info(), royale, "", "", false)), new Options());
        until(() -> status("matches") == 1);

        player.close();
        until(() -> status("players") == 0);
        assertThat(status("matches")).isOne();

        post("drain");
        untilLogged("closed: drained");
        server.await();
    }

    @Test
    void aShutdownTellsThePlayersAndFreesTheHome() throws Exception {
        serve();
        var both = duel(create(ENDLESS));

        post("shutdown");
        server.await();
        server.close();

        assertThat(refusalOf(both.get(1)).message()).contains("shutting down");
        assertThatThrownBy(() -> ctl.get("status")).hasMessageContaining("No server is running");
        serve();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theSocketIsTheOwnersAloneReplacesAStaleOneAndKeepsASecondServerOut() throws Exception {
        Path socket = AdminSocket.path(home());
        Files.createDirectories(socket.getParent());
        Files.createFile(socket);

        serve();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket)))
                .isEqualTo("rw-------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket.getParent())))
                .isEqualTo("rwx------");
        assertThatThrownBy(this::serve).hasMessageContaining("already running");
        assertThat(ctl.get("status").get("metrics").isNull()).isTrue();
    }

    @Test
    void aPortThatIsTakenLeavesTheHomeFree() throws Exception {
        try (var taken = new ServerSocket(0, 1, LOOPBACK)) {
            assertThatThrownBy(() -> serve("metrics = { bind = '127.0.0.1', port = " + taken.getLocalPort() + " }"))
                    .hasMessageContaining("Cannot open the metrics socket");
        }
        serve();
    }

    @Test
    void metricsCountRoomsAndRefusals() throws Exception {
        serve("metrics = { bind = '127.0.0.1', port = 0 }");
        refusal(ask(otherThan(create(ENDLESS))));

        try (InputStream page = monitor("/metrics").getInputStream()) {
            assertThat(new String(page.readAllBytes(), UTF_8))
                    .contains(
                            "evenstep_rooms 1.0",
                            "evenstep_refusals_total{reason=\"no-such-room\"} 1.0",
                            "evenstep_udp_sent_bytes_total",
                            "jvm_memory_used_bytes");
        }
        assertThat(monitor("/rooms").getResponseCode()).isEqualTo(404);
    }

    private HttpURLConnection monitor(String path) throws IOException {
        return (HttpURLConnection)
                URI.create("http://" + ctl.get("status").get("metrics").asText() + path)
                        .toURL()
                        .openConnection(Proxy.NO_PROXY);
    }
}
