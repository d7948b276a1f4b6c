package dev.evenstep.bench;

import dev.evenstep.Entity;
import dev.evenstep.Events;
import dev.evenstep.bench.ShooterWorkload.Monster;
import dev.evenstep.testkit.Player;
import dev.evenstep.testkit.Profile;
import dev.evenstep.testkit.Simulation;
import java.time.Duration;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Measures the {@link ShooterWorkload}. It must be loaded beside the woven game, so it gives its figures by name. */
public final class ShooterRuns {
    private static final int WARM_UP_TICKS = 300;

    private ShooterRuns() {}

    /** What one member draws. */
    private static final class Watcher implements Events {
        final Map<Integer, Long> diedAt = new HashMap<>();
        final DoubleSummaryStatistics goneAfterMillis = new DoubleSummaryStatistics();
        final DoubleSummaryStatistics seen = new DoubleSummaryStatistics();
        final IdentityHashMap<Entity, List<Double>> places = new IdentityHashMap<>();
        long nowNanos;

        /** When the room's game was as it is before its first tick, by its pace since. */
        long tickZeroNanos = Long.MAX_VALUE;

        long drawn;
        long stoodStill;

        @Override
        public void left(Entity entity) {
            places.remove(entity);
            Long died = diedAt.get(entity.id());
            if (died != null) {
                goneAfterMillis.accept((nowNanos - died) / 1e6);
            }
        }

        void afterFrame(ShooterWorkload copy) {
            seen.accept(copy.things.size());
            for (Monster monster : copy.things.of(Monster.class)) {
                List<Double> place = List.of(monster.x(), monster.y());
                drawn++;
                stoodStill += place.equals(places.put(monster, place)) ? 1 : 0;
            }
        }
    }

    /** Plays it in the simulator. Every player's bytes and shots count, and the first player's frames. */
    public static Map<String, Double> onLink(String link, int players, int ticks) {
        var watcher = new Watcher();
        Simulation<ShooterWorkload> match = Simulation.of(ShooterWorkload.type(2_000))
                .players(players)
                .link(Profile.named(link))
                .onServer()
                .player(0, machine -> machine.options().events(watcher))
                .start();
        match.runUntilTick(WARM_UP_TICKS);
        var shots = new HashMap<List<Integer>, Boolean>();
        ShooterWorkload.observer = new ShooterWorkload.Observer() {
            @Override
            public void onShot(int seat, int shot, boolean hit) {
                shots.put(List.of(seat, shot), hit);
            }

            @Override
            public void onDeath(int id) {
                watcher.diedAt.putIfAbsent(id, match.time().toNanos());
            }

            @Override
            public void onMoved(int ticks, long nanos) {
                watcher.tickZeroNanos =
                        Math.min(watcher.tickZeroNanos, match.time().toNanos() - ticks * 1_000_000_000L / 60);
            }
        };
        match.runFor(Duration.ofMillis(20));
        long[] bytesBefore = receivedBytes(match);
        Duration began = match.time();
        var lag = new DoubleSummaryStatistics();
        Player<ShooterWorkload> first = match.player(0);

        for (int frame = 0; frame < ticks; frame++) {
            Duration end = began.plusNanos((frame + 1) * 1_000_000_000L / 60);
            watcher.nowNanos = end.toNanos();
            match.runFor(end.minus(match.time()));
            watcher.afterFrame(first.game());
            lag.accept((watcher.nowNanos - watcher.tickZeroNanos) / 1e6 - first.game().clock.tick * 1000 / 60);
        }
        long[] bytes = receivedBytes(match);
        return Map.of(
                "seen", watcher.seen.getAverage(),
                "mostBytes",
                        IntStream.range(0, players)
                                .mapToDouble(i -> (bytes[i] - bytesBefore[i]) * 60.0 / ticks)
                                .max()
                                .orElseThrow(),
                "shots", (double) shots.size(),
                "hitPercent", 100.0 * Collections.frequency(shots.values(), true) / shots.size(),
                "stillPercent", 100.0 * watcher.stoodStill / watcher.drawn,
                "slowestRemovalMillis", watcher.goneAfterMillis.getMax(),
                "delayMillis", lag.getAverage(),
                "roundTripMillis", first.stats().rttMillis());
    }

    private static long[] receivedBytes(Simulation<?> match) {
        return match.players().stream()
                .mapToLong(player -> player.inbound().sentWireBytes())
                .toArray();
    }

    /** Records a match on {@code wifi}, and times its room as that plays it again alone. The first half warms up. */
    public static Map<String, Double> roomTicks(int players, int monsters, int ticks) {
        Recording.Playback room =
                new Recording(ShooterWorkload.type(monsters), players, Profile.WIFI, 1, 2 * ticks).room();
        room.runUntil(ticks);
        var gameNanos = new AtomicLong();
        ShooterWorkload.observer = new ShooterWorkload.Observer() {
            @Override
            public void onMoved(int ticks, long nanos) {
                gameNanos.addAndGet(nanos);
            }
        };
        long began = System.nanoTime();
        room.runUntil(2 * ticks);
        long nanos = System.nanoTime() - began;
        room.check();
        return Map.of("whole", nanos / 1e6 / ticks, "engine", (nanos - gameNanos.get()) / 1e6 / ticks);
    }
}
