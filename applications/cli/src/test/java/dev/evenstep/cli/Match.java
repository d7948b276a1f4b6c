package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.net.netty.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;

/** A match of {@code counter} between bots on machines of the {@link Lab}. */
final class Match {
    private final int ticks;
    private final String invite;
    private final List<Machine.Job> members = new ArrayList<>();
    private final FutureTask<Duration> joining;

    /** Runs {@code host}, and waits for its invite. */
    Match(Machine owner, int ticks, String options) throws Exception {
        this.ticks = ticks;
        Machine.Job host = owner.start("host counter --bot --ticks " + ticks + " " + options);
        members.add(host);
        invite = host.await("invite").get("invite").asText();
        long invited = System.nanoTime();
        joining = new FutureTask<>(() -> {
            host.await("started");
            return Duration.ofNanos(System.nanoTime() - invited)
                    .minus(Counter.TYPE.rules().countdown());
        });
        Threads.daemon("stopwatch", joining).start();
    }

    Match join(Machine guest, String options) throws Exception {
        members.add(guest.start("join " + invite + " --bot " + options));
        return this;
    }

    /** Joins by another name or address than the invite's. */
    Match joinAt(String host, Machine guest, String options) throws Exception {
        members.add(guest.start("join " + invite.replaceFirst("//.*:", "//" + host + ":") + " --bot " + options));
        return this;
    }

    /**
     * Waits for the first tick, and gives the time from the invite, at which all dial for their seats, to the countdown.
     * That begins only once every seat is taken and its data path proven, so it is the time of the slowest join.
     */
    Duration awaitStart() throws Exception {
        return joining.get();
    }

    /** Waits until all have played every tick to one hash, and gives each member's {@code ended} event. */
    List<JsonNode> finish() throws Exception {
        List<JsonNode> endings = new ArrayList<>();
        for (Machine.Job member : members) {
            Run run = member.finish();
            assertThat(run.end())
                    .matches(ticks + " \\p{XDigit}{16}")
                    .isEqualTo(members.get(0).finish().end());
            endings.add(run.event("ended"));
        }
        return endings;
    }

    /** One field of each member's {@code ended} event. */
    List<String> each(String field) throws Exception {
        return finish().stream().map(ended -> ended.get(field).asText()).toList();
    }
}
