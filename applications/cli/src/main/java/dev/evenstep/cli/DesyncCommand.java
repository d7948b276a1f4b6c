package dev.evenstep.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.evenstep.cli.DesyncReport.Difference;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "desync", description = "Explain a desync, from one member's report or from two.")
final class DesyncCommand implements Callable<Integer> {
    private static final String TAKEN = "fields taken at tick";
    private static final int MAX_SHOWN = 500;

    @Parameters(
            paramLabel = "REPORT",
            arity = "1..2",
            description = "A desync report, or those of two members to compare.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--replay",
            paramLabel = "FILE",
            description = "Write the first report's replay, which leads there.")
    private @Nullable Path replay;

    @Mixin
    private final Output output = new Output();

    @Override
    public Integer call() throws IOException {
        var here = new DesyncReport(files.get(0));
        var there = files.size() == 1 || Files.isSameFile(files.get(0), files.get(1))
                ? here
                : new DesyncReport(files.get(1));
        if (!Stream.of("game", "rules").allMatch(key -> here.text(key).equalsIgnoreCase(there.text(key)))) {
            throw new CommandFailure(
                    here.file + " and " + there.file + " are of different matches. Give two from one match.");
        }
        describe(here, there);
        if (replay != null) {
            writeReplay(here, replay);
        }
        boolean bothOwn = here.hasOwnFields() && there.hasOwnFields() && here != there;
        DesyncReport source = here.hasDifferences() || !there.hasDifferences() ? here : there;
        if (bothOwn) {
            here.requireSameKey(there);
        }
        if (bothOwn && here.tick(TAKEN) != there.tick(TAKEN)) {
            throw new CommandFailure("These reports list their fields at different ticks, " + here.tick(TAKEN) + " and "
                    + there.tick(TAKEN)
                    + ", so they cannot be compared. Use --replay, and 'replay verify' on each machine.");
        } else if (!bothOwn && !source.hasDifferences()) {
            throw new CommandFailure(
                    here.hasOwnFields() && here == there
                            ? here.file + " has only its own member's fields. Give another member's report as well."
                            : "A state could not be loaded, so there are no fields to compare. Run 'check' on the game.");
        }
        List<Difference> differences = bothOwn ? here.differences(there) : source.differences();
        print(
                source == here
                        ? differences
                        : differences.stream().map(Difference::reversed).toList(),
                source.tick(TAKEN));
        if (source.isPartial() || (bothOwn && there.isPartial())) {
            output.say("More may differ, since a report lists only so many fields.");
        }
        return 0;
    }

    private void describe(DesyncReport here, DesyncReport there) {
        int agreed = here.tick("last agreed tick");
        int tick = here.tick("first differing tick");
        ObjectNode event = Output.event("desync")
                .put("game", here.text("game"))
                .put("rules", here.text("rules"))
                .put("agreedTick", agreed)
                .put("tick", tick)
                .put("verdict", here.text("verdict"));
        Stream.of(here, there).distinct().map(report -> report.text("build")).forEach(event.putArray("builds")::add);
        output.print(event, "Game:    " + here.text("game") + ", " + here.text("rules"));
        output.say("Ticks:   the same at %d, different at %d", agreed, tick);
        output.say("Verdict: %s", here.text("verdict"));
        output.say("Here:    seats %s, %s", here.text("own seats"), here.text("build"));
        if (there != here) {
            output.say("There:   seats %s, %s", there.text("own seats"), there.text("build"));
        }
    }

    private void print(List<Difference> differences, int tick) {
        output.say(
                differences.isEmpty()
                        ? "No listed field differs at tick %d. Run 'check' on the game."
                        : "Fields that differ at tick %d:",
                tick);
        int shown = output.json ? differences.size() : Math.min(MAX_SHOWN, differences.size());
        for (Difference each : differences.subList(0, shown)) {
            output.print(
                    Output.event("field")
                            .put("name", each.field())
                            .put("tick", tick)
                            .put("here", each.here())
                            .put("there", each.there()),
                    "  " + each.field() + ": here " + each.here() + ", there " + each.there());
        }
        if (shown < differences.size()) {
            output.say("  and %d more, which --json shows", differences.size() - shown);
        }
    }

    private void writeReplay(DesyncReport report, Path path) throws IOException {
        byte[] bytes = report.replay();
        try {
            Files.write(path, bytes, StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException e) {
            throw new CommandFailure(path + " exists already. Give --replay a new name.");
        }
        output.print(Output.event("replay").put("file", path.toString()), "Replay:  " + path);
    }
}
