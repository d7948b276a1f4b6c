package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.HiddenDice;
import dev.evenstep.Setup;
import dev.evenstep.link.Silence;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.log.Source;
import dev.evenstep.view.Checkpoint;
import dev.evenstep.view.Relay;
import dev.evenstep.view.Stance;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Claim;
import dev.evenstep.wire.Message.Simulate;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The world of an elected match: a player runs the game. The room passes on claims and judges them as members do, keeps
 * the latest checkpoint, and names a successor when the authority is lost.
 */
final class ElectedWorld implements World {
    /** How long the game may stand still before someone else is asked to run it. */
    private static final long PATIENCE = 1250 * Nanos.MILLI;

    /** How far play may run beyond the latest checkpoint, if there is someone else to ask. */
    private static final long MOST_UNCONFIRMED = 3 * Nanos.SECOND;

    // Longer than a burst of loss, so that a healthy member is not passed over.
    private static final long LIVE = 750 * Nanos.MILLI;
    // A checkpoint that travels more slowly than this is given up.
    private static final int SLOWEST_BYTES_A_SECOND = 64 << 10;

    private final int tickRate;
    private final Setup setup;
    private final Log log;
    private final List<ViewFeed> feeds;
    private final IntSupplier numbers;
    private final Journal journal;
    private final Audience audience;
    private final Keeper keeper;
    private final SpectatorDelay spectatorDelay;
    private final List<Mandate> mandates = new ArrayList<>();

    /** How often each member has let the match down since the last checkpoint. */
    private final Map<Integer, Integer> failures = new HashMap<>();

    private final Silence vacancy = new Silence();
    private Stance stance = new Stance(Stance.NOBODY, 0, Stance.NOBODY);
    private Bytes state = Bytes.EMPTY;

    /** The latest mandate that had something to show. It stays on show until its successor has. */
    private @Nullable Mandate shown;

    /** The parts of the latest checkpoint, which go with the effects that members have heard. */
    private @Nullable Relay confirmed;

    private boolean concluded;

    ElectedWorld(
            GameInfo game,
            Setup setup,
            Log log,
            List<ViewFeed> feeds,
            IntSupplier numbers,
            Journal journal,
            Keeper keeper,
            SpectatorDelay spectatorDelay,
            Audience audience) {
        this.spectatorDelay = spectatorDelay;
        tickRate = game.tickRate();
        this.setup = setup;
        this.log = log;
        this.feeds = feeds;
        this.numbers = numbers;
        this.journal = journal;
        this.keeper = keeper;
        this.audience = audience;
    }

    @Override
    public @Nullable Source source() {
        return concluded && confirmed != null ? confirmed : shown == null ? null : shown.relay;
    }

    @Override
    public int authority() {
        return concluded || shown == null ? Stance.NOBODY : shown.member.id;
    }

    @Override
    public void conclude() {
        concluded = true;
    }

    @Override
    public void row(Log log) {
        journal.row(log.end() - 1, log);
    }

    @Override
    public OptionalLong hash() {
        return OptionalLong.empty();
    }

    @Override
    public long heldBytes(MemoryMeter meter) {
        // The views of a mandate that has ended stay on show, and were its member's until then.
        boolean orphaned = shown != null && !mandates.contains(shown);
        return meter.countOnce(state)
                + (confirmed == null ? 0 : confirmed.heldBytes())
                + (shown != null && orphaned ? shown.heldBytes() : 0);
    }

    @Override
    public long heldBytes(Member member) {
        Mandate mandate = mandateOf(member.id);
        return mandate == null ? 0 : mandate.heldBytes();
    }

    @Override
    public void enter(Member member) {
        // Its new process has none of what the old one simulated.
        leave(member);
        if (stance.watched() != Stance.NOBODY && stance.term() > 0) {
            member.send(stance.claim(true));
        }
    }

    @Override
    public void leave(Member member) {
        if (mandateOf(member.id) != null) {
            hear(member, new Claim(member.id, stance.term(), false));
        }
    }

    @Override
    public void receive(Member member, int number, Reader in) throws Malformed {
        Mandate mandate = mandateOf(member.id);
        if (mandate != null && mandate.number == number) {
            boolean watched = member.id == stance.watched();
            mandate.receive(in, watched);
            shown = watched && mandate.relay.tick() >= 0 ? mandate : shown;
        }
    }

    @Override
    public void receive(Member member, Message message) throws Malformed {
        Mandate mandate = mandateOf(member.id);
        if (message instanceof Claim claim) {
            if (claim.member() != member.id || claim.term() > (claim.starts() ? 0 : stance.term())) {
                throw new Malformed("a claim that only the room can make");
            } else if (!claim.starts() && mandate != null && claim.term() >= mandate.term) {
                // It may have crossed the confirmation of this very world.
                leave(member);
            } else if (!claim.starts() || !member.seats.isEmpty()) {
                hear(member, claim);
            }
        } else if (message instanceof Chunk chunk && mandate != null && chunk.key() == mandate.number) {
            Bytes whole = mandate.chunks.add(chunk).orElse(null);
            if (whole == null) {
                mandate.idle.reset();
            } else if (chunk.cargo() == Cargo.VIEW) {
                var in = new Reader(whole.toArray());
                receive(member, in.varint() / 2, in);
            } else if (member.id == stance.watched()) {
                confirm(mandate, Checkpoint.decode(whole));
            }
        }
    }

