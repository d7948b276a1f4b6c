package dev.evenstep.bench;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * What GekkoNet (commit b5c6528a) and GGRS 0.13 (commit 0cda022c) do on the workload, as a mean of their players. These
 * were measured separately, and nothing here runs those engines.
 */
final class Peers {
    /** A figure of which less is better. */
    record Pair(double gekkoNet, double ggrs) {
        /** As "GekkoNet / GGRS". */
        String cell(int decimals) {
            return Table.number(gekkoNet, decimals) + " / " + Table.number(ggrs, decimals);
        }
    }

    record Duel(String link, Pair bytes, Pair packets, Pair stalls, Pair resimulation, Pair imbalance) {}

    /** A mesh on {@code broadband}. */
    record Mesh(int seats, Pair bytes, Pair packets, Pair stalls, Pair resimulation) {}

    static final List<Duel> DUELS = List.of(
            new Duel("lan", of(5207, 7122), of(124, 129), of(0, 0.01), of(0, 0), of(0, 0)),
            new Duel("broadband", of(8033, 7574), of(176, 129), of(0, 0.01), of(0.001, 0.032), of(0.001, 0.064)),
            new Duel("wifi", of(7794, 7889), of(162, 128), of(0, 0), of(0.085, 0.090), of(0.041, 0.025)),
            new Duel("far", of(9336, 9074), of(167, 128), of(0.01, 0.04), of(0.384, 0.383), of(0.037, 0.025)),
            new Duel("awful", of(7716, 8138), of(150, 121), of(0.02, 0.13), of(0.241, 0.247), of(0.004, 0.004)));

    static final List<Mesh> MESHES = List.of(
            new Mesh(4, of(24599, 24348), of(534, 387), of(0, 0), of(0.018, 0.024)),
            new Mesh(8, of(57703, 65201), of(1247, 901), of(0, 0.02), of(0.109, 0.036)));

    static final Pair LOCKSTEP_PACKETS = of(176, 51);
    static final Pair LOCKSTEP_STALLS = of(0.6, 49.9);

    /** The library's time for a tick on {@code broadband}, by the number of seats, on a Cortex-A78. */
    static final Map<Integer, Pair> NANOS = Map.of(2, of(1537, 3490), 4, of(3918, 9382), 8, of(9417, 22306));

    private Peers() {}

    /** Adds Evenstep and then each peer to a plot, with a value for each of {@code rows}. */
    static <T> Plot compare(Plot plot, List<T> rows, ToDoubleFunction<T> own, Function<T, Pair> theirs) {
        return plot.series("Evenstep", rows.stream().mapToDouble(own).toArray())
                .series(
                        "GekkoNet (measured separately)",
                        rows.stream().map(theirs).mapToDouble(Pair::gekkoNet).toArray())
                .series(
                        "GGRS (measured separately)",
                        rows.stream().map(theirs).mapToDouble(Pair::ggrs).toArray());
    }

    private static Pair of(double gekkoNet, double ggrs) {
        return new Pair(gekkoNet, ggrs);
    }
}
