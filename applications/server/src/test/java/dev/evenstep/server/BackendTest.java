package dev.evenstep.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import dev.evenstep.Bytes;
import dev.evenstep.Events;
import dev.evenstep.Fields;
import dev.evenstep.GameType;
import dev.evenstep.GameWithResult;
import dev.evenstep.Lobby;
import dev.evenstep.MatchResult;
import dev.evenstep.MatchResult.Seat;
import dev.evenstep.MatchResult.Verification;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.ResultHook;
import dev.evenstep.RoomCode;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import dev.evenstep.net.Invite;
import dev.evenstep.server.admin.ReservationRequest;
import dev.evenstep.server.config.BadSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A game's backend reserves rooms, and is told how their matches came out. */
class BackendTest extends ServerFixture {
    private static final int GOAL = 20;
    private static final String FINISHES_EARLY = "finishes early";
    private static final GameType<Race> RACE = race("");

    private final Queue<MatchResult> results = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean hookFails = new AtomicBoolean();
    private final ResultHook hook = result -> {
        if (hookFails.get()) {
            throw new IOException("The database is down.");
        }
        results.add(result);
    };

    /** Each seat runs as fast as its setup bytes are long, and the track is as long as the match's are. */
    private static final class Race implements GameWithResult {
        final Setup setup;
        final String lie;
        final int[] distances;

        Race(Setup setup, String lie) {
            this.setup = setup;
            this.lie = lie;
            distances = new int[setup.seats()];
        }

        @Override
        public void step(Tick tick) {
            for (int seat = 0; seat < distances.length; seat++) {
                distances[seat] += setup.players().get(seat).bytes().size();
                if (distances[seat] >= GOAL * setup.ownerBytes().size()) {
                    tick.finish();
                }
            }
            if (lie.equals(FINISHES_EARLY) && distances[0] == GOAL / 4) {
                tick.finish();
            }
        }

        @Override
        public String result() {
            return lie.isEmpty() ? Arrays.toString(distances) : lie;
        }

        @Override
        public void fields(Fields f) {
            f.ints("distances", distances);
        }
    }

    private static GameType<Race> race(String lie) {
        return GameType.builder("race", setup -> new Race(setup, lie))
                .seats(2, 4)
                .modes(Mode.ROLLBACK, Mode.AUTHORITATIVE, Mode.ELECTED)
                .build();
    }

    private void serveBackend(List<GameType<?>> games, String... more) throws IOException {
        Files.writeString(folder.resolve("secret"), TicketsTest.SECRET);
        Path config = configure(
                String.join("\n", more),
                "[tickets]",
                "algorithm = 'HS256'",
                "key_file = 'secret'",
                "audience = 'arena'");
        serve(new Server.Launch(
                home(),
                Optional.of(config),
                Optional.of(LOOPBACK),
                Optional.of(0),
                games,
                List.of(hook),
                Optional.empty(),
                Optional.empty(),
                Optional.empty()));
    }

    /** Ada has one byte of setup and Bob two, so he wins by 40 to 20. */
    private RoomCode reserve(String moreFields) throws IOException {
        return reserve("AQI=", moreFields);
    }

    private RoomCode reserve(String track, String moreFields) throws IOException {
        String request = """
                {"description": "%s", "reference": "cup-7", "setup": "%s", %s
                 "players": [{"subject": "ada", "setup": "AQ=="}, {"subject": "bob", "setup": "AQI="}]}
                """.formatted(ReservationRequest.describe(RACE.info()), track, moreFields);
        return Invite.parse(ctl.reserve(request.getBytes(UTF_8)).get("invite").asText())
                .code();
    }

    private Netplay<Race> join(GameType<Race> type, RoomCode code, String subject, Options options) throws Exception {
        String ticket = TicketsTest.sign(
                TicketsTest.claims(600).subject(subject).claim("name", subject.toUpperCase(Locale.ROOT)));
        return join(type, (game, input) -> {}, code, options.ticket(ticket), port);
    }

    private Netplay<Race> join(RoomCode code, String subject) throws Exception {
        return join(RACE, code, subject, new Options());
    }

    private MatchResult nextResult() throws Exception {
        until(() -> !results.isEmpty());
        return results.remove();
    }

