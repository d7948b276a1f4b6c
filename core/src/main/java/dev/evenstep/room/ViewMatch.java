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
import dev.evenstep.log.Cell;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.log.Snapshot;
import dev.evenstep.log.Source;
import dev.evenstep.play.GameFailure;
import dev.evenstep.state.GameBoundary;
import dev.evenstep.state.GameException;
import dev.evenstep.view.Stance;
import dev.evenstep.view.ViewSender;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Begin;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.Ended;
import dev.evenstep.wire.Message.Hash;
import dev.evenstep.wire.Message.Load;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Values;
import dev.evenstep.wire.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A match with views. Each row is confirmed when the clock reaches it, with whatever input has come, so nobody waits for
 * anybody. The {@link World} turns rows into parts, and each member's feed sends it its share of them.
 */
final class ViewMatch implements Match, World.Audience {
    /** Members take turns in two groups. */
    private static final int TURNS_A_SECOND = 2 * ViewSender.PER_SECOND;

    private final GameInfo game;
    private final Setup setup;
    private final IntSupplier runs;
    private final Keeper keeper;
    private final Journal journal;
    private final long originMicros;
    private final MatchClock clock;
    private final Log log;
    private final Cell cell;
    private final List<ViewFeed> feeds = new ArrayList<>();

    private final SpectatorDelay spectatorDelay;

    /** Null unless the rules delay spectators. */
    private final @Nullable DelayedViews delayed;

    private @Nullable World world;
    private long nextTurn = Long.MIN_VALUE;
    private boolean over;
    private int fewestSeats;
    private @Nullable Arrival arrival;

    /** What {@link #canMove} has saved for {@link #pack}. */
    private @Nullable Snapshot movingState;

    private ViewMatch(GameInfo game, Setup setup, long originMicros, IntSupplier runs, Keeper keeper) {
        this.game = game;
        this.setup = setup;
        this.runs = runs;
        this.keeper = keeper;
        Rules rules = setup.rules();
        this.originMicros = originMicros;
        // A room that was held up catches up by a quarter of a second at most.
        clock = new MatchClock(originMicros * Nanos.MICRO, game.tickRate(), game.tickRate() / 4);
        log = new Log(game, rules.seats());
        cell = log.newCell();
        journal = keeper.journal();
        spectatorDelay = new SpectatorDelay(game, rules, clock);
        delayed = rules.spectators().delay().isZero() ? null : new DelayedViews(game, rules);
    }

    /** Tells the members to begin. {@code runs} gives numbers that the room has never used. */
    ViewMatch(GameInfo game, Setup setup, List<Member> members, IntSupplier runs, Keeper keeper, long now) {
        this(game, setup, (now + setup.rules().countdown().toNanos()) / Nanos.MICRO, runs, keeper);
        Rules rules = setup.rules();
        journal.begin(setup);
        keeper.happened(Keeper.Happening.MATCH_BEGAN, 0, rules.variant());
        int run = runs.getAsInt();
        for (Member member : members) {
            var feed = new ViewFeed(member, run, game, rules, clock, now);
            if (!member.seats.isEmpty()) {
                feed.input.seat(member.seats, 0, true);
            }
            feeds.add(feed);
            member.send(new Begin(run, 0, originMicros, feed.delay()));
        }
        fewestSeats = Math.max(game.variant(rules.variant()).minSeats(), Math.min(2, heldSeats()));
        try {
            world = rules.mode() == Mode.ELECTED
                    ? new ElectedWorld(game, setup, log, feeds, runs, journal, keeper, spectatorDelay, this)
                    : new OwnWorld(keeper.game().orElseThrow(), setup, Snapshot.START, journal, this);
        } catch (GameException e) {
            fail(e);
        }
    }

