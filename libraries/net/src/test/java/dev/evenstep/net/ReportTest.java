package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.Options;
import dev.evenstep.net.store.ReportFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest extends SocketFixture {
    @Test
    void aDesyncLeavesAReportAndAReplayInEachHome() throws IOException {
        var host = host(Sum.endless().withHashInterval(10));
        var drifting = GameQuirk.type((sum, tick) -> sum.totals[1] += tick.number() == 15 ? 1 : 0);
        var guest = seat(Evenstep.join(host.invite(), drifting, GameQuirk.KEYS, new Options(), network("guest")));

        assertThat(endingOf(guest).reason()).isEqualTo(Ending.Reason.DESYNC);
        assertThat(endingOf(host.netplay()).reason()).isEqualTo(Ending.Reason.DESYNC);
        for (String home : List.of("host", "guest")) {
            List<Path> files = filesIn(folder.resolve(home).resolve("reports"));
            assertThat(files).hasSize(2);
            assertThat(files.get(0).toString()).endsWith(".replay");
            assertThat(files.get(1)).content().contains("totals[1]");
            assertOwnerOnly(files.get(1));
        }
    }

    @Test
    void localPlayReportsAFailedGameInItsHome() throws IOException {
        var failing = GameQuirk.type((sum, tick) -> sum.totals[tick.number()]++);
        var local = seat(Evenstep.local(failing, Sum.endless(), GameQuirk.KEYS, new Options(), Home.at(folder)));

        assertThat(endingOf(local).reason()).isEqualTo(Ending.Reason.GAME_ERROR);
        assertThat(filesIn(folder.resolve("reports")))
                .anyMatch(file -> file.toString().endsWith(".replay"));
    }

    @Test
    void aReportNeverReplacesAnotherOrLeavesItsFolder() throws IOException {
        var reports = new ReportFolder(Home.at(folder));
        Path first = folder.resolve("reports/a.txt");

        assertThat(reports.save("a.txt", Bytes.of((byte) 1))).contains(first.toString());
        assertThat(reports.save("a.txt", Bytes.of((byte) 2)))
                .contains(first.resolveSibling("a-2.txt").toString());
        assertThat(reports.save("a.txt", Bytes.of((byte) 1))).contains(first.toString());
        assertThat(reports.save("../a", Bytes.EMPTY))
                .contains(first.resolveSibling(".._a").toString());
        assertThat(Files.readAllBytes(first)).containsExactly(1);
        assertThat(new ReportFolder(Home.at(first)).save("a.txt", Bytes.EMPTY)).isEmpty();
    }
}
