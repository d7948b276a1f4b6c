package dev.evenstep.state;

import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.Effect;
import dev.evenstep.Entities;
import dev.evenstep.EntityGame;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.HiddenDice;
import dev.evenstep.Input;
import dev.evenstep.Limits;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import dev.evenstep.entity.EntityStore;
import dev.evenstep.entity.PositionHistory;
import dev.evenstep.graph.StepContext;
import dev.evenstep.input.Command;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputLog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;

/** Runs a game on rows of a log. It is the {@link Tick} that the game sees. */
public final class GameStepper implements Tick {

    private final long seed;
    private final List<Effect> effects = new ArrayList<>();
    private final InputCell[] row;
    private final Dice dice = new Dice(0);
    private final boolean hidden;
    private final int tickRate;
    private final PositionHistory positions;
    private final BiConsumer<Game, Tick> stepWithEntities = this::stepWithEntities;
    private List<Command> commands = List.of();
    private int number;
    private boolean seeded;

    private boolean finished;

    public GameStepper(GameInfo info, Setup setup) {
        seed = Dice.mix(setup.seed());
        hidden = setup.rules().mode().hasViews();
        tickRate = info.tickRate();
        positions = hidden && info.input().hasLag() ? PositionHistory.at(tickRate) : PositionHistory.NONE;
        row = new InputCell[setup.seats()];
        Arrays.setAll(row, seat -> new InputCell(info.input()));
    }

    /** Steps the game on row {@code tick}, and returns whether that finished the match. It may throw a {@link GameException}. */
    public boolean step(Game game, int tick, InputLog log) {
        for (int seat = 0; seat < row.length; seat++) {
            log.column(seat).get(tick, row[seat]);
        }
        commands = log.commands().between(tick, tick + 1);
        return step(game, tick);
    }

    /** The same, on the input that the {@link #cell}s have. */
    public boolean step(Game game, int tick) {
        return run(tick, game instanceof EntityGame ? stepWithEntities : Game::step, game);
    }

    private void stepWithEntities(Game game, Tick tick) {
        Entities<?> entities = ((EntityGame) game).entities();
        EntityStore.beginTick(entities, positions);
        game.step(tick);
        EntityStore.endTick(entities);
    }

    /** The input of a seat in the next {@link #run}. It is neutral at first. */
    public InputCell cell(int seat) {
        return row[seat];
    }

    /** Passes a tick, with the input that the {@link #cell}s have, to any method of the game that takes one. */
    public <G> boolean run(int tick, BiConsumer<G, Tick> method, G target) {
        number = tick;
        effects.clear();
        finished = false;
        seeded = false;
        if (!StepContext.isInUse()) {
            GameCallGuard.run(method, target, this);
            return finished;
        }
        // The tick's complement keeps these numbers apart from those of random().
        long outer = StepContext.enter(seedOf(~tick));
        try {
            GameCallGuard.run(method, target, this);
        } finally {
            StepContext.leave(outer);
        }
        return finished;
    }

    /** Where members are not told the match's seed, one tick's draws must not give away another's. */
    private long seedOf(int tick) {
        return hidden ? new HiddenDice(seed, tick).nextLong() : Dice.mix(seed + tick);
    }

    /** What the latest step has emitted. It is valid until the next. */
    public List<Effect> effects() {
        return effects;
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public int seats() {
        return row.length;
    }

    @Override
    public Input input(int seat) {
        return row[seat].rewind();
    }

    @Override
    public List<Bytes> commands(int seat) {
        Objects.checkIndex(seat, row.length);
        return commands.isEmpty()
                ? List.of()
                : commands.stream()
                        .filter(command -> command.seat() == seat)
                        .map(Command::bytes)
                        .toList();
    }

    @Override
    public boolean present(int seat) {
        return !row[seat].isAway();
    }

    @Override
    public double lag(int seat) {
        return hidden ? InputCell.lagTicks(row[seat].lag(), tickRate) : 0;
    }

    @Override
    public Dice random() {
        if (!seeded) {
            seeded = true;
            dice.reseed(seedOf(number));
        }
        return dice;
    }

    @Override
    public void emit(int kind, int seat, long value) {
        add(new Effect(number, kind, seat, value));
    }

    @Override
    public void emit(int kind, int seat, long key, Bytes payload) {
        Limits.check("The size of an effect's payload", payload.size(), 0, Limits.PAYLOAD_BYTES);
        add(new Effect(number, kind, seat, key, payload));
    }

    private void add(Effect effect) {
        Limits.check("The number of effects in a tick", effects.size() + 1, 1, Limits.EFFECTS_PER_TICK);
        effects.add(effect);
    }

    @Override
    public void finish() {
        finished = true;
    }
}
