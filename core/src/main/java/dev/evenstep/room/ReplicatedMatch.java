package dev.evenstep.room;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Text;
import dev.evenstep.Viewable;
import dev.evenstep.input.HistoryListener;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.PartSource;
import dev.evenstep.input.Snapshot;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.Ended;
import dev.evenstep.protocol.Message.Hash;
import dev.evenstep.protocol.Message.LoadSnapshot;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.ReplicationTag;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.replication.ElectionState;
import dev.evenstep.replication.ViewSender;
import dev.evenstep.rollback.GameFailureFormatter;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A match with views. Each row is confirmed when the clock reaches it, with whatever input has come, so nobody waits for
 * anybody. The {@link AuthoritativeWorld} turns rows into parts, and each member's channel sends it its share of them.
 */
final class ReplicatedMatch implements Match, AuthoritativeWorld.Listener {
    /** Members take turns in two groups. */
    private static final int TURNS_A_SECOND = 2 * ViewSender.PER_SECOND;

    private final GameInfo game;
    private final Setup setup;
    private final IntSupplier runs;
    private final RoomEnvironment environment;
    private final HistoryListener history;
    private final long originMicros;
    private final MatchClock clock;
    private final InputLog log;
    private final InputCell cell;
    private final List<ReplicationChannel> channels = new ArrayList<>();

    private final SpectatorDelay spectatorDelay;

    /** Null unless the rules delay spectators. */
    private final @Nullable DelayedViews delayed;

    private @Nullable AuthoritativeWorld world;
    private long nextTurn = Long.MIN_VALUE;
    private boolean over;
    private int minSeats;
    private @Nullable MigrationPause migrationPause;

    /** What {@link #canMove} has saved for {@link #pack}. */
    private @Nullable Snapshot movingState;

    private ReplicatedMatch(
            GameInfo game, Setup setup, long originMicros, IntSupplier runs, RoomEnvironment environment) {
        this.game = game;
        this.setup = setup;
        this.runs = runs;
        this.environment = environment;
        Rules rules = setup.rules();
        this.originMicros = originMicros;
        // A room that was held up catches up by a quarter of a second at most.
        clock = new MatchClock(originMicros * Nanos.MICRO, game.tickRate(), game.tickRate() / 4);
        log = new InputLog(game, rules.seats());
        cell = log.newCell();
        history = environment.history();
        spectatorDelay = new SpectatorDelay(game, rules, clock);
        delayed = rules.spectators().delay().isZero() ? null : new DelayedViews(game, rules);
    }

    /** Tells the members to begin. {@code runs} gives numbers that the room has never used. */
    ReplicatedMatch(
            GameInfo game, Setup setup, List<Member> members, IntSupplier runs, RoomEnvironment environment, long now) {
        this(game, setup, (now + setup.rules().countdown().toNanos()) / Nanos.MICRO, runs, environment);
        Rules rules = setup.rules();
        history.begin(setup);
        environment.onEvent(RoomEnvironment.Event.MATCH_BEGAN, 0, rules.variant());
        int run = runs.getAsInt();
        for (Member member : members) {
            var channel = new ReplicationChannel(member, run, game, rules, clock, now);
            if (!member.seats.isEmpty()) {
                channel.input.seat(member.seats, 0, true);
            }
            channels.add(channel);
            member.send(new Begin(run, 0, originMicros, channel.delay()));
        }
        minSeats = Math.max(game.variant(rules.variant()).minSeats(), Math.min(2, heldSeats()));
        try {
            world = rules.mode() == Mode.ELECTED
                    ? new PlayerSimulatedWorld(
                            game, setup, log, channels, runs, history, environment, spectatorDelay, this)
                    : new RoomSimulatedWorld(environment.game().orElseThrow(), setup, Snapshot.START, history, this);
        } catch (GameException e) {
            fail(e);
        }
    }

    /** Carries on an authoritative match that another room has packed, after its setup. */
    static ReplicatedMatch unpack(
            ByteReader in,
            GameInfo game,
            Setup setup,
            LobbyRoster roster,
            IntSupplier runs,
            RoomEnvironment environment,
            long now)
            throws MalformedException {
        var match = new ReplicatedMatch(game, setup, in.varlong(Nanos.MAX_MICROS), runs, environment);
        match.minSeats = in.varint();
        match.clock.slip(in.varint());
        var state = new Snapshot(in.varint(), in.bytes(Limits.STATE_BYTES));
        match.log.restart(state.tick());
        match.channels.addAll(in.list(
                Limits.MEMBERS,
                i -> new ReplicationChannel(
                                roster.member(i.varint()).orElseThrow(),
                                i.varint(),
                                game,
                                setup.rules(),
                                match.clock,
                                now)
                        .unpack(i)));
        if (match.delayed != null) {
            match.delayed.unpack(in);
        }
        match.migrationPause = new MigrationPause(match.clock, roster.members(), now);
        try {
            match.world = new RoomSimulatedWorld(environment.game().orElseThrow(), setup, state, match.history, match);
        } catch (GameException e) {
            match.fail(e);
        }
        return match;
    }

