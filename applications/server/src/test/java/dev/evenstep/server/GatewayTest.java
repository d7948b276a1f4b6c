package dev.evenstep.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.evenstep.Lobby;
import dev.evenstep.Options;
import dev.evenstep.RoomCode;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.server.config.Config;
import dev.evenstep.server.config.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GatewayTest extends ServerFixture {
    private final List<Script> scripts = new ArrayList<>();

    private Script script() throws IOException {
        var script = new Script(server);
        scripts.add(script);
        return script;
    }

    @AfterEach
    void hangUp() throws IOException {
        for (Script script : scripts) {
            script.close();
        }
    }

    @Test
    void itIsShutUnlessConfigured() throws Exception {
        serve();

        assertThat(server.htttpAddress()).isEmpty();
        configure("htttp.port = 7421");
        assertThat(Config.read(folder.resolve("server.toml")).differences(Config.standard()))
                .containsExactly(Setting.HTTTP_PORT);
    }

    @Test
    void twoScriptsDuelAndEachMovesOnlyItsOwnPiece() throws Exception {
        serve("htttp.port = 0");
        Script ada = script();
        Script bob = script();
        ada.join("new?name=Ad%C3%A0&countdown=0").is(201);
        ada.onRoom("START").is(409, "not-ready");
        ada.act("MOVE", "LEFT").is(409, "not-playing");
        bob.ask("START /room/" + ada.room, "Player-Id: " + ada.player).is(401);
        bob.join(ada.room.toLowerCase(Locale.ROOT)).is(200);
        bob.join(ada.room).is(409, "already-joined");
        script().join(ada.room).is(409, "room-full");
        assertThat(bob.until("/phase", "lobby").at("/members/0/name").asText()).isEqualTo("Adà");
        bob.onRoom("START").is(403, "not-allowed");
        ada.onRoom("START").is(200);
        ada.onRoom("START").is(409, "already-playing");

        JsonNode before = ada.until("/phase", "playing").get("board");
        ada.act("MOVE", "left").is(200);
        long last = ada.act("DROP", "HARD").is(200).json().get("action").asLong();
        JsonNode after = ada.until("/applied", last);

        int columns = before.at("/piece/cells")
                .valueStream()
                .mapToInt(cell -> 1 << (cell.get(0).asInt() - 1))
                .reduce(0, (a, b) -> a | b);
        assertThat(after.at("/board/rows")
                        .valueStream()
                        .mapToInt(JsonNode::asInt)
                        .reduce(0, (a, b) -> a | b))
                .isEqualTo(columns);
        assertThat(after.at("/board/piece/kind")).isEqualTo(before.at("/next/0"));
        assertThat(after.at("/board/next")).hasSize(5);
        // Both get the same pieces, so a rival's must not be named.
        assertThat(after.at("/rivals/0").fieldNames())
                .toIterable()
                .containsExactly("seat", "name", "lines", "incoming", "rows");
        assertThat(after.toString()).doesNotContain("seed");

        String adaPath = "/room/" + ada.room + "/player/" + ada.player;
        bob.ask("HOLD " + adaPath).is(401);
        bob.ask("HOLD " + adaPath, "Player-Id: " + ada.player).is(401);
        bob.ask("HOLD " + adaPath, "Player-Id: " + bob.player).is(403);
        bob.ask("LEAVE /room/" + otherThan(new RoomCode(ada.room)), "Player-Id: " + bob.player)
                .is(404);
        bob.act("MOVE", "UP").is(400);
        bob.act("TARGET", "RANDOM").is(409, "no-targets");
        bob.onRoom("LEAVE").is(200);
        bob.onRoom("LEAVE").is(401);
        assertThat(ada.until("/phase", "lobby").at("/ending/reason").asText()).isEqualTo("left");
    }

    @Test
    void aScriptTargetsHoldsAndLosesARoyale() throws Exception {
        serve("htttp.port = 0");
        Script ada = script();
        ada.join("new?bots=1&countdown=0").is(201);
        ada.onRoom("START").is(200);
        JsonNode first = ada.until("/phase", "playing");

        ada.act("TARGET", "2").is(400);
        ada.act("TARGET", "badges").is(200);
        ada.until("/royale/aim", "badges");
        ada.act("TARGET", "1").is(200);
        ada.act("HOLD", "").is(200);
        JsonNode held = ada.until("/applied", 3);
        assertThat(held.at("/board/hold")).isEqualTo(first.at("/board/piece/kind"));
        assertThat(held.at("/royale/aim").asText()).isEqualTo("hand");

        while (ada.act("DROP", "HARD").json().has("action")) {
            ada.next();
        }
        assertThat(ada.until("/phase", "lobby").get("ending").toString())
                .contains("\"finished\"", "\"winner\":1", "\"place\":2");
    }

    @Test
    void aScriptIsAnOrdinaryMemberToTheOperatorAndToTheOwner() throws Exception {
        serve("htttp.port = 0");
        RoomCode code = create(new Create(Blocks.TYPE.info(), Blocks.TYPE.rules(), "", "", false));
        var owner = joinBlocks(code, new Options().autoStart(false));
        Script ada = script();
        ada.join(code + "?name=Ada", "State-Rate: 0").is(200);

        untilLogged("joined from 127.0.0.1: Ada");
        until(() -> status("players") == 2);
        assertThat(ctl.get("players").get(1).toString()).contains("Ada", "127.0.0.1");
        owner.access(Lobby.Access.LOCKED);
        untilLogged("is now locked");
        ctl.post("kick", Map.of("room", code.text(), "member", ada.player));

        // It asked for no states, so the first that it gets is the last.
        assertThat(ada.next().json().toString()).contains("\"phase\":\"closed\"", "\"reason\":\"kicked\"");
        ada.join(code.text()).is(403, "room-locked");
        ada.join(create(ENDLESS).text()).is(409, "game-mismatch");
        post("drain");
        ada.join("new").is(409, "draining");
    }

    @Test
    void theServersKeyAndLimitsApply() throws Exception {
        serve(
                "htttp.port = 0",
                "rooms.create_key = 'sesame'",
                "limits = { members = 1, wrong_codes_per_minute_per_address = 1, connections = 2 }");
        Script ada = script();
        Script bob = script();

        ada.join("new").is(401, "unauthorised");
        ada.join("new?rule=chess").is(400);
        ada.join("new?seed=1").is(400);
        ada.join("new?players=3&bots=3").is(400);
        ada.join("new", "Create-Key: sesame").is(201);
        bob.join(ada.room).is(429, "server-full");
        script().reply().is(429, "rate-limited");
        bob.join(otherThan(new RoomCode(ada.room)).text()).is(404, "no-such-room");
        bob.join(ada.room).is(429, "rate-limited");

        ada.close();
        until(() -> status("players") == 0);
    }

    @Test
    void aServerWithTicketsWantsOne() throws Exception {
        byte[] secret = "s".repeat(32).getBytes(UTF_8);
        Files.write(folder.resolve("key"), secret);
        serve("htttp.port = 0", "tickets = { algorithm = 'HS256', key_file = 'key' }");
        var ticket = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256),
                new JWTClaimsSet.Builder()
                        .subject("ada")
                        .claim("name", "Ada")
                        .claim("exp", Instant.now().getEpochSecond() + 600)
                        .build());
        ticket.sign(new MACSigner(secret));
        Script ada = script();

        ada.join("new").is(401, "unauthorised");
        ada.join("new?name=Eve", "Authorization: Bearer " + ticket.serialize()).is(201);
        assertThat(ada.onRoom("STATE").is(200).json().at("/members/0/name").asText())
                .isEqualTo("Ada");
    }

    @Test
    void tooMuchEndsTheConnection() throws Exception {
        serve("htttp.port = 0", "limits.messages_per_second = 1");
        Script large = script();
        Script fast = script();

        large.ask("JOIN /room/new", "Content-Length: 65537").is(413);
        Script.Heard reply = fast.send("HOLD / HTTTP/1.0\n\n".repeat(50));
        while (!reply.headers().containsKey("Connection")) {
            reply.is(404);
            reply = fast.reply();
        }
        reply.is(429);
        RawWebSocket.awaitEnd(large.socket);
        RawWebSocket.awaitEnd(fast.socket);
    }
}
