package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Controls;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.GameType;
import dev.evenstep.InputWriter;
import dev.evenstep.Mode;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.games.blocks.Action;
import dev.evenstep.games.blocks.Aim;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Board;
import dev.evenstep.games.blocks.Garbage;
import dev.evenstep.games.blocks.Hit;
import dev.evenstep.games.blocks.Tile;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.playback.InputLogPlayback;
import dev.evenstep.state.PartCodec;
import dev.evenstep.state.StateCodec;
import dev.evenstep.testkit.network.SimTransport;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The royale on a server: the scenarios laggards, photo-finish and peeking, and what a member of a full one receives. */
class RoyaleTest {
    private final ByteArrayOutputStream file = new ByteArrayOutputStream();

    private Plan<Blocks> royale(GameType<Blocks> type, int players) {
        return Simulation.of(type)
                .onServer()
                .record(() -> file)
                .rules(ignored -> type.rules("royale").withSeats(players).withCountdown(Duration.ofSeconds(1)));
    }

    @Test
    @Tag("system")
    @Tag("clockless")
    void laggardsHoldNobodyUpAndEachAttackLandsOnce() throws IOException {
        int victim = 0;
        var heard = new RecordedEvents();
        Plan<Blocks> plan = royale(Blocks.TYPE, 100)
                .rules(r -> r.withTickLimit(3000))
                .player(victim, m -> m.options().events(heard));
        for (int seat = 0; seat < 100; seat++) {
            Profile link = Profile.rtt(20 + 280 * (seat * 37 % 100) / 99.0).withLoss(0.02);
            boolean attacks = seat >= 1 && seat <= 30;
            plan.player(seat, m -> m.link(link).controls(attacks ? attacking(victim) : Blocks.TYPE.bot()));
        }
        var match = plan.start();
        match.runUntilTick(600);
        assertThat(match.player(victim).game().royale().sights(victim).attackers())
                .isGreaterThanOrEqualTo(30);
        List<Player<Blocks>> healthy = match.players().subList(0, 90);
        match.players().subList(90, 100).forEach(player -> player.freeze(Duration.ofSeconds(5)));
        for (int second = 0; second < 30; second++) {
            int[] before = healthy.stream().mapToInt(Player::tick).toArray();
            match.runFor(Duration.ofSeconds(1));
            assertThat(IntStream.range(0, 90).map(seat -> healthy.get(seat).tick() - before[seat]))
                    .allMatch(ticks -> ticks >= 58 && ticks <= 62);
        }
        assertThat(match.players()).allMatch(Player::isPlaying);
        Checks.finishesInSync(match);
        assertThat(healthy).allMatch(player -> player.stats().stalledTicks() == 0);

        var confirmedHistory = new RecordedEvents();
        Blocks game = Checks.played(Blocks.TYPE, file, confirmedHistory).game();
        List<Effect> hits = confirmedHistory.confirmed.stream()
                .filter(effect -> effect.kind() == Blocks.HIT)
                .toList();
        for (int seat = 0; seat < 100; seat++) {
            int own = seat;
            Garbage garbage = game.board(seat).garbage();
            assertThat(rows(hits, hit -> Hit.unpack(hit.value()).from() == own)).isEqualTo(garbage.sent());
            assertThat(rows(hits, hit -> hit.seat() == own))
                    .isEqualTo(garbage.landed() + garbage.cancelled() + garbage.pending() + garbage.inFlight());
        }
        assertThat(heard.confirmed)
                .filteredOn(effect -> effect.kind() == Blocks.HIT)
                .hasSizeGreaterThan(5)
                .isEqualTo(hits.stream().filter(hit -> hit.seat() == victim).toList());
    }

    private static Controls<Blocks> attacking(int victim) {
        Controls<Blocks> bot = Blocks.TYPE.bot();
        return (game, input) -> {
            bot.read(game, input);
            if (game.royale().sights(input.seat()).target() != victim
                    && game.royale().contender(victim).isPlaying()
                    && input.remaining() > 0) {
                Aim.pick(victim, input);
            }
        };
    }

    private static int rows(List<Effect> hits, Predicate<Effect> which) {
        return hits.stream()
                .filter(which)
                .mapToInt(hit -> Hit.unpack(hit.value()).rows())
                .sum();
    }

