package dev.evenstep.cli.load;

import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Stats;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.bomber.Bomber;
import java.util.function.BiFunction;

/** One of a load test's players. It plays one match or one after another, and tallies how they go. It is for one thread at a time. */
final class Bot implements Events {
    private final String name;
    private final LoadCounters tally;
    private final BotMeter meter;
    private final boolean playsOn;
    private final Netplay<?> net;
    private volatile boolean toStart;
    private boolean hasPlayed;
    private boolean leaving;
    private boolean counting;
    private int countedTick;
    private long countedStalls;
    private long countedLate;
    private long countedPackets;

    Bot(String name, Load.Plan plan, LoadCounters tally, BiFunction<Options, BotMeter, Netplay<?>> join) {
        this.name = name;
        this.tally = tally;
        playsOn = plan.playsOn();
        meter = new BotMeter(
                tally, plan.type().info().tickRate(), plan.rules().mode().hasViews());
        net = join.apply(new Options().name(name).autoStart(false).events(this), meter);
    }

    /** Makes it ready at its next frame. Any thread may call this. */
    void start() {
        toStart = true;
    }

    void frame(boolean sample) {
        net.update();
        if (toStart) {
            toStart = false;
            net.rematch();
        }
        if (net.isReconnecting()) {
            tally.drop(name, "it heard nothing from its room for over a second.");
        } else if (hasPlayed && net.phase() == Netplay.Phase.CATCHING_UP) {
            tally.drop(name, "it fell behind its match, or was marked away.");
        } else if (net.phase() == Netplay.Phase.PLAYING) {
            meter.ran(net.tick());
            if (sample || counting != tally.isMeasuring()) {
                sample();
            }
        }
    }

    private void sample() {
        Stats stats = net.stats();
        if (counting) {
            tally.ticks.add(net.tick() - countedTick);
            tally.stalledTicks.add(stats.stalledTicks() - countedStalls);
            tally.lateInputs.add(stats.lateInputs() - countedLate);
            tally.sentPackets.add(stats.traffic().sentPackets() - countedPackets);
            tally.roundTrips.add(stats.rttMillis());
        }
        counting = tally.isMeasuring();
        countedTick = net.tick();
        countedStalls = stats.stalledTicks();
        countedLate = stats.lateInputs();
        countedPackets = stats.traffic().sentPackets();
    }

    void report() {
        if (net.phase() == Netplay.Phase.PLAYING) {
            sample();
        }
        meter.report();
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
        tally.ended.increment();
        countedTick = 0;
        countedStalls = 0;
        countedLate = 0;
        countedPackets = 0;
        if (ending.reason() == Ending.Reason.FINISHED || ending.reason() == Ending.Reason.TICK_LIMIT) {
            if (net.isOwner() && (tally.isMeasuring() || !playsOn)) {
                tally.winners.add(hasWinner(net.game()) ? 1 : 0);
                tally.matches.increment();
            }
            if (playsOn) {
                net.rematch();
            }
        } else {
            tally.drop(name, ending.message());
        }
    }

    /** The engine has no notion of winning, so only the bundled games can be asked. */
    private static boolean hasWinner(Game game) {
        return (game instanceof Blocks blocks && blocks.winner() >= 0)
                || (game instanceof Bomber bomber && bomber.winner() >= 0);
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
