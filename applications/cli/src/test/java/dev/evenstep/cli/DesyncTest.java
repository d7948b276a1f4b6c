package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Events;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Tick;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.playback.InputLogPlayback;
import dev.evenstep.testkit.Profile;
import dev.evenstep.testkit.Simulation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads the reports that a duel against a forked game leaves. */
class DesyncTest {
    private static final String DIFFERENCE = "houses[777]: here 0, there 5";

    @TempDir
    Path folder;

    private static final class Town implements Game {
        final int[] houses = new int[1000];
        final boolean forked;

        Town(boolean forked) {
            this.forked = forked;
        }

        @Override
        public void step(Tick tick) {
            houses[0] += tick.input(0).getByte() + 1;
            houses[777] += forked && tick.number() == 70 ? 5 : 0;
        }

        @Override
        public void fields(Fields f) {
            f.ints("houses", houses);
        }
    }

    private static GameType<Town> town(boolean forked, boolean shared) {
        var type = GameType.builder("town", setup -> new Town(forked))
                .bot((setup, seat) -> (game, input) -> input.putByte(input.tick() / 9));
        return (shared ? type : type.privateState()).build();
    }

    /** Each member's report, without the replay that was beside it. */
    private List<Path> duel(boolean shared, long seed) throws IOException {
        var match = Simulation.of(town(false, shared))
                .players(2)
                .link(Profile.of(80, 20, 0.02))
                .seed(seed)
                .player(1, member -> member.forked(town(true, shared)))
                .start();
        match.runFor(Duration.ofSeconds(9));
        var reports = new ArrayList<Path>();
        for (int member = 0; member < 2; member++) {
            for (var file : match.player(member).files().entrySet()) {
                if (file.getKey().endsWith(".txt")) {
                    reports.add(Files.write(
                            folder.resolve(member + file.getKey()),
                            file.getValue().toArray()));
                }
            }
        }
        assertThat(reports).hasSize(2);
        return reports;
    }

    @Test
    void oneReportGivesTheTicksAndTheFields() throws IOException {
        Run run = Run.of("desync", duel(true, 1).get(1), "--json");

        assertThat(run.status()).isZero();
        assertThat(run.event("desync").get("agreedTick").asInt()).isEqualTo(60);
        assertThat(run.event("desync").get("tick").asInt()).isEqualTo(120);
        assertThat(run.event("field").toString())
                .contains("\"name\":\"houses[777]\"", "\"here\":\"5\",\"there\":\"0\"");
    }

    @Test
    void aPrivateStateTakesBothReports() throws IOException {
        List<Path> reports = duel(false, 1);
        Run both = Run.of("desync", reports.get(0), reports.get(1));

        Run.of("desync", reports.get(0)).failed(1, "Give another member's report");
        Run.of("desync", reports.get(0), reports.get(0)).failed(1, "Give another member's report");
        Run.of("replay", "verify", reports.get(0)).failed(1, "is a desync report");
        assertThat(both.out()).as(both.toString()).containsOnlyOnce("houses[").contains("houses[768..831]: here hash ");
    }

    @Test
    void hashesUnderDifferentKeysAreNotCompared() throws IOException {
        List<Path> reports = duel(false, 1);
        String text = Files.readString(reports.get(1));
        Path other = Files.writeString(
                folder.resolve("other.txt"), text.replace("initial state: hash ", "initial state: hash f"));

        Run.of("desync", reports.get(0), other).failed(1, "differed before the first tick");
        Run.of("desync", reports.get(0), ReleasedFilesTest.RELEASED.resolve("desync-private-1.txt"))
                .failed(1, "one lists values and the other hashes");
    }

    @Test
    void theReplayLeadsToWhereTheGamesPart() throws IOException {
        Path report = duel(true, 1).get(1);
        Path file = folder.resolve("there.replay");

        assertThat(Run.of("desync", report, "--replay", file).status()).isZero();
        Replay replay = Replay.read(new ByteArrayInputStream(Files.readAllBytes(file)));
        for (boolean forked : List.of(true, false)) {
            var playback = new InputLogPlayback<>(town(forked, true), replay, Events.NONE);
            playback.playTo(replay.ticks());
            assertThat(playback.firstDifference()).isEqualTo(forked ? OptionalInt.empty() : OptionalInt.of(120));
        }
        Run.of("desync", report, "--replay", file).failed(1, "exists already");
    }

    @Test
    void aReportThatWasSavedAgainReadsTheSame() throws IOException {
        Path report = duel(true, 1).get(0);
        String clean = Run.of("desync", report).out();
        String loose = "\n" + Files.readString(report).replace("\n", " \r\n\r\n  ");

        assertThat(clean).contains(DIFFERENCE);
        for (byte[] again : List.of(("\ufeff" + loose).getBytes(UTF_8), loose.getBytes(StandardCharsets.UTF_16))) {
            assertThat(Run.of("desync", Files.write(report, again)).out()).isEqualTo(clean);
        }
    }

    @Test
    void whatIsNoSoundReportIsRefusedInOneLine() throws IOException {
        Path report = duel(true, 1).get(0);
        String text = Files.readString(report);
        Path bad = folder.resolve("bad.txt");

        Run.of("desync", bad).failed(1, "There is no file");
        Run.of("desync", report, duel(true, 2).get(1)).failed(1, "different matches");
        Run.of("desync", Files.writeString(bad, "")).failed(1, "is no desync report");
        Run.of("desync", Files.writeString(bad, text.substring(0, text.indexOf("[log]"))))
                .failed(1, "cut short");
        Run.of(
                        "desync",
                        Files.writeString(bad, text.substring(0, text.indexOf("[replay]"))),
                        "--replay",
                        folder.resolve("out"))
                .failed(1, "holds no replay");
        Run.of(
                        "desync",
                        Files.writeString(bad, text.replace("[replay]", "[no replay]")),
                        "--replay",
                        folder.resolve("out"))
                .failed(1, "too long");
    }
}
