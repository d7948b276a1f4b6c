package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Pause;
import dev.evenstep.Refusal;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.games.football.Football;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.protocol.RecoveryReport;
import dev.evenstep.protocol.RecoveryReport.MatchProgress;
import dev.evenstep.room.Room;
import dev.evenstep.testkit.network.RoomDriver;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A room's server or hosting player is killed or cut off, and its match goes on. */
class RecoveryTest {
    private static final int TICKS = 900;
    private static final Duration DOWN = Duration.ofSeconds(20);

    private static Plan<Toy> toys(GameType<Toy> type, int players, Late late) {
        return Simulation.of(type)
                .players(players)
                .link(Profile.BROADBAND)
                .rules(r -> r.withLate(late).withTickLimit(TICKS));
    }

    /** How long it is until everyone who is alive has run ticks that nobody had. */
    private static Duration untilPlayResumes(Simulation<?> match) {
        Duration before = match.time();
        match.runUntilTick(match.players().stream().mapToInt(Player::tick).max().orElseThrow() + 1);
        return match.time().minus(before);
    }

    private static void assertSurvivorsFinishInSync(Simulation<?> match) {
        match.runToEnd();
        List<Ending> endings = match.players().stream()
                .filter(player -> !player.isDead())
                .map(Player::ending)
                .distinct()
                .toList();
        assertThat(endings).singleElement().extracting(Ending::reason).isEqualTo(Ending.Reason.TICK_LIMIT);
    }

    @ParameterizedTest
    @CsvSource({
        "2, ROLLBACK, false",
        "4, ROLLBACK, true",
        "2, LOCKSTEP, true",
        "3, LOCKSTEP, false",
        "4, AUTHORITATIVE, true",
        "3, ELECTED, false"
    })
    void aServerThatIsDownForTwentySecondsCarriesItsMatchOn(int players, Mode mode, boolean serverHasGame)
            throws IOException {
        var files = new ArrayDeque<ByteArrayOutputStream>();
        GameType<?> type = mode == Mode.ELECTED ? Football.TYPE : Counter.TYPE;
        var plan = Simulation.of(type)
                .players(players)
                .link(Profile.BROADBAND)
                .rules(r -> r.withMode(mode).withTickLimit(TICKS))
                .restartable()
                .record(() -> {
                    files.push(new ByteArrayOutputStream());
                    return files.element();
                });
        var match = (serverHasGame ? plan.onServerWithGame() : plan).start();
        match.runUntilTick(310);

        match.killRoom(DOWN);
        match.runFor(DOWN);
        assertThat(match.players()).allMatch(player -> player.net().isReconnecting());
        assertThat(untilPlayResumes(match)).isLessThan(Duration.ofMillis(1500));
        Checks.finishesInSync(match);
        assertThat(Checks.played(type, files.element(), Events.NONE).tick()).isEqualTo(TICKS);
    }

    @Test
    void aLobbyKeepsItsOwnerSeatsSetupBytesAndBans() {
        Bytes map = Bytes.of(new byte[40_000]);
        var room = toys(Toy.HELD, 3, Late.WAIT)
                .restartable()
                .player(0, m -> m.options().ownerSetup(map))
                .lobby();
        Player<Toy> pest = room.join(m -> m.options().spectate(Duration.ZERO));
        room.runFor(Duration.ofSeconds(2));
        room.player(0).net().kick(pest.id());
        room.player(2).net().ready(true);
        room.runFor(Duration.ofSeconds(2));
        Lobby before = room.player(0).net().lobby().orElseThrow();

        room.killRoom(Duration.ofSeconds(5));
        room.runFor(Duration.ofSeconds(8));
        pest.restart();
        room.runFor(Duration.ofSeconds(2));

        assertThat(room.player(1).net().lobby().orElseThrow())
                .usingRecursiveComparison()
                .ignoringFields("members.pingMillis")
                .isEqualTo(before);
        assertThat(pest.net().refusal().orElseThrow().reason()).isEqualTo(Refusal.Reason.KICKED);
        room.startMatch();
        assertThat(room.player(2).net().setup().ownerBytes()).isEqualTo(map);
    }

    @Test
    void setupBytesThatAreHalfSentArriveWhole() {
        var bytes = new byte[Limits.SETUP_BYTES];
        new SplittableRandom(2).nextBytes(bytes);
        var room = toys(Toy.HELD, 2, Late.WAIT).restartable().lobby();
        room.player(0).net().ownerSetup(Bytes.of(bytes));
        room.runFor(Duration.ofMillis(60));
        assertThat(room.player(1).net().nextSetup().orElseThrow().ownerBytes()).isEqualTo(Bytes.EMPTY);

        room.killRoom(Duration.ofSeconds(1));

        room.runUntil(() ->
                room.player(1).net().nextSetup().orElseThrow().ownerBytes().equals(Bytes.of(bytes)));
    }

