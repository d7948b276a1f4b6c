package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.football.Football;
import dev.evenstep.journal.JournalEntry;
import dev.evenstep.journal.JournalStore;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.backup.BackupLink;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.store.SeatToken;
import dev.evenstep.net.trust.AesGcmPacketCipher;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Playing;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.replay.Replay;
import dev.evenstep.room.Room;
import dev.evenstep.server.cluster.NodeInfo;
import io.nats.client.KeyValue;
import io.nats.client.Nats;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MovingRoomsTest extends ClusterFixture {
    /** Plays until {@code done}, and returns the longest that any of them saw its game stand still. */
    private Duration longestPause(List<? extends Netplay<?>> who, Callable<Boolean> done) throws Exception {
        int[] ticks = new int[who.size()];
        long[] since = new long[who.size()];
        Arrays.fill(since, System.nanoTime());
        var longest = new AtomicLong();
        until(() -> {
            for (int i = 0; i < who.size(); i++) {
                long now = System.nanoTime();
                longest.accumulateAndGet(now - since[i], Math::max);
                if (who.get(i).tick() > ticks[i] || who.get(i).ending().isPresent()) {
                    ticks[i] = who.get(i).tick();
                    since[i] = now;
                }
            }
            return done.call();
        });
        return Duration.ofNanos(longest.get());
    }

    private List<Path> replays() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".replay")).toList();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCKSTEP", "ROLLBACK", "AUTHORITATIVE"})
    void aDrainMovesARunningMatchUnderTheSameCode(Mode mode) throws Exception {
        threeNodes(List.of(Blocks.TYPE), "replays.folder = 'replays'");
        Site a = sites.get(0);
        Site c = sites.get(2);
        Rules rules = mode == Mode.AUTHORITATIVE
                ? Blocks.TYPE.rules("royale").withSeats(10).withBots(8)
                : Blocks.TYPE.rules().withMode(mode);
        RoomCode code = a.open(Blocks.TYPE, rules.withCountdown(Duration.ZERO).withTickLimit(330));
        var everyone = new ArrayList<Netplay<Blocks>>();
        for (Site site : sites) {
            Options options = site.equals(c) ? new Options().spectate(Duration.ZERO) : new Options();
            everyone.add(enter(
                    site.address().invite(code), Blocks.TYPE, Blocks.TYPE.bot(), options, "player" + everyone.size()));
        }
        play(everyone, 90);

        a.drain();
        Duration pause = longestPause(
                everyone,
                () -> everyone.stream().allMatch(member -> member.ending().isPresent()));

        System.out.println("The longest pause in a moved " + Text.slug(mode) + " match: " + pause.toMillis() + " ms");
        assertThat(pause).isLessThan(Duration.ofSeconds(2));
        assertAgreeOnEnding(everyone, 330);
        assertThat(log)
                .filteredOn(line -> line.contains("moved") || line.contains("match-ended") || line.contains("desync"))
                .hasSize(3)
                .last()
                .asString()
                .contains("match-ended");
        until(a.stopped()::isDone);
        assertThat(c.locate(code)).isIn(sites.get(1).name(), c.name());
        assertThat(Evenstep.ask(c.address().invite(code), network("asker"))).isEqualTo(Blocks.TYPE.info());
        assertThat(replays()).singleElement().satisfies(file -> {
            assertThat(file.startsWith(a.home())).isFalse();
            Replay replay = Replay.read(new ByteArrayInputStream(Files.readAllBytes(file)));
            assertThat(replay.damage()).isEmpty();
            assertThat(List.of(replay.start(), replay.ticks())).containsExactly(0, 330);
        });
    }

    @Test
    void aMovedRoomsInviteLeadsToItsNewNode() throws Exception {
        threeNodes(List.of());
        Site a = sites.get(0);
        Invite first = a.address().invite(a.open(MOVER, RULES));
        Hosted<?> room = Evenstep.enter(first, MOVER, (game, input) -> {}, new Options(), network("owner"));
        players.add(room.netplay());
        until(() -> room.netplay().me().filter(me -> me.ready()).isPresent());
        Optional<String> secret = room.invite().secret();
        assertThat(secret).isPresent();
        assertThat(room.invite()).isEqualTo(new Invite(first.server(), first.code(), secret));

        a.drain();
        until(a.stopped()::isDone);

        assertThat(room.invite().secret()).isEqualTo(secret);
        assertThat(enter(room.invite(), new Options(), "friend")
                        .lobby()
                        .orElseThrow()
                        .members())
                .hasSize(2);
    }

    private static void assertAgreeOnEnding(List<? extends Netplay<?>> everyone, int tick) {
        Ending ending = everyone.get(0).ending().orElseThrow();
        assertThat(ending.reason()).as(ending.message()).isEqualTo(Ending.Reason.TICK_LIMIT);
        assertThat(ending.tick()).isEqualTo(tick);
        assertThat(everyone).allSatisfy(member -> assertThat(member.ending()).contains(ending));
    }

    @Test
    void twoNodesDrainAtOnceAndTheLastLetsItsMatchesFinish() throws Exception {
        threeNodes(List.of());
        Site a = sites.get(0);
        Site b = sites.get(1);
        Site c = sites.get(2);
        var first = duel(a.open(MOVER, RULES.withTickLimit(300)), a, b);
        var second = duel(b.open(MOVER, RULES.withTickLimit(300)), a, b);
        RoomCode waiting = a.open(MOVER, RULES.withTickLimit(60));
        Netplay<Sum> owner = enter(a, waiting);

        a.drain();
        b.drain();
        until(() -> c.count("rooms") == 3);
        var third = List.of(owner, enter(c, waiting));
        assertAgree(third, 60);
        c.drain();

        assertAgree(first, 300);
        assertAgree(second, 300);
        until(() -> sites.stream().allMatch(site -> site.stopped().isDone()));
    }

    @Test
    void aMatchThatNoNodeTakesGoesOnWhereItIs() throws Exception {
        startNats();
        Site a = node(List.of(MOVER));
        Site lacking = node(List.of());
        Site small = node(List.of(MOVER), "limits.members = 1");
        Site filling = node(List.of(MOVER), "limits.rooms = 1");
        untilAcquainted();
        var both = duel(a.open(MOVER, RULES.withTickLimit(120)), lacking, small);
        // Nobody hears that it has filled up, so it is sent the room, and refuses it.
        nats.destroyForcibly().waitFor();
        filling.open(MOVER, RULES);

        a.drain();

        assertAgree(both, 120);
        assertThat(log)
                .filteredOn(line -> line.contains("move ") || line.contains("moved"))
                .singleElement()
                .asString()
                .contains("could not move to " + filling.name(), "as many rooms");
    }

    @Test
    void aRoomMovesWhileNatsIsDownAndItsPlayerComesBackThroughAnyNode() throws Exception {
        startNats();
        Site a = node(List.of(MOVER));
        Site b = node(List.of(MOVER));
        untilAcquainted();
        RoomCode code = a.open(MOVER, RULES.withTickLimit(300));
        Netplay<Sum> ada = enter(a.address().invite(code), new Options(), "ada");
        Netplay<Sum> bob = enter(a.address().invite(code), new Options(), "bob");
        play(List.of(ada, bob), 10);
        nats.destroyForcibly().waitFor();

        a.drain();
        until(a.stopped()::isDone);
        play(List.of(ada, bob), 10);
        startNats();
        Site unheardOf = node(List.of());
        until(() -> unheardOf.locate(code).equals(b.name()));
        // A copy has no lock on it, just as a dead process's token has none.
        players.remove(bob);
        try (Stream<Path> tokens = Files.list(folder.resolve("bob/tokens"))) {
            Path token = tokens.findFirst().orElseThrow();
            Files.copy(
                    token,
                    Files.createDirectories(folder.resolve("again/tokens")).resolve(token.getFileName()));
        }
        var pinless = new Invite("127.0.0.1", unheardOf.address().port(), code, Optional.empty());
        Netplay<Sum> again = enter(pinless, new Options(), "again");
        players.add(bob);

        assertThat(again.me().orElseThrow().seats()).containsExactly(1);
        assertAgree(List.of(ada, again), 300);
        assertThat(Files.readString(folder.resolve("again/known-hosts")))
                .contains(unheardOf.name())
                .doesNotContain(b.name());
    }

    @Test
    void aNodeRunsARoomOnlyFromANodeOfItsClusterAndOnlyOnceThatHasLetGo() throws Exception {
        startNats();
        Site site = node(List.of(), "limits.rooms = 1", "rooms.create_key = 'the key'");
        NodeInfo card;
        var insider = Nats.connect("nats://node:" + PASSWORD + "@127.0.0.1:" + natsPort);
        try {
            KeyValue bucket = insider.keyValue("evenstep");
            card = new ObjectMapper()
                    .readValue(bucket.get(bucket.keys("node.*").get(0)).getValue(), NodeInfo.class);
        } finally {
            insider.close();
        }

        var code = new RoomCode("AAAAA");
        var room = new Room(
                code,
                MOVER.info(),
                RULES,
                new SecureRandom()::nextLong,
                AesGcmPacketCipher::new,
                new RoomEnvironment() {
                    @Override
                    public JournalStore journal() {
                        return new JournalStore() {
                            @Override
                            public void append(JournalEntry entry) {}

                            @Override
                            public Bytes driverData() {
                                return new ByteWriter()
                                        .text("127.0.0.1")
                                        .bool(false)
                                        .bool(false)
                                        .varint(0)
                                        .text("")
                                        .toBytes();
                            }
                        };
                    }
                });
        JournalEntry entry = room.handOver(0);
        // It is more than a stream would queue at once.
        Bytes replay = Bytes.of(new byte[34 << 20]);
        var loop = new IoLoop("test-handover");
        try {
            assertThatThrownBy(() -> link(loop, card, "0".repeat(64))).hasMessageContaining("needs the right key");
            BackupLink garbled = link(loop, card, card.secret());
            assertThatThrownBy(() -> garbled.prepare(code, new JournalEntry(true, Bytes.of((byte) 9)), Bytes.EMPTY)
                            .get())
                    .hasMessageContaining("version 9");
            garbled.close();
            BackupLink abandoned = link(loop, card, card.secret());
            abandoned.prepare(code, entry, replay).get();
            assertThat(site.answer(ask(code))).isInstanceOf(Refused.class);
            assertThat(site.answer(new Create(MOVER.info(), RULES, "the key", "", false)))
                    .isInstanceOf(Refused.class);
            abandoned.close();
            until(() -> site.get("status").get("connections").asInt() == 0);
            BackupLink link = link(loop, card, card.secret());
            link.prepare(code, entry, Bytes.EMPTY).get();
            link.run(code).get();
        } finally {
            loop.stop();
        }

        assertThat(site.answer(ask(code))).isEqualTo(new Playing(MOVER.info()));
    }

    @Test
    void anElectedMatchFinishesFirstAndTheDoorsRoomsStay() throws Exception {
        threeNodes(List.of(), "htttp.port = 0");
        Site a = sites.get(0);
        Site b = sites.get(1);
        RoomCode elected = a.open(
                Football.TYPE,
                Football.TYPE.rules().withSeats(2).withCountdown(Duration.ZERO).withTickLimit(120));
        var both = new ArrayList<Netplay<Football>>();
        for (String home : List.of("ada", "bob")) {
            both.add(enter(b.address().invite(elected), Football.TYPE, Football.TYPE.bot(), new Options(), home));
        }
        try (var script = new Script(serverOf(a));
                var astray = new Script(serverOf(b))) {
            script.join("new").is(201);
            assertThat(astray.join(script.room).is(404).json().toString())
                    .contains(serverOf(a).htttpAddress().orElseThrow());
            play(both, 10);

            a.drain();

            until(a.stopped()::isDone);
        }
        assertAgreeOnEnding(both, 120);
        assertThat(log)
                .filteredOn(line -> line.contains("moved to") || line.contains("match-ended"))
                .hasSize(2)
                .first()
                .asString()
                .contains("match-ended");
        assertThat(b.get("rooms"))
                .singleElement()
                .satisfies(room -> assertThat(room.get("code").asText()).isEqualTo(elected.text()));
    }

    @Test
    void aMemberThatMissesAMoveAsksTheNodeThatItsUserGave() throws Exception {
        startNats();
        Site given = node(List.of());
        Site first = node(List.of(MOVER));
        Site second = node(List.of(MOVER));
        untilAcquainted();
        RoomCode code = first.open(MOVER, RULES.withTickLimit(120));
        var both = duel(code, given, given);
        players.remove(both.get(1));

        // Its game is frozen, and reads the first redirection only when that leads nowhere.
        first.drain();
        until(() -> given.locate(code).equals(second.name()));
        node(List.of(MOVER));
        until(() -> second.count("nodes") >= 3 && first.stopped().isDone());
        second.drain();
        until(second.stopped()::isDone);
        players.add(both.get(1));

        assertAgree(both, 120);
    }

    private static BackupLink link(IoLoop loop, NodeInfo node, String key) throws Exception {
        return BackupLink.open(loop, ServerAddress.parse(node.server()), Network.defaults(), key, SeatToken.random());
    }
}