    /** An elected match has its game in a player's process, and is left to finish. A game that cannot be saved ends its match. */
    @Override
    public boolean canMove() {
        try {
            movingState = world instanceof RoomSimulatedWorld own ? own.snapshot() : null;
        } catch (GameException e) {
            fail(e);
        }
        return movingState != null;
    }

    @Override
    public void pack(ByteWriter out) {
        Snapshot state = requireNonNull(movingState);
        movingState = null;
        ValueCodec.write(out, setup);
        out.varint(originMicros)
                .varint(minSeats)
                .varint(clock.slip())
                .varint(state.tick())
                .bytes(state.state());
        out.list(
                channels,
                (to, channel) -> channel.pack(to.varint(channel.member.id).varint(channel.run)));
        if (delayed != null) {
            delayed.pack(out);
        }
    }

    @Override
    public int confirmed() {
        return log.end();
    }

    @Override
    public Setup setup() {
        return setup;
    }

    @Override
    public long heldBytes(MemoryMeter meter) {
        return Match.uncountedBytes(setup, meter)
                + (world == null ? 0 : world.heldBytes(meter))
                + (delayed == null ? 0 : delayed.extraBytes());
    }

    @Override
    public long heldBytes(Member member) {
        return (member.views == null ? 0 : member.views.views.heldBytes())
                + (world == null ? 0 : world.heldBytes(member));
    }

    @Override
    public boolean isOver() {
        return over;
    }

    @Override
    public void enter(Member member, long now) {
        channels.remove(member.views);
        var channel = new ReplicationChannel(member, runs.getAsInt(), game, setup.rules(), clock, now);
        if (delayed != null && !spectatorDelay.appliesTo(member)) {
            channel.nextDelayedEffect = delayed.effectsRecorded();
        }
        channels.add(channel);
        member.send(new Begin(0, 0, originMicros, channel.delay()));
        member.send(new LoadSnapshot(channel.run, 0, Bytes.EMPTY));
        if (world != null) {
            world.enter(member);
        }
    }

    @Override
    public void reseat() {
        for (ReplicationChannel channel : channels) {
            if (channel.input.isPresent() && !channel.input.seats().equals(channel.member.seats)) {
                channel.input.goAway();
            }
            if (!spectatorDelay.appliesTo(channel.member)) {
                catchUp(channel);
            }
        }
    }

    /** Gives a channel the effects that were still being withheld from it, if it was a delayed spectator's. */
    private void catchUp(ReplicationChannel channel) {
        if (delayed != null) {
            delayed.effectsFrom(channel.nextDelayedEffect).forEach(channel.views::add);
            channel.nextDelayedEffect = delayed.effectsRecorded();
        }
    }

    @Override
    public void leave(Member member, Ending.Reason reason) {
        if (channels.remove(member.views)) {
            member.views = null;
            if (world != null) {
                world.leave(member);
            }

            if (!member.seats.isEmpty() && heldSeats() < minSeats) {
                end(reason, Match.departure(member, reason));
            }
        }
    }

    private int heldSeats() {
        return setup.rules().views().bots()
                + channels.stream()
                        .mapToInt(channel -> channel.member.seats.size())
                        .sum();
    }

    @Override
    public void receive(Member member, ByteReader in, long now) throws MalformedException {
        ReplicationChannel channel = member.views;
        int tag = in.varint();
        if (ReplicationTag.isLease(tag) && world != null) {
            world.receive(member, ReplicationTag.number(tag), in);
        } else if (channel != null && tag == ReplicationTag.ofRun(channel.run) && channel.receive(in, now)) {
            double roundTrip = Nanos.toTicks(2 * member.link.roundTrip().oneWayBoundNanos(), game.tickRate());
            channel.input.seat(member.seats, log.end() + (int) Math.min(roundTrip, game.maxLead()) + 1, false);
        }
    }

    @Override
    public void receive(Member member, Message message, long now) throws MalformedException {
        if (message instanceof Hash hash && member.views != null && hash.run() == member.views.run) {
            // The only thing that a member can report here is that its copy of the game has failed.
            leave(member, Ending.Reason.GAME_ERROR);
        } else if (member.views != null && world != null) {
            world.receive(member, message);
        }
    }

    @Override
    public long advance(long now) {
        AuthoritativeWorld world = this.world;
        if (world == null) {
            return Nanos.NEVER;
        }
        // Taken once for all the calls below, so that the room waits for at most one call by the host's own thread.
        GameCallGuard.Lock lock = world instanceof RoomSimulatedWorld ? GameCallGuard.lock() : GameCallGuard.Lock.NONE;
        lock.lock();
        try {
            clock.reanchor(log.end(), now);
            migrationPause = migrationPause != null && migrationPause.holds(now) ? migrationPause : null;
            while (!over && migrationPause == null && now >= nextRowAt()) {
                addRow(now);
                world.row(log);
            }
            long turn = (long) Math.floor((double) (now - originMicros * Nanos.MICRO) * TURNS_A_SECOND / Nanos.SECOND);
            if (turn >= nextTurn && !over) {
                send(world, turn, turn > nextTurn, now);
                nextTurn = turn + 1;
            }
        } catch (GameException e) {
            fail(e);
        } finally {
            lock.unlock();
        }
        return Math.min(
                migrationPause == null ? nextRowAt() : Nanos.NEVER,
                originMicros * Nanos.MICRO + (long) Math.ceil((double) nextTurn * Nanos.SECOND / TURNS_A_SECOND) + 1);
    }