    @Test
    void aPauseOutlastsARestartAndIsToldOnce() {
        var pauses = new AtomicInteger();
        var match = toys(Toy.HELD, 2, Late.WAIT)
                .restartable()
                .player(
                        1,
                        m -> m.options().events(new Events() {
                            @Override
                            public void paused(Pause pause) {
                                pauses.incrementAndGet();
                            }
                        }))
                .start();
        match.runUntilTick(100);
        match.player(0).net().pause();
        match.runFor(Duration.ofSeconds(1));

        match.killRoom(Duration.ofSeconds(3));
        match.runFor(Duration.ofSeconds(6));

        assertThat(match.player(1).net().paused()).isPresent();
        assertThat(pauses).hasValue(1);
        match.player(0).net().resume();
        Checks.finishesInSync(match);
    }

    /** It may have been told only to some. */
    @ParameterizedTest
    @ValueSource(ints = {0, 20, 40, 60, 80, 100, 150})
    void aMatchThatIsJustEndingEndsAlikeForAll(int millisAfterTheLastTick) {
        var match = toys(Toy.ACTIONS, 3, Late.FILL)
                .restartable()
                .player(2, m -> m.link(Profile.FAR))
                .start();
        match.runUntil(() -> match.player(0).tick() == TICKS);
        match.runFor(Duration.ofMillis(millisAfterTheLastTick));

        match.killRoom(Duration.ofSeconds(2));

        Checks.finishesInSync(match);
    }

    @Test
    void aJournalThatHasLostItsLastMinuteIsMadeUpForByTheMembers() {
        var match = toys(Toy.HELD, 2, Late.WAIT)
                .rules(r -> r.withTickLimit(4200))
                .restartable()
                .start();
        match.runUntilTick(200);
        match.room.defects.add(RoomDriver.Defect.DISK_DROPS_ENTRIES);
        match.runUntilTick(3800);

        match.killRoom(DOWN);
        match.room.defects.clear();

        Checks.finishesInSync(match);
    }

    @ParameterizedTest
    @CsvSource({"WAIT, true", "FILL, true", "FILL, false"})
    void aHostThatIsLostLeavesItsMatchToTheBackup(Late late, boolean noticed) {
        var match = toys(Toy.ACTIONS, 3, late).withBackup().start();
        match.runUntilTick(300);
        assertThat(match.player(1).net().backup()).isPresent();

        (noticed ? (Runnable) match.player(0)::crash : (Runnable) match.player(0)::vanish).run();

        assertThat(untilPlayResumes(match)).isLessThan(Duration.ofSeconds(4));
        assertSurvivorsFinishInSync(match);
    }

    @Test
    void aHostThatQuitsHandsItsMatchOverAtOnce() {
        var match = toys(Toy.HELD, 3, Late.FILL).withBackup().start();
        match.runUntilTick(300);

        match.player(0).net().close();

        assertThat(untilPlayResumes(match)).isLessThan(Duration.ofSeconds(1));
        match.runToEnd();
        assertThat(match.player(1).ending())
                .isEqualTo(match.player(2).ending())
                .extracting(Ending::reason)
                .isEqualTo(Ending.Reason.TICK_LIMIT);
    }

