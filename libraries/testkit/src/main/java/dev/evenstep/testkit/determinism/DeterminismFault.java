package dev.evenstep.testkit.determinism;

import java.util.List;
import java.util.stream.Stream;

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
        HANGS,
        UNSAVED,
        DIFFERS,
        SECOND_JVM,
        BROWSER,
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

    /** For a finding of the lint: adds the place where the same thing is done again, so that one run shows them all. */
    DeterminismFault withSiteOf(DeterminismFault again) {
        String site = again.details.isEmpty() ? "" : again.details.get(again.details.size() - 1);
        boolean isNew = kind.compareTo(Kind.CLOCK) >= 0
                && !site.isEmpty()
                && !details.contains(site)
                && !details.contains("and at " + site);
        return isNew
                ? new DeterminismFault(
                        kind,
                        subject,
                        message,
                        Stream.concat(details.stream(), Stream.of("and at " + site))
                                .toList())
                : this;
    }

    /** A class or member without its package, from its internal name. */
    static String shorten(String name) {
        return name.substring(name.lastIndexOf('/') + 1).replaceAll("(?<=\\w)\\$(?=[A-Z])", ".");
    }
}
