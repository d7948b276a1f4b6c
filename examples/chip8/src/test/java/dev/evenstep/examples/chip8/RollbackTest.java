package dev.evenstep.examples.chip8;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import dev.evenstep.testkit.Determinism;
import dev.evenstep.testkit.Plan;
import dev.evenstep.testkit.Profile;
import dev.evenstep.testkit.Simulation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RollbackTest {
    private static final long SEED = 5;
    private static final Bytes FLAGS = Bytes.of(new byte[] {3, 4, 0, 0, 0, 0, 0, 0});

    /** Has frames with many polls, one and none, and saves a sum that any wrong poll would change. */
    private static final String POLLS = """
                    LD V3, R
            again:  LD V5, 16
            many:   ADD V5, 255
                    SKNP V5
                    CALL mix
                    SE V5, 0
                    JP many
                    DRW V0, V1, 5
                    SKNP V2
                    CALL mix
                    DRW V1, V2, 5
                    DRW V2, V0, 5
                    LD I, 0x400
                    ADD I, V0
                    LD [I], V3
                    LD R, V3
                    JP again
            mix:    ADD V0, V5
                    ADD V1, V0
                    ADD V2, V1
                    ADD V3, 1
                    RET
            """;

    private static final GameType<Chip8> POLLER = Chip8.type(Assembler.assemble(POLLS), Quirks.VIP, 4);

    @TempDir
    Path folder;

    /** One player's save file, which it checks against the truth whenever anything happens. */
    private final class Audit implements Events {
        final List<Effect> wrongSaves = new ArrayList<>();
        final List<Effect> standingWrongSaves = new ArrayList<>();
        final List<Effect> confirmed = new ArrayList<>();
        private final List<Effect> truth;
        private final SaveFile file;

        Audit(String name, Offline offline) {
            truth = offline.effects;
            file = new SaveFile(folder.resolve(name), Runnable::run, Assertions::fail);
        }

        @Override
        public void cue(Effect effect) {
            file.cue(effect);
            if (effect.kind() == Chip8.SAVE && !truth.contains(effect)) {
                wrongSaves.add(effect);
                standingWrongSaves.add(effect);
            }
            check();
        }

        @Override
        public void retracted(Effect effect) {
            file.retracted(effect);
            standingWrongSaves.remove(effect);
            check();
        }

        @Override
        public void confirmed(Effect effect) {
            file.confirmed(effect);
            confirmed.add(effect);
            check();
        }

        @Override
        public void ended(Ending ending) {
            file.ended(ending);
            check();
        }

        /** The file must have the last save that the run with no network had made by the same point. */
        void check() {
            Bytes expected = truth.subList(0, confirmed.size()).stream()
                    .filter(effect -> effect.kind() == Chip8.SAVE)
                    .map(save -> Bytes.of(
                            ByteBuffer.allocate(8).putLong(save.value()).array()))
                    .reduce(Bytes.EMPTY, (earlier, later) -> later);
            assertThat(Assertions.assertDoesNotThrow(file::read).toArray()).isEqualTo(expected.toArray());
        }

        boolean hasSavedAndIsWrongNow() {
            return confirmed.size() > 3 && !standingWrongSaves.isEmpty();
        }
    }

    private static Offline offline(GameType<Chip8> type, int ticks) {
        return new Offline(
                type,
                new Setup(
                        type.rules(), SEED, FLAGS, Setup.of(type.rules(), SEED).players()),
                ticks);
    }

    /** With no input delay on a long link, every change of the other player's keys is predicted wrongly. */
    private static <G extends Game> Plan<G> plan(GameType<G> type, int ticks, Events host, Events guest) {
        return Simulation.of(type)
                .link(Profile.of(130, 30, 0.1))
                .delay(0)
                .seed(SEED)
                .rules(rules -> rules.withTickLimit(ticks))
                .everyPlayer(machine ->
                        machine.controls((game, input) -> input.putShort(Offline.keys(input.seat(), input.tick()))))
                .player(0, machine -> machine.options().ownerSetup(FLAGS).events(host))
                .player(1, machine -> machine.options().events(guest));
    }

    @ParameterizedTest
    @CsvSource({"polls, 1200", "trails, 6000"})
    void wrongPredictionsLeaveNoTraceInMemoryOrOnDisk(String rom, int ticks) throws IOException {
        GameType<Chip8> type = rom.equals("polls") ? POLLER : Chip8.type(Rom.load(rom), Quirks.VIP, 4);
        Offline offline = offline(type, ticks);
        List<Audit> audits = List.of(new Audit("host", offline), new Audit("guest", offline));
        var match = plan(type, ticks, audits.get(0), audits.get(1)).start();

        match.runToEnd();

        for (int player = 0; player < 2; player++) {
            assertThat(match.player(player).stats().restores()).isGreaterThan(50);
            assertThat(match.player(player).game().cpu.memory).isEqualTo(offline.game.cpu.memory);
            assertThat(match.player(player).game()).usingRecursiveComparison().isEqualTo(offline.game);
            assertThat(audits.get(player).confirmed).isEqualTo(offline.effects);
        }
        assertThat(audits).flatMap(audit -> audit.wrongSaves).isNotEmpty();
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("host", "guest");
    }

    @Test
    void aFailureDuringARollbackSavesNoPrediction() {
        var audit = new Audit("host", offline(POLLER, 1200));
        class Fragile implements Game {
            final Chip8 machine;
            final boolean breaks;
            // Left out of the fields, so that a rollback shows.
            int newest = -1;

            Fragile(Setup setup, boolean breaks) {
                this.breaks = breaks;
                machine = POLLER.create(setup);
            }

            @Override
            public void step(Tick tick) {
                machine.step(tick);
                if (breaks && tick.number() < newest && audit.hasSavedAndIsWrongNow()) {
                    throw new IllegalStateException("A fault in the middle of a rollback.");
                }
                newest = Math.max(newest, tick.number());
            }

            @Override
            public void fields(Fields f) {
                machine.fields(f);
            }
        }
        Function<Boolean, GameType<Fragile>> type =
                breaks -> GameType.builder("fragile", setup -> new Fragile(setup, breaks))
                        .tickRate(240)
                        .input(InputFormat.held(2))
                        .privateState()
                        .build();
        var match = plan(type.apply(false), 1200, audit, Events.NONE)
                .player(0, machine -> machine.forked(type.apply(true)))
                .start();

        match.runToEnd();

        assertThat(match.player(0).ending().reason()).isEqualTo(Ending.Reason.GAME_ERROR);
        audit.check();
    }

    @Test
    void losingTheOtherPlayerSavesNoPrediction() {
        var audit = new Audit("guest", offline(POLLER, 1200));
        var match = plan(POLLER, 1200, Events.NONE, audit).start();
        match.runUntil(audit::hasSavedAndIsWrongNow);

        match.player(0).crash();
        match.runToEnd();

        assertThat(match.player(1).ending().reason()).isEqualTo(Ending.Reason.HOST_LOST);
        audit.check();
    }

    @Test
    void theMachineIsDeterministic() {
        Determinism.of(POLLER).ownerBytes(FLAGS).ticks(400).check();
    }

    @Test
    void anotherRomOrSettingIsAnotherGame() throws IOException {
        Rom trails = Rom.load(Rom.BUNDLED);

        assertThat(List.of(
                        POLLER,
                        Chip8.type(trails, Quirks.VIP, 4),
                        Chip8.type(trails, Quirks.SCHIP, 4),
                        Chip8.type(trails, Quirks.VIP, 5)))
                .map(GameType::info)
                .doesNotHaveDuplicates()
                .noneMatch(GameInfo::sharesState);
    }
}