    private void hear(Member member, Claim claim) {
        Stance.Verdict verdict = stance.judge(claim);
        if (verdict == Stance.Verdict.OUTDATED) {
            if (stance.watched() != Stance.NOBODY) {
                member.send(stance.claim(true));
            }
            return;
        }
        boolean known = mandateOf(member.id) != null;
        stance = stance.after(claim);
        // A rival that only repeats itself is no news, but the watched one's answer may be to a newcomer.
        if (known != claim.starts() || verdict == Stance.Verdict.ADOPT) {
            feeds.stream().filter(feed -> feed.member != member).forEach(feed -> feed.member.send(claim));
        }
        if (!claim.starts()) {
            mandates.remove(mandateOf(member.id));
        } else if (!known) {
            grant(member);
        }
        if (verdict == Stance.Verdict.CLEAR) {
            failures.merge(member.id, 1, Integer::sum);
            vacancy.reset();
        }
    }

    private void grant(Member member) {
        // A world that starts within the log's reach of the match's start loses none of its ticks.
        boolean fromStart = state.size() == 0 && log.end() < log.reach() / 4;
        var mandate = new Mandate(member, numbers.getAsInt(), stance.term(), setup.rules(), log, fromStart ? 0 : -1);
        mandates.add(mandate);
        member.isOrWasAuthority = true;
        if (state.size() > 0) {
            Chunks.send(member.stream, Cargo.STATE, mandate.number, state);
        }
        member.send(new Simulate(mandate.number, new HiddenDice(setup.seed(), mandate.number).nextLong()));
    }

    private void confirm(Mandate mandate, Checkpoint checkpoint) throws Malformed {
        var parts = new Relay(setup.rules());
        parts.read(checkpoint, log.end());
        confirmed = parts;
        mandate.checkpointed(parts.tick());
        state = checkpoint.snapshot().state();
        failures.clear();
        if (stance.term() == 0) {
            proclaim(mandate.member);
            mandates.retainAll(List.of(mandate));
        }
        checkpoint.effects().forEach(told -> audience.effect(told.effect(), told::isHeardBy));
        checkpoint.outcome().ifPresent(audience::stopped);
    }

    private void proclaim(Member member) {
        stance = new Stance(Stance.NOBODY, stance.term() + 1, member.id);
        feeds.forEach(feed -> feed.member.send(stance.claim(true)));
        keeper.happened(Keeper.Happening.NEW_AUTHORITY, member.id, member.name);
    }

    @Override
    public void turn(long now) {
        Mandate current = mandateOf(stance.watched());
        boolean lost = current == null
                ? stance.term() > 0 || vacancy.nanos(now) > PATIENCE
                : current.isOutOfReach()
                        || mustNotSeeThePresent(current.member)
                        || current.idle.nanos(now) > patience(current);
        boolean unsafe = current != null
                && current.unconfirmedTicks() > Nanos.toTicks((double) (MOST_UNCONFIRMED + transferNanos()), tickRate);
        Member next = lost || unsafe ? successor() : null;
        if (next != null && (lost || next.id != stance.watched())) {
            if (current != null) {
                failures.merge(current.member.id, 1, Integer::sum);
            }
            mandates.clear();
            proclaim(next);
            grant(next);
        }
        for (Mandate mandate : mandates) {
            if (!mandate.member.isDormant() && !mustNotSeeThePresent(mandate.member)) {
                mandate.send(now);
            }
        }
    }

    /** Whoever simulates has the match as it is now, which a delayed spectator may only while nobody has a seat. */
    private boolean mustNotSeeThePresent(Member member) {
        return spectatorDelay.appliesTo(member) && isAnySeated();
    }

    private boolean isAnySeated() {
        return feeds.stream().anyMatch(feed -> !feed.member.seats.isEmpty());
    }

    /** A new authority is allowed the time to be sent its checkpoint, and to make its game. */
    private long patience(Mandate mandate) {
        return mandate.relay.tick() >= 0 || mandate.member.silence.nanos() > PATIENCE
                ? PATIENCE
                : 2 * PATIENCE + transferNanos();
    }

    private long transferNanos() {
        return Nanos.SECOND * state.size() / SLOWEST_BYTES_A_SECOND;
    }

    /** The lowest live id, passing over those that have just failed. A spectator counts only if nobody has a seat. */
    private @Nullable Member successor() {
        boolean anySeated = isAnySeated();
        return feeds.stream()
                .map(feed -> feed.member)
                .filter(member -> member.seats.isEmpty() != anySeated
                        && member.silence.nanos() < LIVE
                        && member.stream.isAttached())
                .min(Comparator.<Member>comparingInt(
                                member -> failures.getOrDefault(member.id, 0) + (member.id == stance.watched() ? 1 : 0))
                        .thenComparingInt(member -> member.id))
                .orElse(null);
    }

    private @Nullable Mandate mandateOf(int member) {
        for (Mandate mandate : mandates) {
            if (mandate.member.id == member) {
                return mandate;
            }
        }
        return null;
    }
}
