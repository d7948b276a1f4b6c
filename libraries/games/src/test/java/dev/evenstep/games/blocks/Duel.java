package dev.evenstep.games.blocks;

import dev.evenstep.Controls;
import dev.evenstep.Effect;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.games.Cell;
import dev.evenstep.games.Row;
import dev.evenstep.games.Snapshot;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;

/** A bot for each seat, playing one match through delayed input. */
final class Duel {
    static final int MINUTE = 3600;

    final Setup setup;
    Blocks game;
    final List<Effect> effects = new ArrayList<>();
    /** The cells of every tick so far. */
    final List<byte[][]> log = new ArrayList<>();

    int delay;
    /** While set, seat 0's actions wait, as late ones do, and then arrive joined together. */
    boolean blocked;
    /** While set, seat 0 is away: its bot is not asked, and the actions that it had sent are dropped. */
    boolean away;

    private final List<Queue<Sent>> inTransit = List.of(new ArrayDeque<>(), new ArrayDeque<>());
    private Controls<Blocks> bots = Blocks.TYPE.bot();
    private int nextInputTick;

    private record Sent(int tick, byte code) {}

    Duel(long seed, int delay) {
        this(Blocks.TYPE.rules(), seed, delay);
    }

    Duel(Rules rules, long seed, int delay) {
        setup = Setup.of(rules, seed);
        game = Blocks.TYPE.create(setup);
        this.delay = delay;
    }

    int tick() {
        return log.size();
    }

    Duel run(int ticks) {
        for (int i = 0; i < ticks && !game.isOver(); i++) {
            for (; nextInputTick <= tick() + delay; nextInputTick++) {
                IntStream.range(away ? 1 : 0, game.seats()).forEach(this::ask);
            }
            byte[][] cells = {blocked ? new byte[0] : due(0), due(1)};
            if (away) {
                inTransit.get(0).clear();
                cells[0] = null;
            }
            var row = new Row(tick(), cells);
            game.step(row);
            effects.addAll(row.effects);
            log.add(cells);
        }
        return this;
    }

    private void ask(int seat) {
        var cell = new Cell(setup, seat, nextInputTick, nextInputTick - tick(), Action.PER_TICK);
        bots.read(game, cell);
        for (byte code : cell.bytes()) {
            inTransit.get(seat).add(new Sent(nextInputTick, code));
        }
    }

    private byte[] due(int seat) {
        Queue<Sent> queue = inTransit.get(seat);
        var cell = new ByteArrayOutputStream();
        while (cell.size() < Action.PER_TICK && !queue.isEmpty() && queue.peek().tick() <= tick()) {
            cell.write(queue.remove().code());
        }
        return cell.toByteArray();
    }

    void loseActionsInTransit() {
        inTransit.forEach(Queue::clear);
    }

    void restartBots() {
        bots = Blocks.TYPE.bot();
    }

    /** Goes on as a member who joins now would: with a fresh game loaded from a snapshot, and fresh bots. */
    void resumeFromSnapshot() {
        Snapshot saved = Snapshot.of(game);
        game = Blocks.TYPE.create(setup);
        saved.restore(game);
        loseActionsInTransit();
        restartBots();
    }

    List<Effect> effects(int kind, int seat) {
        return effects.stream()
                .filter(e -> e.kind() == kind && e.seat() == seat)
                .toList();
    }

    long rows(int kind, int seat) {
        return effects(kind, seat).stream().mapToLong(Effect::value).sum();
    }
}