    @ParameterizedTest
    @ValueSource(ints = {-2, -1, 0, 1, 2})
    void aPhotoFinishHasOneRankingEverywhereAndInTheReplay(int farLater) throws IOException {
        var match = royale(Blocks.TYPE, 3)
                .player(0, m -> m.link(Profile.rtt(30)).controls(toppingOutOn(300)))
                .player(1, m -> m.link(Profile.rtt(400)).controls(toppingOutOn(300 + farLater)))
                .player(2, m -> m.controls(toppingOutOn(100)))
                .start();
        Player<Blocks> spectator = match.join(m -> m.options().spectate(Duration.ZERO));
        match.runUntil(spectator::isPlaying);
        match.runToEnd();

        // On the same tick, all else being equal, the lower seat wins.
        List<Integer> ranking = farLater > 0 ? List.of(1, 0, 2) : List.of(0, 1, 2);
        assertThat(match.players()).allSatisfy(member -> {
            assertThat(member.ending().reason()).isEqualTo(Ending.Reason.FINISHED);
            assertThat(member.ending().tick()).isEqualTo(301 + Math.min(0, farLater));
            assertThat(member.game().royale().ranking()).isEqualTo(ranking);
            assertThat(member.game().winner()).isEqualTo(ranking.get(0));
        });
        assertThat(Checks.played(Blocks.TYPE, file, Events.NONE).game().royale().ranking())
                .isEqualTo(ranking);
    }

    /** Piles pieces up nearly to the top, and then drops enough at once. */
    private static Controls<Blocks> toppingOutOn(int tick) {
        return (game, input) -> {
            Board board = game.board(input.seat());
            boolean low = IntStream.range(0, Board.COLUMNS).allMatch(x -> board.tile(x, 14) == Tile.EMPTY);
            int drops = input.tick() == tick ? input.remaining() : low && input.tick() % 30 == 0 ? 1 : 0;
            IntStream.range(0, drops).forEach(drop -> Action.HARD_DROP.write(input));
        };
    }

    @Test
    void peekingFindsNothingBeforeTheReveal() {
        // A board begins with two sets of seven pieces. Its ninth drop brings the first of a third into the previews.
        int reveal = 9 * 20;
        NavigableMap<Integer, String> plain = plaintextByTick(0);
        NavigableMap<Integer, String> altered = plaintextByTick(2);

        assertThat(altered.headMap(reveal, true)).hasSizeGreaterThan(reveal / 3).isEqualTo(plain.headMap(reveal, true));
        assertThat(altered.subMap(reveal, reveal + 4)).isNotEqualTo(plain.subMap(reveal, reveal + 4));
    }

    /** All that the room sends the first player, on either channel, when each board's later pieces are {@code shifted}. */
    private NavigableMap<Integer, String> plaintextByTick(int shifted) {
        GameType<Blocks> type = like(setup -> shift(Blocks.TYPE.create(setup), setup.seed() == 0 ? 0 : shifted))
                .build();
        var match = royale(type, 4)
                .link(Profile.rtt(60))
                .rules(r -> r.withTickLimit(200))
                .everyPlayer(m -> m.controls((game, input) -> {
                    if (input.tick() > 0 && input.tick() % 20 == 0) {
                        Action.HARD_DROP.write(input);
                    }
                }))
                .lobby();
        var sent = new TreeMap<Integer, String>();
        Consumer<byte[]> note = bytes ->
                sent.merge(match.room.room.tick().orElse(-1), HexFormat.of().formatHex(bytes), String::concat);
        SimTransport transport = match.player(0).transport;
        var forger = new Forger(match.player(0), Direction.DOWN);
        transport.down.tap(datagram -> {
            note.accept(forger.open(datagram));
            return datagram;
        });
        transport.onMessage = note;
        match.startMatch();
        match.runUntilTick(190);
        return sent;
    }

    private static Blocks shift(Blocks game, int by) {
        new StateCodec() {
            @Override
            public long int64(String name, long value) {
                return super.int64(name, value) + (name.equals("seed") ? by : 0);
            }
        }.save(game);
        return game;
    }

