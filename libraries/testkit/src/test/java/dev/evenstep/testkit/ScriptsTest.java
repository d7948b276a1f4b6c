package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.Dice;
import dev.evenstep.testkit.network.SimLink;
import dev.evenstep.testkit.network.SimulationContext;
import dev.evenstep.time.Nanos;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files that people write for the simulator. */
class ScriptsTest {
    @TempDir
    Path folder;

    private Path file(String content) throws IOException {
        return Files.writeString(folder.resolve("script.txt"), content);
    }

    /** The order in which the first six datagrams from the guest arrive, by their numbers in the script. */
    private static List<Integer> arrivals(String script) throws IOException {
        var faultInjector = new FaultInjector(Faults.parse(script));
        var world = new SimulationContext(1, faultInjector, 0);
        faultInjector.begin(0, 0);
        var arrived = new ArrayList<Integer>();
        var wire = new SimLink(
                world, Direction.UP, List.of(1), Profile.LAN, datagram -> arrived.add(datagram.bytes.length - 30));
        for (int send = 1; send <= 6; send++) {
            var datagram = new byte[30 + send];
            datagram[5] = (byte) send;
            world.scheduler.at(send * Nanos.SECOND, () -> wire.send(datagram, datagram.length));
        }
        world.scheduler.run(() -> false, 10 * Nanos.SECOND);
        return arrived;
    }

    @Test
    void faultsDoWhatTheySay() throws IOException {
        assertThat(arrivals("drop send 2")).containsExactly(1, 3, 4, 5, 6);
        assertThat(arrivals("drop sends 2-4 from seat 1")).containsExactly(1, 5, 6);
        assertThat(arrivals("drop sends 2-4 to seat 1")).containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(arrivals("hold send 2 until send 5")).containsExactly(1, 3, 4, 5, 2, 6);
        assertThat(arrivals("duplicate send 6")).containsExactly(1, 2, 3, 4, 5, 6, 6);
        assertThat(arrivals("outage at 1.5s for 2000 ms")).containsExactly(1, 4, 5, 6);
    }

    @Test
    void faultsMayBeWrittenUntidily() throws IOException {
        assertThat(arrivals("\uFEFF# a comment\r\n\r\n  DROP   Send\t2  # why\r\nhold send 3 until send 4"))
                .containsExactly(1, 4, 3, 5, 6);
    }

    @ParameterizedTest
    @CsvSource({
        "drop 5, is not a fault",
        "drop send 0, counted from 1",
        "hold send 9 until send 9, does not come after",
        "drop send 99999999999999999999, is not a fault"
    })
    void anInvalidScriptIsRefusedWithItsLineNumber(String line, String cause) {
        assertThatThrownBy(() -> Faults.read(file("drop send 1\n\n" + line)))
                .hasMessageContaining("line 3")
                .hasMessageContaining(cause);
    }

