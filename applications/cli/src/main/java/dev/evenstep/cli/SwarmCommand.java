package dev.evenstep.cli;

import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.state.GameFailureFormatter;
import dev.evenstep.testkit.Swarm;
import dev.evenstep.testkit.Violation;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "swarm",
        description = "Simulate many matches, each with its own players, links and faults, and check every invariant.")
final class SwarmCommand implements Callable<Integer> {
    private static final int BATCH = 500;

    @Parameters(paramLabel = "GAME", description = "A game with a bot.")
    private String game = "";

    @Option(names = "--seeds", paramLabel = "N", description = "How many matches. Default: 1000.")
    private int seeds = 1000;

    @Option(names = "--from", paramLabel = "SEED", description = "The first seed. Default: 1.")
    private long from = 1;

    @Mixin
    private GameOptions games = new GameOptions();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() {
        GameType<?> type = games.named(game);
        Limits.check("The number of seeds", seeds, 1, Integer.MAX_VALUE);
        long faults = 0;
        long repairs = 0;
        long rollbacks = 0;
        for (long done = 0; done < seeds; ) {
            long first = from + done;
            done = Math.min(seeds, done + BATCH);
            for (Swarm.Outcome outcome : LongStream.range(first, from + done)
                    .parallel()
                    .mapToObj(seed -> run(type, seed))
                    .toList()) {
                faults += outcome.faults().size();
                repairs += outcome.repairs();
                rollbacks += outcome.rollbacks();
            }
            output.print(
                    Output.event("swarm")
                            .put("passed", done)
                            .put("faults", faults)
                            .put("repairs", repairs)
                            .put("rollbacks", rollbacks),
                    done + " seeds passed, with " + faults + " faults, " + repairs + " repairs and " + rollbacks
                            + " rollbacks.");
        }
        return 0;
    }

    private Swarm.Outcome run(GameType<?> type, long seed) {
        try {
            return Swarm.run(type, seed);
        } catch (Violation | RuntimeException e) {
            throw new CommandFailure(
                    "Reproduce with 'evenstep swarm " + type.info().name() + games.asArguments() + " --from "
                            + seed + " --seeds 1'. "
                            + (e instanceof Violation
                                    ? SimCommand.withoutReports(String.valueOf(e.getMessage()))
                                    : GameFailureFormatter.describe(e)));
        }
    }
}
