package dev.evenstep.bench;

import dev.evenstep.Ending;
import dev.evenstep.Stats;
import dev.evenstep.testkit.Plan;
import dev.evenstep.testkit.Player;
import dev.evenstep.testkit.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A simulated match, played to its end with each of the workload's seeds. Its figures are means over the seeds. */
final class Runs {
    /** One figure for each player, of whom the first hosts. */
    record Figure(List<Double> players) {
        double host() {
            return players.get(0);
        }

        double guests() {
            return new Figure(players.subList(1, players.size())).mean();
        }

        double mean() {
            return players.stream().reduce(0.0, Double::sum) / players.size();
        }

        /** As "host / guest". */
        String cell(int decimals) {
            return Table.number(host(), decimals) + " / " + Table.number(guests(), decimals);
        }
    }

    private record Result(Stats stats, double ticks) {
        double seconds() {
            return (ticks + stats.stalledTicks()) / Workload.TICK_RATE;
        }
    }

    private final List<List<Result>> bySeed = new ArrayList<>();

    Runs(Plan<?> plan) {
        for (int seed = 1; seed <= Workload.SEEDS; seed++) {
            Simulation<?> match = plan.seed(seed).start();
            match.runToEnd();
            bySeed.add(match.players().stream().map(Runs::result).toList());
        }
    }

    private static Result result(Player<?> player) {
        Ending ending = player.ending();
        if (ending.reason() != Ending.Reason.TICK_LIMIT) {
            throw new IllegalStateException("A match ended early: " + ending.message());
        }
        return new Result(player.stats(), ending.tick());
    }

    Figure wireBytesASecond() {
        return figure(result -> result.stats.traffic().sentWireBytes() / result.seconds());
    }

    Figure packetsASecond() {
        return figure(result -> result.stats.traffic().sentPackets() / result.seconds());
    }

    Figure resimulation() {
        return figure(result -> result.stats.resimulatedTicks() / result.ticks);
    }

    Figure stalledPercent() {
        return figure(result -> 100.0 * result.stats.stalledTicks() / Workload.TICK_RATE / result.seconds());
    }

    /** How far a duel's players differ in resimulation. It is taken seed by seed, so that no two runs cancel out. */
    double imbalance() {
        return bySeed.stream()
                .mapToDouble(duel -> Math.abs(duel.get(0).stats.resimulatedTicks()
                                - duel.get(1).stats.resimulatedTicks())
                        / duel.get(0).ticks)
                .average()
                .orElseThrow();
    }

    private Figure figure(ToDoubleFunction<Result> of) {
        return new Figure(IntStream.range(0, bySeed.get(0).size())
                .mapToObj(player -> bySeed.stream()
                        .mapToDouble(results -> of.applyAsDouble(results.get(player)))
                        .average()
                        .orElseThrow())
                .toList());
    }
}