    @Test
    void aHostThatWasOnlyCutOffStopsAndThenFollowsItsGuests() {
        var match = toys(Toy.HELD, 3, Late.WAIT).withBackup().start();
        match.runUntilTick(300);

        match.partitionRoom(match.players(), Duration.ofSeconds(8));

        Checks.finishesInSync(match);
        assertThat(match.player(0).isHost()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMinorityThatIsCutOffCannotTakeTheMatchElsewhere(boolean backupIsCutOffToo) {
        var match = toys(Toy.HELD, 4, Late.FILL)
                .rules(r -> r.withTickLimit(2400))
                .withBackup()
                .start();
        match.runUntilTick(300);

        if (backupIsCutOffToo) {
            match.partitionRoom(List.of(match.player(3)), DOWN);
        } else {
            match.player(3).outage(DOWN, Direction.BOTH);
        }

        match.runFor(DOWN);
        assertThat(match.player(1).confirmedTick()).isGreaterThan(1400);
        Checks.finishesInSync(match);
        assertThat(match.room.current().epoch()).isZero();
    }

    /**
     * The authority is far away, so its last checkpoint may be on its way as the room is fenced. The others are cut off for longer than a
     * lease, and not long enough for a failover.
     */
    private static Simulation<Football> fencedElectedMatch(int ticksBeforeTheEnd) {
        var match = Simulation.of(Football.TYPE)
                .players(4)
                .link(Profile.BROADBAND)
                .rules(r -> r.withMode(Mode.ELECTED).withTickLimit(TICKS))
                .player(0, m -> m.link(Profile.FAR))
                .onServer()
                .restartable()
                .withBackup()
                .start();
        Room first = match.room.room;
        match.runUntil(() -> first.tick().orElse(0) >= TICKS - ticksBeforeTheEnd);
        match.partitionRoom(match.players().subList(1, 4), Duration.ofMillis(1800));
        match.runUntil(first::isFenced);
        match.runFor(Duration.ofMillis(300));

        assertThat(first.isFenced()).isTrue();
        assertThat(first.tick()).isPresent();
        return match;
    }

    @ParameterizedTest
    @CsvSource({"73, false", "74, false", "75, false", "76, false", "78, false", "74, true", "75, true", "76, true"})
    void aFencedRoomPostponesTheEndOfAnElectedMatch(int ticksBeforeTheEnd, boolean isKilledMeanwhile) {
        var match = fencedElectedMatch(ticksBeforeTheEnd);

        if (isKilledMeanwhile) {
            match.killRoom(Duration.ofMillis(100));
        }

        assertSurvivorsFinishInSync(match);
    }

    @Test
    void playersWhoAreLostAfterTheGameHasStoppedDoNotChangeHowItEnds() {
        var match = fencedElectedMatch(74);

        match.players().subList(1, 4).forEach(player -> match.room.room.kick(player.id(), "Out."));
        match.runUntil(() -> !match.player(0).isInMatch());

        assertThat(match.player(0).ending().reason()).isEqualTo(Ending.Reason.TICK_LIMIT);
    }

    /** Changes the tail of the log in each report that the player gives. */
    private static void forgeTail(Player<Toy> liar, GameType<Toy> type, int seats, Consumer<InputLog> change) {
        liar.transport.forgeSent = bytes -> {
            try {
                if (!(MessageCodec.decode(bytes) instanceof Chunk chunk
                        && chunk.transferKind() == TransferKind.REPORT)) {
                    return bytes;
                }
                RecoveryReport report = RecoveryReport.CODEC.decode(chunk.bytes());
                MatchProgress real = report.match().orElseThrow();
                int start = InputCodec.start(real.logTail());
                var codec = new InputCodec(new InputLog(type.info(), seats).restart(start));
                codec.unpackCells(real.logTail(), Integer.MAX_VALUE, true);
                change.accept(codec.log());
                var forged = new MatchProgress(
                        real.matchId(),
                        true,
                        real.confirmedTick(),
                        real.presenceEpoch(),
                        real.ownInput(),
                        codec.packTail(start, codec.log().reach()),
                        real.commandResults());
                Bytes whole = RecoveryReport.CODEC.encode(
                        new RecoveryReport(report.lobbyVersion(), Optional.of(forged), Optional.empty()));
                return MessageCodec.encode(ChunkedTransfer.cut(TransferKind.REPORT, chunk.key(), whole)
                        .get(0));
            } catch (MalformedException e) {
                throw new AssertionError(e);
            }
        };
    }

    /** The simulator holds every confirmed cell to what its player's controls gave. */
    @ParameterizedTest
    @CsvSource({
        "WAIT, 2, 0, false",
        "WAIT, 2, 20, false",
        "FILL, 3, 0, false",
        "FILL, 3, 20, false",
        "FILL, 3, 0, true",
        "WAIT, 2, 20, true"
    })
    void aFalseWitnessCannotAlterAnothersInput(Late late, int players, int ticksRewritten, boolean asAway) {
        var match = toys(Toy.ACTIONS, players, late).restartable().start();
        match.runUntilTick(330);
        match.player(0).transport.isDishonest = true;
        forgeTail(match.player(0), Toy.ACTIONS, players, tail -> {
            InputCell invented = tail.newCell();
            invented.put((byte) 0x5a);
            if (asAway) {
                invented.markAway();
            }
            int end = tail.column(1).end();
            IntStream.range(end - ticksRewritten, end + 30)
                    .forEach(tick -> tail.column(1).put(tick, invented));
        });

        match.killRoom(Duration.ofSeconds(1));

        match.runUntil(() -> {
            assertThat(match.player(1).awaySince(1)).isEmpty();
            return match.player(1).confirmedTick() > 500;
        });
        Checks.finishesInSync(match);
    }

    private static void assertBreaks(Violation.Invariant invariant, Simulation<?> match) {
        assertThatThrownBy(match::runToEnd)
                .isInstanceOfSatisfying(
                        Violation.class,
                        violation -> assertThat(violation.invariant())
                                .as(violation.getMessage())
                                .isEqualTo(invariant));
    }

    @Test
    void theSimulatorNoticesConfirmedRowsThatARecoveryLoses() {
        var match = toys(Toy.HELD, 2, Late.WAIT).restartable().start();
        match.runUntilTick(330);
        match.players().forEach(player -> forgeTail(player, Toy.HELD, 2, tail -> tail.truncate(300)));

        match.killRoom(Duration.ofSeconds(1));

        assertBreaks(Violation.Invariant.RECOVERY, match);
    }

    @Test
    void theSimulatorNoticesEffectsThatWereToldBeforeTheyWereStored() {
        GameType<Toy> type = Toy.builder(InputFormat.held(2), (toy, tick) -> tick.emit(7, 0, toy.sum))
                .modes(Mode.AUTHORITATIVE, Mode.ROLLBACK)
                .build();
        var match = toys(type, 2, Late.FILL)
                .rules(r -> r.withMode(Mode.AUTHORITATIVE))
                .restartable()
                .start();
        match.runUntilTick(100);
        match.room.defects.add(RoomDriver.Defect.DISK_DROPS_ENTRIES);
        match.runUntilTick(500);

        match.killRoom(Duration.ofSeconds(1));

        assertBreaks(Violation.Invariant.RECOVERY, match);
    }

    @Test
    void theSimulatorNoticesARoomThatGoesOnBesideItsSuccessor() {
        var match = toys(Toy.HELD, 3, Late.FILL).withBackup().start();
        match.runUntilTick(100);
        match.room.defects.add(RoomDriver.Defect.ENDLESS_LEASE);

        match.partitionRoom(match.players(), DOWN);

        assertBreaks(Violation.Invariant.ONE_ROOM, match);
    }

    @Test
    void theSimulatorNoticesKeysThatAreIssuedAgain() {
        var match = toys(Toy.HELD, 2, Late.WAIT).restartable().start();
        match.room.defects.add(RoomDriver.Defect.REPEATED_KEYS);
        match.killRoom(Duration.ofSeconds(1));
        match.runUntilTick(100);

        match.killRoom(Duration.ofSeconds(1));

        assertBreaks(Violation.Invariant.BOUNDS, match);
    }

    @Test
    @Tag("system")
    @Tag("clockless")
    void aRoyaleOfAHundredLosesAndDoublesNoKnockout() {
        var heard = new ArrayList<List<Effect>>();
        var match = Simulation.of(Blocks.TYPE)
                .link(Profile.BROADBAND)
                .restartable()
                .rules(ignored -> Blocks.TYPE.rules("royale").withSeats(100).withCountdown(Duration.ofSeconds(1)))
                .everyPlayer(machine -> {
                    var knockouts = new ArrayList<Effect>();
                    heard.add(knockouts);
                    machine.options().events(new Events() {
                        @Override
                        public void confirmed(Effect effect) {
                            if (effect.kind() == Blocks.KNOCKOUT) {
                                knockouts.add(effect);
                            }
                        }
                    });
                })
                .start();
        List<Effect> first = heard.get(heard.size() - 1);

        for (int knockouts : List.of(5, 40)) {
            match.runUntil(() -> first.size() >= knockouts);
            match.killRoom(DOWN);
            match.runFor(DOWN);
        }
        match.runToEnd();

        assertThat(match.players()).allMatch(player -> player.ending().reason() == Ending.Reason.FINISHED);
        assertThat(first).extracting(Effect::seat).doesNotHaveDuplicates().hasSizeGreaterThanOrEqualTo(99);
        assertThat(heard).filteredOn(own -> !own.isEmpty()).hasSize(100).containsOnly(first);
    }

    @Test
    void aRoomThatIsStillGatheringReportsIsNotHandedOver() {
        var match = toys(Toy.HELD, 2, Late.WAIT).restartable().start();
        match.runUntilTick(310);
        match.player(1).outage(Duration.ofSeconds(6), Direction.BOTH);
        match.killRoom(Duration.ofSeconds(1));
        match.runFor(Duration.ofSeconds(3));

        assertThat(match.moveRoom(Duration.ofMillis(100))).isFalse();

        Checks.finishesInSync(match);
    }
}