    @ParameterizedTest
    @Tag("system")
    @Tag("clockless")
    @CsvSource({"broadband, false, 1", "lan, true, 1", "wifi, true, 0.99"})
    void aMemberOfAFullRoyaleGetsEveryBoardTwiceASecondWithinItsBudget(String link, boolean sprint, double share)
            throws IOException {
        var arrivals = new Arrivals();
        GameType<Blocks> type = sprint
                ? like(Blocks.TYPE::create)
                        .bot((setup, seat) -> seat < 5 ? Blocks.TYPE.bot() : sprinter(setup))
                        .build()
                : Blocks.TYPE;
        // What one member is sent does not depend on who plays the other seats.
        var match = royale(type, 100)
                .rules(r -> r.withBots(95).withTickLimit(sprint ? 1200 : Rules.NO_LIMIT))
                .link(Profile.named(link))
                .player(0, m -> m.history = arrivals)
                .start();
        SimTransport transport = match.player(0).transport;
        var controlBytes = new AtomicLong();
        transport.onMessage = message -> controlBytes.addAndGet(message.length + 100);
        LongSupplier received = () -> transport.down.sent().sentWireBytes() + controlBytes.get();
        match.runUntilTick(1);
        var seconds = new LongSummaryStatistics();
        while (match.player(0).isInMatch()) {
            long before = received.getAsLong();
            match.runFor(Duration.ofSeconds(1));
            seconds.accept(received.getAsLong() - before);
        }

        int[] waits = waitsForRivals(type, arrivals);
        double prompt =
                (double) Arrays.stream(waits).filter(ticks -> ticks <= 30).count() / waits.length;
        System.out.printf(
                "%s%s: %d s, mean %.0f and most %d B/s; of %d changes %.5f were sent in half a second, the slowest in %d ticks%n",
                link,
                sprint ? ", sprinting" : "",
                seconds.getCount(),
                seconds.getAverage(),
                seconds.getMax(),
                waits.length,
                prompt,
                Arrays.stream(waits).max().orElseThrow());
        assertThat(match.player(0).ending().reason())
                .isEqualTo(sprint ? Ending.Reason.TICK_LIMIT : Ending.Reason.FINISHED);
        assertThat(seconds.getMax()).isLessThanOrEqualTo(10_000);
        assertThat(prompt).isGreaterThanOrEqualTo(share);
    }

    /** For each change of each rival's board, the ticks until a view that arrived had it, or something newer. */
    private int[] waitsForRivals(GameType<Blocks> type, Arrivals arrivals) throws IOException {
        var playback =
                new InputLogPlayback<>(type, Replay.read(new ByteArrayInputStream(file.toByteArray())), Events.NONE);
        int parts = playback.game().parts();
        var versions = new byte[parts][];
        var codec = new PartCodec();
        IntStream.Builder waits = IntStream.builder();
        for (; !playback.isOver(); playback.playTo(playback.tick() + 1)) {
            for (int part = parts - 99; part < parts; part++) {
                byte[] version = codec.save(playback.game(), part, versions[part]);
                if (version != versions[part]) {
                    int index = Collections.binarySearch(arrivals.of(part), playback.tick());

                    int next = index >= 0 ? index : -index - 1;
                    waits.add(arrivals.of(part).get(next) - playback.tick());
                }
                versions[part] = version;
            }
        }
        return waits.build().toArray();
    }

    private static GameType.Builder<Blocks> like(Function<Setup, Blocks> factory) {
        return GameType.builder("blocks", factory)
                .input(Blocks.TYPE.info().input())
                .modes(Mode.AUTHORITATIVE, Mode.ROLLBACK)
                .variant("royale", 2, 100);
    }

    /** The bot as it plays a race, at three pieces a second: a field of experts, whose boards never stop changing. */
    private static Controls<Blocks> sprinter(Setup setup) {
        Controls<Blocks> bot = Blocks.TYPE.bot();
        Setup race = Setup.of(Blocks.TYPE.rules("race"), setup.seed());
        return (game, input) -> bot.read(game, (InputWriter) Proxy.newProxyInstance(
                InputWriter.class.getClassLoader(),
                new Class<?>[] {InputWriter.class},
                (proxy, method, arguments) ->
                        method.getName().equals("setup") ? race : method.invoke(input, arguments)));
    }
}
