package dev.evenstep.bench;

import dev.evenstep.Mode;
import dev.evenstep.testkit.Keys;
import dev.evenstep.testkit.Profile;
import dev.evenstep.testkit.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The workload with more seats, in lockstep, and with recorded keys over recorded links. */
final class Variations {
    private static final int RECORDED_TICKS = 140_221;
    private static final List<String> RECORDED_LINKS = List.of("starlink.csv", "5g-urban.csv");

    private Variations() {}

    static void seats(Page page) throws IOException {
        Table table = table("Match");
        for (Peers.Mesh mesh : Peers.MESHES) {
            row(
                            table,
                            mesh.seats() + " seats",
                            new Runs(Workload.plan(Profile.BROADBAND).players(mesh.seats())))
                    .row(
                            "The peers' mesh of " + mesh.seats(),
                            mesh.bytes().cell(0),
                            mesh.packets().cell(0),
                            mesh.resimulation().cell(3),
                            mesh.stalls().cell(2));
        }
        var lockstep = new Runs(Workload.plan(Profile.BROADBAND).rules(rules -> rules.withMode(Mode.LOCKSTEP)));
        row(table, "A duel in lockstep", lockstep)
                .row("The peers in lockstep", "", Peers.LOCKSTEP_PACKETS.cell(0), "", Peers.LOCKSTEP_STALLS.cell(1));
        page.put("seats", table);
    }

    static void recorded(Page page, Path data) throws IOException {
        if (!Files.isDirectory(data)) {
            System.out.println(
                    "There is no data folder, so the table of recorded play is left as it stands. Give --data.");
            return;
        }
        Keys keys = Keys.read(data.resolve("keys.tsv"));
        Table table = table("Link");
        for (String link : RECORDED_LINKS) {
            row(
                    table,
                    "`" + link + "`",
                    new Runs(Workload.plan(Trace.read(data.resolve(link)))
                            .rules(rules -> rules.withTickLimit(RECORDED_TICKS))
                            .everyPlayer(machine -> machine.controls(keys))));
        }
        page.put("recorded", table);
    }

    private static Table table(String heading) {
        return new Table(heading, "Wire bytes a second", "Packets a second", "Resimulation", "Stalled %");
    }

    private static Table row(Table table, String name, Runs runs) {
        return table.row(
                name,
                runs.wireBytesASecond().cell(0),
                runs.packetsASecond().cell(0),
                runs.resimulation().cell(3),
                runs.stalledPercent().cell(3));
    }
}
