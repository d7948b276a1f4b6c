package dev.evenstep.testkit.determinism;

import java.util.List;

/**
 * One reason why a game is not deterministic.
 *
 * @param subject what it is about; of several faults with one kind and subject, only the first is told
 * @param details the differing fields, or the calls that lead to it
 */
public record DeterminismFault(Kind kind, String subject, String message, List<String> details) {
    /** In the order of the report: what was seen in play comes before what was found in the code. */
    public enum Kind {
        CLOSED,
        FIELDS,
        THROWS,
        UNSAVED,
        DIFFERS,
        SECOND_JVM,
        LEFT_OUT,
        CLOCK,
        RANDOMNESS,
        MUTABLE_STATIC,
        THREADS,
        IO,
        HASH_ORDER,
        HASH_CODE,
        LOCALE,
        MATH
    }

    /** A class or member without its package, from its internal name. */
    static String shorten(String name) {
        return name.substring(name.lastIndexOf('/') + 1).replaceAll("(?<=\\w)\\$(?=[A-Z])", ".");
    }
}
