package dev.evenstep.testkit.determinism;

import dev.evenstep.GameType;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.testkit.determinism.DeterminismFault.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** Compares what browsers make of the recorded matches with what this JVM did. */
final class BrowserComparison {
    private BrowserComparison() {}

    static List<DeterminismFault> run(
            GameType<?> type, GameTypeReference place, List<RecordedMatch> matches, List<String> browsers)
            throws IOException, InterruptedException {
        BrowserRunner runner = ServiceLoader.load(BrowserRunner.class)
                .findFirst()
                .orElseThrow(() -> new IOException(
                        "The check in browsers needs dev.evenstep:evenstep-browser-check on the class path."));
        byte[] question = MatchRepeater.question(matches);
        List<DeterminismFault> faults = new ArrayList<>();
        try (BrowserRunner.Program program = runner.compile(place.holder(), place.field())) {
            for (String browser : browsers) {
                MatchRepeater.read(type, matches, program.answer(browser, question))
                        .map(difference -> new DeterminismFault(
                                Kind.BROWSER,
                                browser,
                                browser + " differs from the JVM " + difference.when() + ".",
                                difference.details()))
                        .ifPresent(faults::add);
            }
        } catch (BrowserRunner.Failure e) {
            faults.add(new DeterminismFault(Kind.BROWSER, "", String.valueOf(e.getMessage()), e.details()));
        } catch (MalformedException e) {
            throw new IOException("A browser's answer cannot be read.", e);
        }
        return faults;
    }
}