    private long nextRowAt() {
        int tick = log.column(0).end();
        return tick < setup.rules().tickLimit() ? clock.nanosAt(tick) + 1 : Nanos.NEVER;
    }

    private void addRow(long now) {
        int tick = log.end();
        cell.markAway();
        for (int seat = 0; seat < log.seats(); seat++) {
            log.column(seat).append(cell);
        }
        for (int i = 0; i < channels.size(); i++) {
            channels.get(i).input.fill(log, tick, cell, now);
        }
    }

    /** Serves the group whose turn it is, or both if a turn was missed. */
    private void send(AuthoritativeWorld world, long turn, boolean both, long now) {
        world.turn(now);
        PartSource source = world.source();
        if (source != null) {
            history.shown(source);
        }
        if (delayed != null) {
            if (source != null) {
                delayed.record(source);
            }
            delayed.release(spectatorDelay.releasedTick(now), this::releaseEffect);
        }
        for (int i = 0; i < channels.size(); i++) {
            ReplicationChannel channel = channels.get(i);
            if (channel.member.isDormant()) {
                channel.member.link.idle(now);
            } else if (both || (i + turn) % 2 == 0) {
                send(channel, world, now);
            }
        }
    }

    private void send(ReplicationChannel channel, AuthoritativeWorld world, long now) {
        if (delayed != null && spectatorDelay.appliesTo(channel.member)) {
            // One that has just lost its seat has seen later views, and waits until the delayed ones have caught up.
            boolean isNews = delayed.tick() >= Math.max(0, channel.shownTick());
            channel.send(isNews ? delayed : null, ElectionState.NOBODY, now);
        } else {
            channel.send(world.source(), world.authority(), now);
        }
    }

    private void releaseEffect(Effect effect, long number) {
        for (ReplicationChannel channel : channels) {
            if (channel.nextDelayedEffect <= number) {
                channel.nextDelayedEffect = number + 1;
                channel.views.add(effect);
            }
        }
    }

    @Override
    public void effect(Effect effect, IntPredicate hears) {
        if (delayed != null && hears.test(Viewable.SPECTATOR)) {
            delayed.record(effect);
        }
        for (int i = 0; i < channels.size(); i++) {
            ReplicationChannel channel = channels.get(i);
            if (!spectatorDelay.appliesTo(channel.member)) {
                channel.offer(effect, hears);
                channel.nextDelayedEffect = delayed == null ? 0 : delayed.effectsRecorded();
            }
        }
        history.effect(effect, hears);
    }

    @Override
    public void stopped(Ending.Reason reason) {
        end(reason, Match.conclusion(reason));
    }

    @Override
    public void abandon(String message) {
        channels.clear();
        end(Ending.Reason.LEFT, message);
    }

    /** What was thrown may tell of hidden state, so only the room's own process hears it. */
    private void fail(GameException thrown) {
        String cause = GameFailureFormatter.describe(thrown);
        environment.onEvent(RoomEnvironment.Event.GAME_FAILED, 0, "by tick " + log.end() + ": " + cause);
        String message = "The game failed in the room by tick " + log.end();
        close(
                new Ending(Ending.Reason.GAME_ERROR, log.end(), OptionalLong.empty(), message + ": " + cause),
                member -> member.local ? message + ": " + cause : message + ".");
    }

    /** Gives everyone the last view, so that all see the same result. */
    private void end(Ending.Reason reason, String message) {
        AuthoritativeWorld world = this.world;
        if (over || world == null) {
            return;
        }
        try {
            world.conclude();
            PartSource source = world.source();
            if (source != null) {
                history.shown(source);
            }
            Bytes remaining = delayed == null ? Bytes.EMPTY : delayed.remaining();
            for (ReplicationChannel channel : channels) {
                if (spectatorDelay.appliesTo(channel.member)) {
                    ChunkedTransfer.send(channel.member.stream, TransferKind.REMAINING_VIEWS, channel.run, remaining);
                    catchUp(channel);
                }
                channel.finish(world);
            }
            close(new Ending(reason, source == null ? 0 : source.tick(), world.hash(), message), member -> message);
        } catch (GameException e) {
            fail(e);
        }
    }

    private void close(Ending ending, Function<Member, String> message) {
        over = true;
        environment.onEvent(RoomEnvironment.Event.MATCH_ENDED, 0, Text.slug(ending.reason()));
        history.end(ending);
        channels.forEach(channel -> channel.member.send(
                new Ended(ending.reason(), message.apply(channel.member), ending.tick(), OptionalLong.empty())));
    }
}
