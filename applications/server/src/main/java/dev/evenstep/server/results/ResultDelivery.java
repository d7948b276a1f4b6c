package dev.evenstep.server.results;

import dev.evenstep.Bytes;
import dev.evenstep.MatchResult;
import dev.evenstep.ResultHook;
import dev.evenstep.Text;
import dev.evenstep.lobby.MatchOutcome;
import dev.evenstep.net.Home;
import dev.evenstep.net.netty.Threads;
import dev.evenstep.server.config.Config;
import dev.evenstep.server.metrics.Metrics;
import dev.evenstep.server.metrics.RateLimitedWarnings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes results from the rooms, and puts each in the outbox of every destination. Any thread may call it, and none waits for the disk. */
public final class ResultDelivery {
    private static final Logger LOG = LoggerFactory.getLogger(ResultDelivery.class);

    /** Anyone may create a room, so once those that wait take this much of the disk, only the results of reserved rooms are kept. */
    private static final int MAX_WAITING_MIB = 1024;

    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(5);

    private final List<ResultOutbox> outboxes = new ArrayList<>();
    private final RateLimitedWarnings warnings = new RateLimitedWarnings(LOG);

    /** Apart from the outboxes' own threads, so that a destination which hangs keeps nothing from the disk. */
    private final ExecutorService writer =
            Executors.newSingleThreadExecutor(task -> Threads.daemon("evenstep-results", task));

    public ResultDelivery(Home home, Supplier<Config> config, List<ResultHook> hooks, Metrics metrics) {
        Path folder = home.path().resolve("results");
        if (!hooks.isEmpty()) {
            outboxes.add(new ResultOutbox("hook", folder, result -> deliverToAll(hooks, result), metrics));
        }
        config.get().webhook().ifPresent(atStart -> {
            Supplier<Bytes> secret =
                    () -> config.get().webhook().orElse(atStart).secret();
            outboxes.add(new ResultOutbox("webhook", folder, new SignedWebhook(atStart.url(), secret), metrics));
        });
    }

    /** A hook that throws keeps the result from none of the others. */
    private static void deliverToAll(List<ResultHook> hooks, MatchResult result) throws Exception {
        Exception failure = null;
        for (ResultHook hook : hooks) {
            try {
                hook.deliver(result);
            } catch (Exception e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** Starts to send what an earlier run has left. */
    public void open() throws IOException {
        for (ResultOutbox outbox : outboxes) {
            outbox.open();
        }
    }

    public boolean hasDestination() {
        return !outboxes.isEmpty();
    }

    /** Counts a result once for each destination that has yet to take it. */
    public int waiting() {
        return outboxes.stream().mapToInt(ResultOutbox::waiting).sum();
    }

    /** {@code room} is the room's number in the log, and {@code replay} is empty if there is none. */
    public void add(long room, UUID id, String game, MatchOutcome outcome, String replay, boolean isReserved) {
        if (!isReserved
                && outboxes.stream().mapToLong(ResultOutbox::waitingBytes).sum() >> 20 >= MAX_WAITING_MIB) {
            warnings.warn(
                    "full",
                    MAX_WAITING_MIB
                            + " MiB of results are waiting, so those of rooms that were not reserved are dropped");
            return;
        }
        var result = new MatchResult(
                id.toString(),
                outcome.reference(),
                game,
                outcome.rule(),
                outcome.ending(),
                outcome.ticks(),
                outcome.verification(),
                outcome.result(),
                outcome.seats(),
                replay);
        try {
            writer.execute(() -> {
                outboxes.forEach(outbox -> outbox.add(result));
                LOG.info("room {} has the result {}: {}", room, result.id(), Text.slug(result.verification()));
            });
        } catch (RejectedExecutionException e) {
            LOG.error("room {} had not closed when the server stopped, and its result is lost", room);
        }
    }

    /** Waits a few seconds at most, until every result is on the disk. */
    public void close() {
        writer.shutdown();
        if (!Threads.await(writer::awaitTermination, STOP_TIMEOUT)) {
            LOG.error("the last results are lost, since the disk is too slow");
        }
        outboxes.forEach(ResultOutbox::close);
    }
}