    @Test
    void nobodyCanChangeAReservedRoomAndItPlaysOneMatch() throws Exception {
        serveBackend(List.of(RACE), "[replays]", "folder = 'replays'");
        RoomCode code = reserve("");
        var refusals = new ArrayList<Refusal>();
        Events onRefusal = new Events() {
            @Override
            public void refused(Refusal refusal) {
                refusals.add(refusal);
            }
        };

        assertThat(refusalOf(join(code, "eve")).message()).contains("reserved for other players");
        Netplay<Race> bob =
                join(RACE, code, "bob", new Options().autoStart(false).events(onRefusal));
        assertThat(bob.me().orElseThrow().seats()).containsExactly(1);
        bob.rules(bob.lobby().orElseThrow().rules().withTickLimit(1));
        bob.access(Lobby.Access.LISTED);
        bob.assign(bob.me().orElseThrow().id(), List.of(0));
        bob.ownerSetup(Bytes.of(new byte[9]));
        bob.seatSetup(Bytes.of(new byte[9]));
        until(() -> refusals.size() == 5);
        assertThat(refusals).allMatch(refusal -> refusal.message().contains("reserved"));

        Netplay<Race> ada = join(code, "ada");
        until(() -> {
            bob.ready(true);
            return bob.phase().isInMatch();
        });
        MatchResult result = nextResult();

        assertThat(result)
                .usingRecursiveComparison()
                .ignoringFields("id", "replay")
                .isEqualTo(new MatchResult(
                        "",
                        "cup-7",
                        "race",
                        "standard",
                        "finished",
                        GOAL,
                        Verification.SERVER,
                        "[20, 40]",
                        List.of(new Seat(0, "ada", "ADA", true, ""), new Seat(1, "bob", "BOB", true, "")),
                        ""));
        until(() -> Files.isRegularFile(folder.resolve("replays").resolve(result.replay())));
        until(() -> ada.ending().isPresent() && bob.ending().isPresent());
        ada.rematch();
        until(() -> {
            bob.ready(true);
            return bob.lobby().orElseThrow().canStart();
        });
        bob.start();
        until(() -> refusals.stream().anyMatch(refusal -> refusal.message().contains("one match")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            authoritative | true  | ''      | SERVER     | [20, 40] | ''
            rollback      | true  | I win   | SERVER     | [20, 40] | ''
            rollback      | false | ''      | AGREED     | [20, 40] | ''
            rollback      | false | I win   | NOT_AGREED | ''       | I win
            elected       | false | ''      | NOT_AGREED | ''       | [20, 40]
            """)
    void aResultSaysHowFarItCanBeTrusted(
            String mode,
            boolean serverHasTheGame,
            String adasLie,
            Verification verification,
            String text,
            String adasClaim)
            throws Exception {
        serveBackend(serverHasTheGame ? List.of(RACE) : List.of());
        RoomCode code = reserve("\"mode\": \"" + mode + "\",");
        join(race(adasLie), code, "ada", new Options());
        join(code, "bob");

        MatchResult result = nextResult();

        assertThat(result.verification()).isEqualTo(verification);
        assertThat(result.result()).isEqualTo(text);
        assertThat(result.seats())
                .extracting(Seat::claim)
                .containsExactly(adasClaim, adasClaim.isEmpty() ? "" : "[20, 40]");
    }

    @Test
    void oneWhoStaysAloneIsNotBelievedAndTheOneWhoLeftIsNamed() throws Exception {
        serveBackend(List.of());
        RoomCode code = reserve(Base64.getEncoder().encodeToString(new byte[30_000]), "");
        join(race("I win"), code, "ada", new Options());
        Netplay<Race> bob = join(code, "bob");
        until(() -> bob.tick() > 5);

        bob.close();
        MatchResult result = nextResult();

        assertThat(result.ending()).isEqualTo("left");
        assertThat(result.verification()).isEqualTo(Verification.NOT_AGREED);
        assertThat(result.seats()).extracting(Seat::stayed).containsExactly(true, false);
        assertThat(result.seats().get(0).claim()).isEqualTo("I win");
    }

    @Test
    void playersWhoAllSayThatTheGameHasFinishedDoNotOutvoteTheServer() throws Exception {
        serveBackend(List.of(RACE));
        RoomCode code = reserve("\"mode\": \"rollback\",");
        join(race(FINISHES_EARLY), code, "ada", new Options());
        join(race(FINISHES_EARLY), code, "bob", new Options());

        assertThat(nextResult())
                .extracting(MatchResult::ending, MatchResult::verification, MatchResult::result)
                .containsExactly("finished", Verification.SERVER, "[20, 40]");
    }

    @Test
    void aMatchThatTheServerEndsBeforeItsFirstTickIsAborted() throws Exception {
        serveBackend(List.of(RACE));
        RoomCode code = reserve("\"mode\": \"rollback\",");
        join(code, "ada").loading(true);
        Netplay<Race> bob = join(code, "bob");
        until(() -> bob.phase().isInMatch());

        ctl.post("close", Map.of("room", code.text()));

        assertThat(nextResult())
                .extracting(MatchResult::ending, MatchResult::verification, MatchResult::result)
                .containsExactly(MatchResult.ABORTED, Verification.SERVER, "[0, 0]");
    }

    @Test
    void aRoomThatNotEveryoneCameToSaysWhoDid() throws Exception {
        serveBackend(List.of());
        RoomCode code = reserve("");
        Netplay<Race> bob = join(code, "bob");
        ctl.post("close", Map.of("room", code.text()));
        MatchResult closed = nextResult();
        reserve("\"waitSeconds\": 1,");
        MatchResult expired = nextResult();

        assertThat(refusalOf(bob).reason()).isEqualTo(Reason.HOST_LOST);
        assertThat(List.of(closed.ending(), expired.ending())).containsOnly(MatchResult.NOT_PLAYED);
        assertThat(closed.seats())
                .containsExactly(new Seat(0, "ada", "", false, ""), new Seat(1, "bob", "BOB", true, ""));
        assertThat(expired.seats()).noneMatch(Seat::stayed);
    }

    @Test
    void aResultWaitsOnTheDiskUntilItIsTakenAndADamagedOneHoldsNoneUp() throws Exception {
        hookFails.set(true);
        serveBackend(List.of());
        ctl.post("close", Map.of("room", reserve("").text()));
        untilLogged("The database is down");
        server.close();
        Path outbox = home().path().resolve("results/hook");
        Files.writeString(outbox.resolve("0.json"), "{\"version\": 1, \"id\"");

        hookFails.set(false);
        serveBackend(List.of());
        MatchResult result = nextResult();

        assertThat(log).anyMatch(line -> line.contains("has the result " + result.id()));
        until(() -> status("resultsWaiting") == 1);
        assertThat(outbox.toFile().list()).containsExactly("0.json");
    }

    @Test
    void aWebhookIsSignedAndTriedAgainWithTheSameId() throws Exception {
        record Post(Headers headers, String body) {}
        Queue<Post> posts = new ConcurrentLinkedQueue<>();
        HttpServer backend = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
        backend.createContext("/results", exchange -> {
            posts.add(new Post(
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            exchange.sendResponseHeaders(posts.size() == 1 ? 503 : 204, -1);
            exchange.close();
        });
        backend.start();
        byte[] key = "a key of twenty-four bytes".getBytes(UTF_8);
        Files.writeString(
                folder.resolve("webhook"), "whsec_" + Base64.getEncoder().encodeToString(key) + "\r\n");
        try {
            String url = "http://127.0.0.1:" + backend.getAddress().getPort() + "/results";
            serveBackend(List.of(), "[results]", "webhook = '" + url + "'", "secret_file = 'webhook'");
            ctl.post("close", Map.of("room", reserve("").text()));
            until(() -> posts.size() == 2 && status("resultsWaiting") == 0);
        } finally {
            backend.stop(0);
        }

        String id = nextResult().id();
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        for (Post post : posts) {
            String signed = id + "." + post.headers.getFirst("webhook-timestamp") + "." + post.body;
            assertThat(post.headers.getFirst("webhook-id")).isEqualTo(id);
            assertThat(post.headers.getFirst("webhook-signature"))
                    .isEqualTo("v1," + Base64.getEncoder().encodeToString(mac.doFinal(signed.getBytes(UTF_8))));
            JsonNode json = new ObjectMapper().readTree(post.body);
            assertThat(json.get("version").intValue()).isEqualTo(1);
            assertThat(json.get("verification").textValue()).isEqualTo("server");
            assertThat(json.at("/seats/1/identity").textValue()).isEqualTo("bob");
        }
    }

    @Test
    void aWebhookElsewhereMustBeEncryptedAndHaveALongSecret() throws IOException {
        Files.writeString(folder.resolve("short"), "AQID");

        assertThatThrownBy(() -> serve("[results]", "webhook = 'http://backend.test/'", "secret_file = 'short'"))
                .isInstanceOf(BadSettings.class)
                .hasMessageContaining("results.webhook must be an https URL");
        assertThatThrownBy(() -> serve("[results]", "webhook = 'https://backend.test/'", "secret_file = 'short'"))
                .hasMessageContaining("results.secret_file must name a file with 24 or more bytes");
    }

    @Test
    void aBadRequestIsToldWhatIsWrongAndOpensNothing() throws IOException {
        serveBackend(List.of(RACE));

        Map.of(
                        "{", "is not JSON",
                        "[]", "must be a JSON object",
                        "{'game': 'race'}", "needs players",
                        "{'game': 'chess', 'players': ['a', 'b']}", "runs no game 'chess'",
                        "{'game': 'race', 'players': ['a', 'a']}", "a subject of its own",
                        "{'game': 'race', 'players': ['a', 'b'], 'tick': 5}", "cannot have 'tick'",
                        "{'game': 'race', 'players': ['a', 'b'], 'ticks': '5'}", "'ticks' must be a whole number",
                        "{'game': 'race', 'players': ['a', 'b'], 'mode': 'fast'}", "'mode' must be one of",
                        "{'game': 'race', 'players': ['a', 'b'], 'setup': '!'}", "'setup' must be in Base64",
                        "{'game': ' Race ', 'players': ['a', 'b', 'c', 'd', 'e']}", "from 2 to 4")
                .forEach((request, complaint) -> assertThatThrownBy(
                                () -> ctl.reserve(request.replace('\'', '"').getBytes(UTF_8)))
                        .hasMessageContaining(complaint));

        assertThat(status("rooms")).isZero();
    }
}
