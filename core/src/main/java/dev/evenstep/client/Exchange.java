package dev.evenstep.client;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.log.Cadence;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Begin;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The packets of a match whose log a member follows. The room's Feed is its peer, and has their layout. */
final class Exchange<G extends Game> {
    final OwnInput<G> input;
    final Donor donor;
    final Stride<G> stride;

    private final GameInfo game;
    private final Setup setup;
    private final Tether tether;
    private final Journal journal;
    private final boolean hostsRoom;
    private final Cadence cadence;
    /** Names the match on direct paths, where the members' runs may differ. */
    private final int name;

    /** Even while its seats are present; -1 until a late joiner hears from the room. */
    private int stint;

    private int lateInputs;
    // For the header that is being written: its run, and the seats that it asks to have back.
    private @Nullable Run<G> sending;
    private int wanted;

    Exchange(Play.Context<G> context, Begin begin, Setup setup, List<Integer> seats, Journal journal) throws Malformed {
        this.setup = setup;
        this.journal = journal;
        game = context.type().info();
        tether = context.tether();
        hostsRoom = context.transport().hostsRoom();
        name = 1 + (int) (begin.originMicros() % 16381);
        input = new OwnInput<>(game, setup, context.controls(), this::writeHeader);
        donor = new Donor(tether.stream, game);
        stride = new Stride<>(game, context.spectatorDelay(setup.rules()), input, donor);
        cadence = new Cadence(game.tickRate(), setup.rules().late());
        input.delay(begin.delay());
        stint = begin.run() == 0 ? -1 : seats.isEmpty() ? 1 : 0;
        if (stint == 0) {
            input.restart(seats, 0);
            input.pad(0);
        }
    }

    boolean isAway() {
        return stint % 2 != 0;
    }

    int lateInputs() {
        return lateInputs;
    }

    /** Reads a packet from the room, while the lobby gives this member {@code seats}. */
    void receive(Reader in, Run<G> run, List<Integer> seats) throws Malformed {
        if (in.varint() != run.number || run.number == 0) {
            return;
        }
        int flags = in.varint();
        int latest = flags / 8;
        int granted = (flags & 4) == 0 ? 0 : in.varint();
        if ((flags & 2) != 0) {
            donor.capture(in.varint(Rules.NO_LIMIT), run.follower);
        }
        stride.pacer.slip(in.varint());
        int from = in.varint(Rules.NO_LIMIT);
        int taken = in.near(from, Rules.NO_LIMIT);
        if (latest > stint) {
            stint = latest;
            // If the lobby has since given it other seats, this stint is already over.
            List<Integer> playing = stint % 2 == 0 && granted == Log.mask(seats) ? seats : List.of();
            input.restart(playing, taken);
            journal.seated(playing, taken);
            // Direct paths may have let it run beyond the room's clock, which then waits for these very cells.
            input.pad(run.follower.simulated());
        } else if (latest == stint && input.mask() != 0) {
            input.backlog.acknowledge(Math.min(taken, input.tick()));
        }
        if (setup.rules().late() == Late.FILL) {
            lateInputs = Math.max(lateInputs, in.varint());
        }
        if ((flags & 1) != 0) {
            run.hashes.acknowledge(in.near(from, Rules.NO_LIMIT));
        }
        run.read(in, from);
    }

    /** Reads what a member that has {@code heldSeats} sent by a direct path. */
    void hint(int match, int heldSeats, Reader in, Run<G> run) throws Malformed {
        int seats = in.varint();
        if (match == name
                && run.number != 0
                && setup.rules().window() > 0
                && (seats & ~heldSeats) == 0
                && (seats & input.mask()) == 0) {
            run.follower.hints().read(in, seats, in.varint(Rules.NO_LIMIT));
        }
    }

    /** Sends a packet if one is due. Returns false if it is too early for any. */
    boolean send(Run<G> run, List<Integer> seats, long now) {
        if (stride.pacer.position() + (seats.isEmpty() ? stride.trail.ticks() : 0) < -game.maxLead()
                || !tether.isLinked()) {
            return false;
        }
        int tick = input.tick();
        if (input.takeNews()) {
            cadence.news(tether.link());
        }
        if (now
                >= (stride.isStalled() && input.backlog.acknowledged() < tick
                        ? cadence.stalledDueNanos()
                        : cadence.dueNanos(tick, cadence.isHurried(tick)))) {
            sending = run;
            wanted = stint > 0 && isAway() && !stride.isBehind() && !run.follower.isAtEnd() ? Log.mask(seats) : 0;
            do {
                sendPacket(now);
            } while (cadence.takeTwin(now));
            tether.shortcuts.send(name, input, now);
            cadence.sent(tick, slackNanos(run, seats), tether.link(), now);
        }
        return true;
    }

    private void sendPacket(long now) {
        if (input.mask() == 0) {
            input.backlog.sendNothing(tether.link(), 0, now);
        } else {
            input.backlog.send(tether.link(), input.mask(), now);
        }
    }

    /** How long the farthest player can go on with what this one has sent, counted from its arrival at the room. */
    private double slackNanos(Run<G> run, List<Integer> seats) {
        if (seats.isEmpty() && !stride.isBehind()) {
            return Nanos.SECOND;
        }
        // In a host's own process packets cost nothing, and in lockstep each is needed.
        boolean rests = setup.rules().window() > 0 && input.mask() != 0 && !hostsRoom;
        int ticks = input.tick() - run.follower.simulated() + setup.rules().window();
        return rests
                ? (double) ticks * Nanos.SECOND / game.tickRate() - tether.farthestPingMillis * 0.6 * Nanos.MILLI
                : 0;
    }

    private void writeHeader(Writer out, int from) {
        Run<G> run = requireNonNull(sending);
        int confirmed = run.log.end();

        boolean hashed = run.hashes.isDue(tether.now());
        out.varint(run.number)
                .varint(2L * Math.max(0, stint) + (hashed ? 1 : 0))
                .varint(confirmed);
        if (hashed) {
            run.hashes.write(out, confirmed, tether.now());
        }
        out.varint(wanted | input.mask()).near(confirmed, isAway() ? confirmed : from);
    }
}
