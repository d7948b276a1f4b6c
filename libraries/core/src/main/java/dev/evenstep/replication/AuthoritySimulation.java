package dev.evenstep.replication;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.EntityGame;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.Viewable;
import dev.evenstep.entity.EntityPublisher;
import dev.evenstep.entity.VisibleEntities;
import dev.evenstep.input.Command;
import dev.evenstep.input.ControlsReader;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.rollback.RollbackSimulation;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import dev.evenstep.state.PartCodec;
import dev.evenstep.state.PartSource;
import dev.evenstep.state.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one simulation of a match with views, and the source of its parts. Whatever the game's code throws, in any method, is
 * passed on as a {@link GameException}.
 */
public final class AuthoritySimulation<G extends Game> implements PartSource {
    private final InputLog played;
    private final RollbackSimulation<G> simulation;
    private final Viewable game;
    private final GameType<G> type;
    private final Setup setup;

    /** For each seat, the bot that has played it since its player was last there, if one has. */
    private final List<@Nullable ControlsReader<G>> bots;

    private final InputCell cell;
    private final int memberSeats;
    private final PartCodec codec = new PartCodec();
    private final PriorityQuery priorities = new PriorityQuery();
    private final byte[][] versions;
    private final int[] savedAt;
    private final List<Effect> effects = new ArrayList<>();
    private final @Nullable EntityPublisher entities;
    private int bytes;

    /** {@code history} hears of the rows, with the bots' cells in them, and of the hashes. */
    public AuthoritySimulation(GameType<G> type, Setup setup, Snapshot start, HistoryListener history) {
        played = new InputLog(type.info(), setup.seats()).restart(start.tick());
        simulation = new RollbackSimulation<>(type, setup, start, played, history, new Events() {
            @Override
            public void confirmed(Effect effect) {
                effects.add(effect);
            }
        });
        game = WholeStateViewable.of(simulation.game(), type.info());
        this.type = type;
        this.setup = setup;
        bots = new ArrayList<>(Collections.nCopies(setup.seats(), null));
        if (setup.rules().views().bots() > 0) {
            // A game that lacks a bot fails here, and not on its first tick.
            GameCallGuard.get(type::bot);
        }
        cell = played.newCell();
        memberSeats = setup.rules().memberSeats();
        versions = new byte[WholeStateViewable.countParts(game)][];
        savedAt = new int[versions.length];
        Arrays.fill(savedAt, -1);
        entities = game instanceof EntityGame own ? GameCallGuard.get(() -> newPublisher(own)) : null;
    }

    private EntityPublisher newPublisher(EntityGame game) {
        var publisher = new EntityPublisher(game, type.info().tickRate(), tick());
        if (setup.rules().mode() == Mode.ELECTED) {
            publisher.skipLostIds();
        }
        return publisher;
    }

    /** Steps the game on the next of {@code rows}, and returns that tick's effects, valid until the next call. */
    public List<Effect> step(InputLog rows) {
        // A successor is also given the commands that came after the last checkpoint, and runs those on its first tick.
        List<Command> due = rows.commands().between(0, tick() + 1);
        for (int i = 0; i < due.size(); i++) {
            played.commands().add(new Command(tick(), due.get(i).packed()));
        }
        rows.commands().forgetBefore(tick() + 1);
        played.forgetCommandsBehind(tick());
        boolean takesOver = setup.rules().botTakeover() && type.hasBot();
        for (int seat = 0; seat < played.seats(); seat++) {
            if (seat >= memberSeats || (takesOver && rows.column(seat).isAway(tick()))) {
                played.column(seat)
                        .append(bot(seat).read(simulation.game(), seat, Math.max(0, seat - memberSeats), tick(), 0));
            } else {
                played.column(seat).append(rows.column(seat).get(tick(), cell));
                bots.set(seat, null);
            }
        }
        return stepPlayedRow();
    }

    /** The rows that it has run from {@code tick} on, with the bots' cells and the commands. */
    Bytes packPlayedRows(int tick) {
        return new InputCodec(played).pack(new ByteWriter(), tick, tick()).toBytes();
    }

    /** Takes what {@link #packPlayedRows} gave, for {@link #stepPlayedRow}, and returns the tick after them. */
    int addPlayedRows(Bytes packed) throws MalformedException {
        played.forgetCommandsBehind(tick());
        new InputCodec(played).unpack(packed);
        return played.end();
    }

    /** As {@link #step}, on the next row that it already has. */
    List<Effect> stepPlayedRow() {
        effects.clear();
        simulation.step();
        if (simulation.failure().isPresent()) {
            throw new GameException(simulation.failure().get());
        }
        if (entities != null) {
            GameCallGuard.run(
                    (publisher, state) -> publisher.afterStep(state.simulated(), state.isAtEnd()),
                    entities,
                    simulation);
        }
        return effects;
    }

    private ControlsReader<G> bot(int seat) {
        ControlsReader<G> bot = bots.get(seat);
        if (bot == null) {
            bot = new ControlsReader<>(
                    type.bot(),
                    type.info(),
                    setup,
                    (bytes, same) -> played.commands().add(Command.of(tick(), seat, bytes)));
            bots.set(seat, bot);
        }
        return bot;
    }

    /** See {@link Viewable#hears}. */
    public boolean hears(Effect effect, int seat) {
        return GameCallGuard.get(() -> game.hears(effect, seat));
    }

    public RollbackSimulation<G> state() {
        return simulation;
    }

    /** About how much memory the game and its parts take. */
    public long heldBytes() {
        return simulation.heldBytes()
                + bytes
                + (entities == null ? 0 : entities.heldBytes())
                + played.commands().bytes();
    }

    @Override
    public int tick() {
        return simulation.simulated();
    }

    @Override
    public int parts() {
        return versions.length;
    }

    @Override
    public byte[] part(int part) {
        if (savedAt[part] != tick()) {
            bytes -= savedAt[part] < 0 ? 0 : versions[part].length;
            versions[part] = codec.save(game, part, versions[part]);
            savedAt[part] = tick();
            bytes += versions[part].length;
            if (bytes > Limits.VIEW_BYTES) {
                throw new GameException(new IllegalArgumentException("The size of all parts in bytes must be at most "
                        + Limits.VIEW_BYTES + ", not " + bytes + "."));
            }
        }
        return versions[part];
    }

    @Override
    public int priority(int part, int seat) {
        return priorities.of(game, part, seat);
    }

    @Override
    public VisibleEntities entities(List<Integer> seats) {
        return entities == null ? VisibleEntities.NONE : GameCallGuard.get(() -> entities.visibleTo(seats));
    }
}
