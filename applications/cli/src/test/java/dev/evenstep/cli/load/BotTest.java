package dev.evenstep.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Netplay;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.testkit.Simulation;
import java.util.List;
import org.junit.jupiter.api.Test;

class BotTest {
    static Bot bot(Netplay<?> net, LoadCounters tally) {
        var plan = new Load.Plan(
                ServerAddress.parse("127.0.0.1"), Counter.TYPE, Counter.TYPE.rules(), 1, "", List.of(), true);
        return new Bot("Bot 1", plan, tally, (options, meter) -> net);
    }

    @Test
    void itCountsTheTicksOfTheMeasurementWhereverItsSamplesFall() {
        var tally = new LoadCounters();
        var match = Simulation.of(Counter.TYPE).start();
        Netplay<?> net = match.player(1).net();
        Bot bot = bot(net, tally);
        match.runUntilTick(40);

        tally.measure();
        bot.frame(false);
        int first = net.tick();
        match.runUntilTick(60);
        bot.frame(true);
        match.runUntilTick(110);
        bot.report();

        assertThat(tally.ticks.sum()).isEqualTo(net.tick() - first);
    }
}
