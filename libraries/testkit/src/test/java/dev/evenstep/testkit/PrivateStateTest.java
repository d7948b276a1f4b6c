package dev.evenstep.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Mode;
import dev.evenstep.Tick;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.playback.InputLogPlayback;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a member writes about a game that keeps its state private. */
class PrivateStateTest {
    private static final String ROM = "the cartridge's own bytes";
    private static final int REGISTER = 271828182;

    /** By then the rows outweigh what is kept in memory for a game that shares its state. */
    private static final int LATE_TICK = 3000;

    private enum Fault {
        NONE,
        DIFFERS_ONCE,
        THROWS
    }

    private static final class Emulator implements Game {
        final byte[] rom = ROM.getBytes(ISO_8859_1);
        final Fault fault;
        String title = ROM;
        int register = REGISTER;
        int sum;

        Emulator(Fault fault) {
            this.fault = fault;
        }

        @Override
        public void step(Tick tick) {
            sum += tick.input(0).getByte();
            if (tick.number() == LATE_TICK && fault == Fault.THROWS) {
                throw new IllegalStateException("bad opcode " + register);
            } else if (tick.number() == LATE_TICK && fault == Fault.DIFFERS_ONCE) {
                sum++;
            }
        }

        @Override
        public void fields(Fields f) {
            f.bytes("rom", rom);
            title = f.string("title", title);
            register = f.int32("register", register);
            sum = f.int32("sum", sum);
        }
    }

    private final ByteArrayOutputStream recording = new ByteArrayOutputStream();

    private static GameType<Emulator> emulator(Fault fault) {
        return GameType.builder("emulator", setup -> new Emulator(fault))
                .seats(2, 3)
                .input(InputFormat.held(16))
                .bot((setup, seat) -> (game, input) -> {
                    while (input.remaining() > 0) {
                        input.putByte((int) Dice.mix(input.tick() * 16L + input.remaining()));
                    }
                })
                .privateState()
                .build();
    }

    private Player<Emulator> playWith(Fault fault, int players) {
        var match = Simulation.of(emulator(Fault.NONE))
                .players(players)
                .rules(rules -> rules.withTickLimit(LATE_TICK + 300))
                .player(1, member -> member.forked(emulator(fault)).options().record(() -> recording))
                .start();
        match.runToEnd();
        return match.player(1);
    }

    private static Bytes file(Player<Emulator> player, String ending) {
        return player.files().entrySet().stream()
                .filter(file -> file.getKey().endsWith(ending))
                .findFirst()
                .orElseThrow()
                .getValue();
    }

    private void assertNoStateIn(Player<Emulator> player) {
        List<String> texts = new ArrayList<>(List.of(recording.toString(ISO_8859_1)));
        for (Bytes file : player.files().values()) {
            String text = new String(file.toArray(), ISO_8859_1);
            texts.add(text);
            if (text.contains("[replay]")) {
                String embedded = text.substring(text.indexOf("[replay]") + "[replay]".length());
                texts.add(new String(Base64.getMimeDecoder().decode(embedded), ISO_8859_1));
            }
        }
        for (String secret : List.of(ROM, String.valueOf(REGISTER), "rom[0] = " + (int) ROM.charAt(0))) {
            assertThat(texts.stream().filter(text -> text.contains(secret)).count())
                    .as("files with '%s'", secret)
                    .isZero();
        }
    }

    private static InputLogPlayback<Emulator> played(Fault fault, Bytes file) throws IOException {
        Replay replay = Replay.read(new ByteArrayInputStream(file.toArray()));
        assertThat(replay.start()).as("the replay's first tick").isZero();
        var playback = new InputLogPlayback<>(emulator(fault), replay, Events.NONE);
        playback.playTo(replay.ticks());
        return playback;
    }

    @Test
    void aDesyncReportNamesTheFieldsAndItsReplayLeadsThere() throws IOException {
        Player<Emulator> player = playWith(Fault.DIFFERS_ONCE, 2);

        assertThat(played(Fault.NONE, file(player, ".replay")).firstDifference())
                .hasValue(LATE_TICK + 60);
        assertNoStateIn(player);
        assertThat(new String(file(player, ".txt").toArray(), ISO_8859_1))
                .contains("rom[0..24] = hash ", "sum = hash ", "[replay]");
    }

    @Test
    void aRepairLeavesNoStateEither() {
        Player<Emulator> player = playWith(Fault.DIFFERS_ONCE, 3);

        assertThat(player.files()).isNotEmpty();
        assertNoStateIn(player);
    }

    @Test
    void aFailuresReplayThrowsAgain() throws IOException {
        Player<Emulator> player = playWith(Fault.THROWS, 2);

        assertThat(player.ending().reason()).isEqualTo(Ending.Reason.GAME_ERROR);
        assertNoStateIn(player);
        assertThat(played(Fault.THROWS, file(player, ".replay")).failure().orElseThrow())
                .hasMessageContaining("bad opcode");
    }

    @Test
    void itCannotBePlayedInElectedModeWhichSendsTheStateToOthers() {
        GameType<Toy> type = Toy.builder(InputFormat.held(2), (toy, tick) -> {})
                .modes(Mode.ROLLBACK, Mode.ELECTED)
                .privateState()
                .build();

        assertThatThrownBy(() -> type.info().check(type.rules().withMode(Mode.ELECTED)))
                .hasMessageContaining("keeps its state private");
    }
}
