package dev.evenstep.games.bomber;

import dev.evenstep.Effect;
import dev.evenstep.Setup;
import dev.evenstep.games.Cell;
import dev.evenstep.games.Row;
import dev.evenstep.games.Snapshot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;

/** A bot for each seat, playing one match through delayed input. */
final class Brawl {
    static final int MINUTE = 3600;

    final List<Effect> effects = new ArrayList<>();
    /** The cells of every tick so far. */
    final List<byte[][]> log = new ArrayList<>();

    final boolean[] away;
    Bomber game;
    int delay;
    long botNanos;
    long livingBotCalls;

    private final Setup setup;
    private final Bot[] bots;
    private final Queue<byte[][]> inTransit = new ArrayDeque<>();
    private byte[][] newest;

    Brawl(int seats, long seed, int delay) {
        this.delay = delay;
        setup = Setup.of(Bomber.TYPE.rules(), seed);
        game = new Bomber(seats, seed);
        away = new boolean[seats];
        bots = new Bot[seats];
        newest = new byte[seats][1];
        restartBots();
    }

    int tick() {
        return log.size();
    }

    Brawl run(int ticks) {
        for (int i = 0; i < ticks && !game.isOver(); i++) {
            // A longer delay repeats the newest input over the gap, and a shorter one leaves calls out.
            while (inTransit.size() < delay) {
                inTransit.add(newest);
            }
            if (inTransit.size() == delay) {
                newest = IntStream.range(0, bots.length).mapToObj(this::ask).toArray(byte[][]::new);
                inTransit.add(newest);
            }
            byte[][] cells = inTransit.remove().clone();
            Arrays.setAll(cells, seat -> away[seat] ? null : cells[seat]);
            var row = new Row(tick(), cells);
            game.step(row);
            effects.addAll(row.effects);
            log.add(cells);
        }
        return this;
    }

    private byte[] ask(int seat) {
        var cell = new Cell(setup, seat, tick() + delay, delay, 1);
        long start = System.nanoTime();
        if (!away[seat]) {
            bots[seat].read(game, cell);
        }
        botNanos += System.nanoTime() - start;
        livingBotCalls +=
                game.phase() == Bomber.Phase.PLAYING && game.player(seat).isAlive() ? 1 : 0;
        return cell.bytes();
    }

    /** Goes on as a member who joins now would: with a fresh game loaded from a snapshot, and fresh bots. */
    void resumeFromSnapshot() {
        Snapshot saved = Snapshot.of(game);
        game = new Bomber(bots.length, setup.seed());
        saved.restore(game);
        restartBots();
    }

    private void restartBots() {
        Arrays.setAll(bots, seat -> new Bot(bots.length, setup.seed(), seat));
    }

    List<Effect> effects(int kind) {
        return effects.stream().filter(e -> e.kind() == kind).toList();
    }

    /** Whether only the victim's own bombs made the flame. */
    static boolean isSelfInflicted(Effect death) {
        return death.value() == 1L << death.seat();
    }
}
