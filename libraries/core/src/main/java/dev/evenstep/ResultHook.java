package dev.evenstep;

/** Takes a server's results, from a jar of {@code serve --games} that offers it through {@link java.util.ServiceLoader}. */
@FunctionalInterface
public interface ResultHook {
    /**
     * It is called on a thread of its own, one result at a time, and may block. A result comes again until this has returned for it, even after a
     * restart of the server. So it may come twice: tell by its {@link MatchResult#id}.
     */
    void deliver(MatchResult result) throws Exception;
}
