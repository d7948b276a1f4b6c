package dev.evenstep.bench;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Viewing;
import dev.evenstep.games.asteroids.Asteroids;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.net.Evenstep;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.ReplayRecorder;
import dev.evenstep.replay.ViewStreamCodec;
import dev.evenstep.testkit.Simulation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;

/** Opening, verifying and seeking in replays of 18 minutes and of three hours. */
final class ReplayJobs {
    private static final int USUAL_TICKS = 18 * 60 * Workload.TICK_RATE;
    private static final int RECORDED_TICKS = 30 * Workload.TICK_RATE;
    private static final int SEEKS = 100;

    /** A version of a part, as a member was sent it. */
    private record Received(int tick, int part, Bytes bytes) {}

    private ReplayJobs() {}

    static void measure(int scale, Path folder, InterfaceTimings timings) throws Exception {
        int ticks = USUAL_TICKS * scale;
        InterfaceTimings.run(folder, "sim counter --net lan --record log --ticks " + ticks);
        timings.timeCommand("`replay verify`, 18 minutes of `counter`", folder, "replay verify log");
        openAndSeek("18 minutes of the log of `counter`", Counter.TYPE, folder.resolve("log"), timings);

        Path views = folder.resolve("views");
        writeViews(Asteroids.TYPE, Asteroids.TYPE.rules(), ticks, views);
        openAndSeek("18 minutes of views of `asteroids`", Asteroids.TYPE, views, timings);
        writeViews(Blocks.TYPE, Blocks.TYPE.rules("royale").withSeats(100).withBots(98), ticks, views);
        openAndSeek("18 minutes of views of a royale of 100", Blocks.TYPE, views, timings);
    }

    private static <G extends Game> void openAndSeek(String name, GameType<G> type, Path file, InterfaceTimings timings)
            throws Exception {
        var opened = new AtomicReference<Viewing<G>>();
        timings.time("`Evenstep.replay`, " + name, 1, () -> opened.set(Evenstep.replay(file, type, Events.NONE)));
        Viewing<G> replay = requireNonNull(opened.get());
        var dice = new Dice(1);
        double slowest = 0;
        for (int seek = 0; seek < SEEKS; seek++) {
            // Every other one is a step back, and the first goes to the far end.
            int tick = seek == 0
                    ? replay.end() - 1
                    : seek % 2 == 1 ? replay.tick() - 1 : 60 + dice.nextInt(replay.end() - 60);
            slowest = Math.max(slowest, InterfaceTimings.millisOf(() -> replay.seek(tick)));
            if (replay.tick() != tick) {
                throw new IOException("A seek to tick " + tick + " of " + name + " came to " + replay.tick() + ".");
            }
        }
        timings.record("The slowest of 100 seeks in " + name, slowest);
    }

    /** Such a match would take long to simulate, or would end, so the replay has its first half minute again and again. */
    private static <G extends Game> void writeViews(GameType<G> type, Rules rules, int ticks, Path file)
            throws IOException {
        var recorded = new ByteArrayOutputStream();
        Simulation.of(type)
                .rules(usual -> rules.withTickLimit(RECORDED_TICKS))
                .player(1, machine -> machine.options().record(() -> recorded))
                .start()
                .runToEnd();
        Replay sample = Replay.read(new ByteArrayInputStream(recorded.toByteArray()));
        var received = new ArrayList<Received>();
        ViewStreamCodec codec = sample.newViewStream();
        try (OutputStream out = Files.newOutputStream(file)) {
            for (Replay.Views block : sample.views()) {
                codec.read(
                        new ByteReader(block.items().toArray()),
                        Limits.PARTS,
                        (tick, part, bytes) -> received.add(new Received(tick, part, Bytes.of(bytes))));
            }
            ReplayRecorder recorder = ReplayRecorder.ofMember(
                    type.info(),
                    () -> out,
                    failure -> {
                        throw new UncheckedIOException(failure);
                    },
                    false);
            Setup setup = sample.setup();
            recorder.begin(
                    new Setup(setup.rules().withTickLimit(ticks), setup.seed(), setup.ownerBytes(), setup.players()));
            for (int start = 0; start < ticks; start += RECORDED_TICKS) {
                for (Received version : received) {
                    recorder.part(start + version.tick, version.part, version.bytes.toArray());
                }
            }
            recorder.end(new Ending(Ending.Reason.TICK_LIMIT, ticks, OptionalLong.empty(), ""));
        } catch (MalformedException e) {
            throw new IOException(e);
        }
    }
}