    @Test
    void aScriptForASeatWithoutALinkIsRefused() throws IOException {
        Faults faults = Faults.parse("\ndrop send 1 from seat 2");

        assertThatThrownBy(() -> Simulation.of(Toy.HELD).faults(faults).start())
                .hasMessageContaining("line 2: there is no seat 2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "time_ms,rtt_ms\n0,40\n100,\n200,80.5\n",
                "\uFEFF\"RTT_MS\";note;Time_ms\r\n40;;1000\r\n;;\r\n;lost;1100\r\n 80.5 ;;1200",
                "time_ms;rtt_ms\r\n0;40\r\n100;\r\n200;80,5\r\n",
                "time_ms;rtt_ms\n0;40,000\n100;\n200;80,500",
                "time_ms;rtt_ms\n0;40.000\n100;\n200;80.500",
                "time_ms\trtt_ms\n0,0\t40,000\n100\t\n200\t8,05E+01",
                "time_ms,note,rtt_ms\n0,\"first, \"\"calm\"\"\",40\n100,,NA\n200,\"try #2\",\"80,5\" # late",
                "\"# saved, from one column\"\n\"time_ms,rtt_ms\"\n\"0,40\"\n\"100,\"\n\"200,80.5\"",
                "sep=;\r\ntime_ms;rtt_ms\r\n0;40\r\n100;\r\n200;80,5",
                "\uFEFF\"sep=|\"\ntime_ms|rtt_ms\n0|40\n100|\n200|80.5",
                "Wi-Fi at home,\nMonday,\n\nTime (ms),RTT ms\n0,40\n100,NaN\n200,80.500"
            })
    void aTraceHoldsEachSampleAndLoops(String content) throws IOException {
        Conditions.Channel link = Trace.read(file(content)).open(new Dice(0));

        assertThat(LongStream.of(0, 99, 150, 299, 300).map(millis -> link.delayNanos(millis * Nanos.MILLI)))
                .containsExactly(20_000_000L, 20_000_000L, Conditions.LOST, 40_250_000L, 20_000_000L);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "100;44,5|decimal point",
                "100,fast|must be a number",
                "100,#N/A|must be a number",
                "#DIV/0!,5|must be a number",
                "100,-3|must be a number",
                "10,40|earlier"
            })
    void aBadTraceNamesTheLineAndTheCause(String line, String cause) {
        assertThatThrownBy(() -> Trace.read(file("time_ms,rtt_ms\n50,40\n" + line)))
                .hasMessageContaining("line 3")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "time_ms;rtt_ms/0;40,5/1.000;41|line 3: time_ms is '1.000'|thousands separator",
                "time_ms;rtt_ms/0;40/500;1.250|line 3: rtt_ms is '1.250'|thousands separator",
                "time_ms;rtt_ms/0;40.5/1,000;41|line 3: time_ms is '1,000'|thousands separator",
                "time_ms,rtt_ms/0,40/\"1,000\",41|line 3: time_ms is '1,000'|thousands separator",
                "time_ms;rtt_ms/0;40/1.000,5;41|line 3: time_ms|no thousands separator",
                "My link/time_ms,ping/0,40|line 2|no column rtt_ms"
            })
    void aTableThatCouldBeMisreadIsRefused(String lines, String place, String cause) {
        assertThatThrownBy(() -> Trace.read(file(lines.replace('/', '\n')))).hasMessageContainingAll(place, cause);
    }

    @Test
    void aTickWithAThousandsSeparatorIsNotReadAsOne() {
        assertThatThrownBy(() -> Keys.read(file("round;seat;tick;keys\n1;0;1.000;5")))
                .hasMessageContainingAll("line 2", "1.000", "thousands separator");
    }

    @Test
    void keysPlayTheirRoundsBackToBack() throws IOException {
        Keys keys = Keys.read(file("round\tseat\ttick\tkeys\n1\t0\t2\t5\n1\t1\t3\t9\n2\t0\t1\t6\n2\t1\t2\t1\n"));
        var match = Simulation.of(Toy.HELD)
                .delay(0)
                .everyPlayer(m -> m.controls(keys))
                .start();

        var seen = new ArrayList<Integer>();
        for (int tick = 1; tick <= 10; tick++) {
            int next = tick;
            match.runUntil(() -> match.player(0).tick() >= next);
            seen.add(match.player(0).game().latest[0]);
        }
        assertThat(seen).containsExactly(0, 0, 5, 5, 0, 6, 6, 0, 0, 5);
    }

    @Test
    void burstsKeepTheShareOfLostPackets() {
        Conditions.Channel link = Profile.BURSTY.open(new Dice(1));
        String fates = LongStream.range(0, 200_000)
                .mapToObj(i -> link.delayNanos(i) == Conditions.LOST ? "x" : " ")
                .collect(Collectors.joining());
        double lost = fates.replace(" ", "").length();

        assertThat(lost / fates.length()).isCloseTo(0.05, within(0.005));
        assertThat(lost / fates.strip().split(" +", -1).length).isCloseTo(6, within(0.5));
    }
}