    /** Carries on an authoritative match that another room has packed, after its setup. */
    static ViewMatch unpack(
            Reader in, GameInfo game, Setup setup, Roster roster, IntSupplier runs, Keeper keeper, long now)
            throws Malformed {
        var match = new ViewMatch(game, setup, in.varlong(Nanos.MAX_MICROS), runs, keeper);
        match.fewestSeats = in.varint();
        match.clock.slip(in.varint());
        var state = new Snapshot(in.varint(), in.bytes(Limits.STATE_BYTES));
        match.log.restart(state.tick());
        match.feeds.addAll(in.list(
                Limits.MEMBERS,
                i -> new ViewFeed(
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
        match.arrival = new Arrival(match.clock, roster.members(), now);
        try {
            match.world = new OwnWorld(keeper.game().orElseThrow(), setup, state, match.journal, match);
        } catch (GameException e) {
            match.fail(e);
        }
        return match;
    }

    /** An elected match has its game in a player's process, and is left to finish. A game that cannot be saved ends its match. */
    @Override
    public boolean canMove() {
        try {
            movingState = world instanceof OwnWorld own ? own.snapshot() : null;
        } catch (GameException e) {
            fail(e);
        }
        return movingState != null;
    }

    @Override
    public void pack(Writer out) {
        Snapshot state = requireNonNull(movingState);
        movingState = null;
        Values.write(out, setup);
        out.varint(originMicros)
                .varint(fewestSeats)
                .varint(clock.slip())
                .varint(state.tick())
                .bytes(state.state());
        out.list(feeds, (to, feed) -> feed.pack(to.varint(feed.member.id).varint(feed.run)));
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
        feeds.remove(member.views);
        var feed = new ViewFeed(member, runs.getAsInt(), game, setup.rules(), clock, now);
        if (delayed != null && !spectatorDelay.appliesTo(member)) {
            feed.nextDelayedEffect = delayed.effectsRecorded();
        }
        feeds.add(feed);
        member.send(new Begin(0, 0, originMicros, feed.delay()));
        member.send(new Load(feed.run, 0, Bytes.EMPTY));
        if (world != null) {
            world.enter(member);
        }
    }

    @Override
    public void reseat() {
        for (ViewFeed feed : feeds) {
            if (feed.input.isPresent() && !feed.input.seats().equals(feed.member.seats)) {
                feed.input.goAway();
            }
            if (!spectatorDelay.appliesTo(feed.member)) {
                catchUp(feed);
            }
        }
    }

    /** Gives a feed the effects that were still being withheld from it, if it was a delayed spectator's. */
    private void catchUp(ViewFeed feed) {
        if (delayed != null) {
            delayed.effectsFrom(feed.nextDelayedEffect).forEach(feed.views::add);
            feed.nextDelayedEffect = delayed.effectsRecorded();
        }
    }

    @Override
    public void leave(Member member, Ending.Reason reason) {
        if (feeds.remove(member.views)) {
            member.views = null;
            if (world != null) {
                world.leave(member);
            }

            if (!member.seats.isEmpty() && heldSeats() < fewestSeats) {
                end(reason, Match.departure(member, reason));
            }
        }
    }

    private int heldSeats() {
        return setup.rules().views().bots()
                + feeds.stream().mapToInt(feed -> feed.member.seats.size()).sum();
    }

    @Override
    public void receive(Member member, Reader in, long now) throws Malformed {
        ViewFeed feed = member.views;
        int tag = in.varint();
        if (tag % 2 == 1 && world != null) {
            world.receive(member, tag / 2, in);
        } else if (feed != null && tag == 2 * feed.run && feed.receive(in, now)) {
            double roundTrip = Nanos.toTicks(2 * member.link.roundTrip().oneWayBoundNanos(), game.tickRate());
            feed.input.seat(member.seats, log.end() + (int) Math.min(roundTrip, game.maxLead()) + 1, false);
        }
    }

    @Override
    public void receive(Member member, Message message, long now) throws Malformed {
        if (message instanceof Hash hash && member.views != null && hash.run() == member.views.run) {
            // The only thing that a member can report here is that its copy of the game has failed.
            leave(member, Ending.Reason.GAME_ERROR);
        } else if (member.views != null && world != null) {
            world.receive(member, message);
        }
    }

    @Override
    public long advance(long now) {
        World world = this.world;
        if (world == null) {
            return Nanos.NEVER;
        }
        // Taken once for all the calls below, so that the room waits for at most one call by the host's own thread.
        GameBoundary.Lock lock = world instanceof OwnWorld ? GameBoundary.lock() : GameBoundary.Lock.NONE;
        lock.lock();
        try {
            clock.reanchor(log.end(), now);
            arrival = arrival != null && arrival.holds(now) ? arrival : null;
            while (!over && arrival == null && now >= nextRowAt()) {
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
                arrival == null ? nextRowAt() : Nanos.NEVER,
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
        for (int i = 0; i < feeds.size(); i++) {
            feeds.get(i).input.fill(log, tick, cell, now);
        }
    }

    /** Serves the group whose turn it is, or both if a turn was missed. */
    private void send(World world, long turn, boolean both, long now) {
        world.turn(now);
        Source source = world.source();
        if (source != null) {
            journal.shown(source);
        }
        if (delayed != null) {
            if (source != null) {
                delayed.record(source);
            }
            delayed.release(spectatorDelay.releasedTick(now), this::releaseEffect);
        }
        for (int i = 0; i < feeds.size(); i++) {
            ViewFeed feed = feeds.get(i);
            if (feed.member.isDormant()) {
                feed.member.link.idle(now);
            } else if (both || (i + turn) % 2 == 0) {
                send(feed, world, now);
            }
        }
    }

    private void send(ViewFeed feed, World world, long now) {
        if (delayed != null && spectatorDelay.appliesTo(feed.member)) {
            // One that has just lost its seat has seen later views, and waits until the delayed ones have caught up.
            boolean isNews = delayed.tick() >= Math.max(0, feed.shownTick());
            feed.send(isNews ? delayed : null, Stance.NOBODY, now);
        } else {
            feed.send(world.source(), world.authority(), now);
        }
    }

    private void releaseEffect(Effect effect, long number) {
        for (ViewFeed feed : feeds) {
            if (feed.nextDelayedEffect <= number) {
                feed.nextDelayedEffect = number + 1;
                feed.views.add(effect);
            }
        }
    }

    @Override
    public void effect(Effect effect, IntPredicate hears) {
        if (delayed != null && hears.test(Viewable.SPECTATOR)) {
            delayed.record(effect);
        }
        for (int i = 0; i < feeds.size(); i++) {
            ViewFeed feed = feeds.get(i);
            if (!spectatorDelay.appliesTo(feed.member)) {
                feed.offer(effect, hears);
                feed.nextDelayedEffect = delayed == null ? 0 : delayed.effectsRecorded();
            }
        }
        journal.effect(effect, hears);
    }

    @Override
    public void stopped(Ending.Reason reason) {
        end(reason, Match.conclusion(reason));
    }

    @Override
    public void abandon(String message) {
        feeds.clear();
        end(Ending.Reason.LEFT, message);
    }

    /** What was thrown may tell of hidden state, so only the room's own process hears it. */
    private void fail(GameException thrown) {
        String cause = GameFailure.describe(thrown);
        keeper.happened(Keeper.Happening.GAME_FAILED, 0, "by tick " + log.end() + ": " + cause);
        String message = "The game failed in the room by tick " + log.end();
        close(
                new Ending(Ending.Reason.GAME_ERROR, log.end(), OptionalLong.empty(), message + ": " + cause),
                member -> member.local ? message + ": " + cause : message + ".");
    }

    /** Gives everyone the last view, so that all see the same result. */
    private void end(Ending.Reason reason, String message) {
        World world = this.world;
        if (over || world == null) {
            return;
        }
        try {
            world.conclude();
            Source source = world.source();
            if (source != null) {
                journal.shown(source);
            }
            Bytes remaining = delayed == null ? Bytes.EMPTY : delayed.remaining();
            for (ViewFeed feed : feeds) {
                if (spectatorDelay.appliesTo(feed.member)) {
                    Chunks.send(feed.member.stream, Cargo.REMAINING_VIEWS, feed.run, remaining);
                    catchUp(feed);
                }
                feed.finish(world);
            }
            close(new Ending(reason, source == null ? 0 : source.tick(), world.hash(), message), member -> message);
        } catch (GameException e) {
            fail(e);
        }
    }

    private void close(Ending ending, Function<Member, String> message) {
        over = true;
        keeper.happened(Keeper.Happening.MATCH_ENDED, 0, Text.slug(ending.reason()));
        journal.end(ending);
        feeds.forEach(feed -> feed.member.send(
                new Ended(ending.reason(), message.apply(feed.member), ending.tick(), OptionalLong.empty())));
    }
}
