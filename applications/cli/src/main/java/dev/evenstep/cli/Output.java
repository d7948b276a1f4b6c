package dev.evenstep.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.evenstep.Ending;
import dev.evenstep.Refusal;
import dev.evenstep.Stats;
import dev.evenstep.Text;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Reports events on standard output: as JSON Lines for scripts, or as plain lines for people. */
final class Output {
    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    @Option(names = "--json", description = "Print JSON Lines, and nothing else, on standard output.")
    boolean json;

    static ObjectNode event(String name) {
        return JsonNodeFactory.instance.objectNode().put("event", name);
    }

    static ObjectNode ended(@Nullable Integer seat, Ending ending, Stats stats) {
        return event("ended")
                .put("seat", seat)
                .put("reason", Text.slug(ending.reason()))
                .put("tick", ending.tick())
                .put("hash", ending.hash().isPresent() ? ending.hashText() : null)
                .put("path", Text.slug(stats.path()))
                .put("rttMs", round(stats.rttMillis(), 1))
                .put("delay", stats.delay())
                .put("stalledTicks", stats.stalledTicks())
                .put("resimulatedTicks", stats.resimulatedTicks())
                .put("maxRollback", stats.maxRollback())
                .put("lateInputs", stats.lateInputs())
                .put("sentBytes", stats.traffic().sentBytes())
                .put("sentPackets", stats.traffic().sentPackets())
                .put("receivedBytes", stats.traffic().receivedBytes())
                .put("message", ending.message());
    }

    static double round(double value, int decimals) {
        return Math.round(value * Math.pow(10, decimals)) / Math.pow(10, decimals);
    }

    void print(ObjectNode event, String plain) {
        requireNonNull(command).commandLine().getOut().println(json ? event : plain);
    }

    /** A line that only people get. */
    void say(String format, Object... values) {
        if (!json) {
            requireNonNull(command).commandLine().getOut().println(String.format(Locale.ROOT, format, values));
        }
    }

    /** A line on standard error. */
    void note(String line) {
        requireNonNull(command).commandLine().getErr().println(line);
    }

    /** Reports a refusal, and gives the exception that ends the command for it. */
    CommandFailure refused(Refusal refusal) {
        return refused(refusal, "");
    }

    CommandFailure refused(Refusal refusal, String advice) {
        if (json) {
            print(event("refused").put("reason", Text.slug(refusal.reason())).put("message", refusal.message()), "");
        }
        return new CommandFailure(
                refusal.message() + (refusal.reason() == Refusal.Reason.UNAUTHORISED ? credentialsAdvice() : advice));
    }

    private static String credentialsAdvice() {
        return Stream.of("EVENSTEP_CREATE_KEY", "EVENSTEP_TICKET").anyMatch(System.getenv()::containsKey)
                ? " EVENSTEP_CREATE_KEY and EVENSTEP_TICKET go only to the default server, such as EVENSTEP_SERVER. For another, give --key-file or --ticket."
                : " A key goes in --key-file, and a ticket in --ticket.";
    }
}
