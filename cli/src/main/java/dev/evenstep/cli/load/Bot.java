package dev.evenstep.cli.load;

import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Stats;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** One of a load test's players. It plays match after match, and tallies how they go. It is for one thread at a time. */
final class Bot implements Events {
    private final String name;
    private final Tally tally;
    private final Netplay<?> net;
    private final AtomicBoolean toStart = new AtomicBoolean();
    private boolean hasPlayed;
    private boolean leaving;
    private int countedTick;
    private long countedStalls;

    Bot(String name, Tally tally, Function<Options, Netplay<?>> door) {
        this.name = name;
        this.tally = tally;
        net = door.apply(new Options().name(name).autoStart(false).events(this));
    }

    /** Makes it ready at its next frame. Any thread may call this. */
    void start() {
        toStart.set(true);
    }

    void frame(boolean sample) {
        net.update();
        if (toStart.compareAndSet(true, false)) {
            net.rematch();
        }
        if (net.isReconnecting()) {
            tally.drop(name, "it heard nothing from its room for over a second.");
        } else if (hasPlayed && net.phase() == Netplay.Phase.CATCHING_UP) {
            tally.drop(name, "it fell behind its match, or was marked away.");
        } else if (sample && net.phase() == Netplay.Phase.PLAYING) {
            sample();
        }
    }

    private void sample() {
        Stats stats = net.stats();
        if (tally.isMeasuring()) {
            tally.ticks.add(net.tick() - countedTick);
            tally.stalledTicks.add(stats.stalledTicks() - countedStalls);
            tally.roundTrip(stats.rttMillis());
        }
        countedTick = net.tick();
        countedStalls = stats.stalledTicks();
    }

    void leave() {
        leaving = true;
        net.close();
    }

    @Override
    public void lobby(Lobby lobby) {
        lobby.members().stream()
                .filter(member -> !member.online())
                .forEach(member -> tally.drop(member.name(), "its room stopped hearing from it."));
    }

    @Override
    public void started(int tick) {
        tally.playing.add(hasPlayed ? 0 : 1);
        hasPlayed = true;
    }

    @Override
    public void ended(Ending ending) {
        if (leaving) {
            return;
        }
        sample();
        countedTick = 0;
        countedStalls = 0;
        if (ending.reason() == Ending.Reason.FINISHED || ending.reason() == Ending.Reason.TICK_LIMIT) {
            tally.matches.add(tally.isMeasuring() && net.isOwner() ? 1 : 0);
            net.rematch();
        } else {
            tally.drop(name, ending.message());
        }
    }

    @Override
    public void refused(Refusal refusal) {
        if (refusal.reason().isFinal()) {
            tally.drop(name, refusal.message());
            tally.refused(Load.withAdvice(refusal, "members"));
        }
    }

    @Override
    public void desync(Desync desync) {
        // Every member of the room hears of it.
        if (net.isOwner()) {
            tally.desyncs.increment();
            tally.fail("The room of " + name + " went out of sync by tick " + desync.tick() + ".");
        }
    }
}
