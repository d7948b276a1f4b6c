package dev.evenstep.bench;

import static dev.evenstep.bench.Table.number;

import dev.evenstep.games.counter.Counter;
import dev.evenstep.testkit.Profile;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** The workload on each link, beside the peers.  */
final class Duels implements Section {
    private record Row(Peers.Duel peers, Runs runs) {
        String link() {
            return "`" + peers.link() + "`";
        }
    }

    @Override
    public void measure(Page page) throws IOException {
        List<Row> rows = Peers.DUELS.stream()
                .map(peers -> new Row(peers, new Runs(Workload.plan(Profile.named(peers.link())))))
                .toList();
        List<String> links = Peers.DUELS.stream().map(Peers.Duel::link).toList();
        page.put("traffic", traffic(rows));
        page.plot(
                "bytes",
                Peers.compare(
                        Plot.bars("Wire bytes a second, as a mean of the two players", "Link", links),
                        rows,
                        row -> row.runs.wireBytesASecond().mean(),
                        row -> row.peers.bytes()));
        page.put("rollback", rollback(rows));
        page.plot(
                "resimulation",
                Peers.compare(
                        Plot.bars("Ticks resimulated for each tick, as a mean of the two players", "Link", links),
                        rows,
                        row -> row.runs.resimulation().mean(),
                        row -> row.peers.resimulation()));
        page.put("stalls", stalls(rows));
    }

    private static Table traffic(List<Row> rows) {
        var table = new Table("Link", "Wire bytes a second", "Peers", "Packets a second", "Peers", "Control stream");
        for (Row row : rows) {
            Runs.Figure bytes = row.runs.wireBytesASecond();
            table.row(
                    row.link(),
                    bytes.cell(0),
                    row.peers.bytes().cell(0),
                    row.runs.packetsASecond().cell(0),
                    row.peers.packets().cell(0),
                    number(streamBytesASecond(Profile.named(row.peers.link())), 1));
        }
        return table;
    }

    private static double streamBytesASecond(Profile link) {
        double bytes = IntStream.rangeClosed(1, Workload.SEEDS)
                .mapToLong(seed -> new Recording(Counter.TYPE, 2, link, seed, Workload.TICKS).streamBytesInPlay())
                .average()
                .orElseThrow();
        return bytes * Workload.TICK_RATE / Workload.TICKS;
    }

    private static Table rollback(List<Row> rows) {
        var table = new Table("Link", "Resimulation", "Peers", "Imbalance", "Peers");
        for (Row row : rows) {
            Runs.Figure ticks = row.runs.resimulation();
            table.row(
                    row.link(),
                    ticks.cell(3),
                    row.peers.resimulation().cell(3),
                    number(row.runs.imbalance(), 3),
                    row.peers.imbalance().cell(3));
        }
        return table;
    }

    private static Table stalls(List<Row> rows) {
        var table = new Table("Link", "Stalled % of the time", "Peers");
        for (Row row : rows) {
            Runs.Figure stalls = row.runs.stalledPercent();
            table.row(row.link(), stalls.cell(3), row.peers.stalls().cell(2));
        }
        return table;
    }
}
