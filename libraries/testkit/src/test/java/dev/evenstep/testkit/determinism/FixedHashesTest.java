package dev.evenstep.testkit.determinism;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.Variant;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.games.counter.Counter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Holds the bundled games to known hashes, so that no change and no JDK alters their replays unnoticed. */
class FixedHashesTest {
    private static final int TICKS = 2000;

    /** After a deliberate change to a game or its bot, paste in the lines that the failure shows. */
    private static final String HASHES = """
            blocks garbage 2000 3569e5c4e83e2caf
            blocks race 1960 fe172a28160fbded
            blocks dig 465 e1dc02ca9982e96f
            blocks switch 2000 aaebbe371d62b5f8
            blocks marathon 2000 ae65c16e8576b9da
            blocks royale 2000 4b9804b2448eb0fa
            bomber standard 2000 6357a3c0f8fc54ee
            counter standard 2000 2cf4a18e530a55c6
            """;

    public static void main(String[] arguments) {
        System.out.print(Runtime.version().feature() + "\n" + hashes());
    }

    private static String hashes() {
        return Stream.<GameType<?>>of(Blocks.TYPE, Bomber.TYPE, Counter.TYPE)
                .flatMap(type -> type.info().variants().stream().map(rule -> line(type, rule)))
                .collect(Collectors.joining());
    }

    /** The game, the rule, the ticks that its bots played, and the hash after them. */
    private static <G extends Game> String line(GameType<G> type, Variant rule) {
        var recordedMatch =
                new RecordedMatch(Setup.of(type.rules(rule.name()).withSeats(Math.min(4, rule.maxSeats())), 1));
        var runner = new GameRunner<>(type, recordedMatch);
        var inputs = new InputGenerator<>(type, recordedMatch.setup, 1);
        while (runner.ticks() < TICKS && !runner.isOver()) {
            recordedMatch.rows.add(inputs.fromBots(runner.game(), runner.ticks(), recordedMatch.commands));
            runner.step();
        }
        assertThat(runner.thrown()).isEmpty();
        return type.info().name() + " " + rule.name() + " " + runner.ticks() + " "
                + HexFormat.of().toHexDigits(runner.hash()) + "\n";
    }

    @Test
    void theBundledGamesHaveTheirKnownHashes() {
        String hashes = hashes();

        assertThat(hashes).withFailMessage("The hashes are now:%n%s", hashes).isEqualTo(HASHES);
    }

    @Test
    @Tag("system")
    @Tag("clockless")
    @Timeout(120)
    void anotherJdkGivesTheSame() throws IOException, InterruptedException {
        String home = System.getenv("EVENSTEP_OTHER_JDK");
        assumeTrue(home != null, "EVENSTEP_OTHER_JDK names no JDK.");

        Process process = new ProcessBuilder(
                        Path.of(home, "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        FixedHashesTest.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String[] said = new String(process.getInputStream().readAllBytes(), UTF_8).split("\n", 2);

        assertThat(process.waitFor()).isZero();
        assertThat(Integer.parseInt(said[0])).isNotEqualTo(Runtime.version().feature());
        assertThat(said[1]).isEqualTo(HASHES);
    }
}
