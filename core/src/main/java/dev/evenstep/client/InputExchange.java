package dev.evenstep.client;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.input.HistoryListener;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.SendScheduler;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.MemberInputHeader;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.PresenceEpoch;
import dev.evenstep.protocol.RoomInputHeader;
import dev.evenstep.time.Nanos;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The packets of a match whose log a member follows. The room's InputChannel is the other end. */
final class InputExchange<G extends Game> {
    final LocalInput<G> input;
    final SnapshotSource snapshotSource;
    final TickScheduler<G> tickScheduler;

    private final GameInfo game;
    private final Setup setup;
    private final RoomConnection roomConnection;
    private final HistoryListener history;
    private final boolean hostsRoom;
    private final SendScheduler sendScheduler;
    /** Names the match on direct paths, where the members' runs may differ. */
    private final int name;

    private final MemberInputHeader outgoing = new MemberInputHeader();
    private final RoomInputHeader incoming;

    /** See {@link PresenceEpoch}. */
    private int epoch;

    private int lateInputs;
    // For the header that is being written: its run, and the seats that it asks to have back.
    private @Nullable SimulationRun<G> sending;
    private int wanted;

    InputExchange(
            MatchSession.Context<G> context, Begin begin, Setup setup, List<Integer> seats, HistoryListener history)
            throws MalformedException {
        this.setup = setup;
        this.history = history;
        game = context.type().info();
        roomConnection = context.roomConnection();
        hostsRoom = context.transport().hostsRoom();
        name = 1 + (int) (begin.originMicros() % 16381);
        input = new LocalInput<>(game, setup, context.controls(), this::writeHeader);
        snapshotSource = new SnapshotSource(roomConnection.stream, game);
        tickScheduler = new TickScheduler<>(game, context.spectatorDelay(setup.rules()), input, snapshotSource);
        sendScheduler = new SendScheduler(game.tickRate(), setup.rules().late());
        input.delay(begin.delay());
        incoming = new RoomInputHeader(setup.rules().late());
        if (begin.run() == 0) {
            epoch = PresenceEpoch.UNKNOWN;
        } else if (seats.isEmpty()) {
            epoch = PresenceEpoch.FIRST_AWAY;
        } else {
            epoch = PresenceEpoch.FIRST_PRESENT;
            input.restart(seats, 0);
            input.pad(0);
        }
    }

    boolean isAway() {
        return !PresenceEpoch.isPresent(epoch);
    }

    int lateInputs() {
        return lateInputs;
    }

    /** Reads a packet from the room, while the lobby gives this member {@code seats}. */
    void receive(ByteReader in, SimulationRun<G> run, List<Integer> seats) throws MalformedException {
        if (!incoming.read(in, run.number) || run.number == 0) {
            return;
        }
        if (incoming.captureTick != RoomInputHeader.ABSENT) {
            snapshotSource.capture(incoming.captureTick, run.rollbackSimulation);
        }
        tickScheduler.pacer.slip(incoming.slipTicks);
        if (incoming.epoch > epoch) {
            epoch = incoming.epoch;
            // If the lobby has since given it other seats, this presence epoch is already over.
            List<Integer> playing = !isAway() && incoming.seats == InputLog.mask(seats) ? seats : List.of();
            input.restart(playing, incoming.receivedTick);
            history.seated(playing, incoming.receivedTick);
            // Direct paths may have let it run beyond the room's clock, which then waits for these very cells.
            input.pad(run.rollbackSimulation.simulated());
        } else if (incoming.epoch == epoch && input.mask() != 0) {
            input.inputSender.acknowledge(Math.min(incoming.receivedTick, input.tick()));
        }
        lateInputs = Math.max(lateInputs, incoming.lateInputs);
        if (incoming.checksumAckTick != RoomInputHeader.ABSENT) {
            run.checksumSender.acknowledge(incoming.checksumAckTick);
        }
        run.read(in, incoming.firstTick);
    }

    /** Reads what a member that has {@code heldSeats} sent by a direct path. */
    void hint(int match, int heldSeats, ByteReader in, SimulationRun<G> run) throws MalformedException {
        int seats = in.varint();
        if (match == name
                && run.number != 0
                && setup.rules().window() > 0
                && (seats & ~heldSeats) == 0
                && (seats & input.mask()) == 0) {
            run.rollbackSimulation.peerInputs().read(in, seats, in.varint(Rules.NO_LIMIT));
        }
    }

    /** Sends a packet if one is due. Returns false if it is too early for any. */
    boolean send(SimulationRun<G> run, List<Integer> seats, long now) {
        if (tickScheduler.pacer.position() + (seats.isEmpty() ? tickScheduler.jitterBuffer.ticks() : 0)
                        < -game.maxLead()
                || !roomConnection.isLinked()) {
            return false;
        }
        int tick = input.tick();
        if (input.takeNews()) {
            sendScheduler.news(roomConnection.link());
        }
        if (now
                >= (tickScheduler.isStalled() && input.inputSender.acknowledged() < tick
                        ? sendScheduler.stalledDueNanos()
                        : sendScheduler.dueNanos(tick, sendScheduler.isHurried(tick)))) {
            sending = run;
            wanted = epoch > 0 && isAway() && !tickScheduler.isBehind() && !run.rollbackSimulation.isAtEnd()
                    ? InputLog.mask(seats)
                    : 0;
            do {
                sendPacket(now);
            } while (sendScheduler.takeTwin(now));
            roomConnection.peers.send(name, input, now);
            sendScheduler.sent(tick, slackNanos(run, seats), roomConnection.link(), now);
        }
        return true;
    }

    private void sendPacket(long now) {
        if (input.mask() == 0) {
            input.inputSender.sendNothing(roomConnection.link(), 0, now);
        } else {
            input.inputSender.send(roomConnection.link(), input.mask(), now);
        }
    }

    /** How long the farthest player can go on with what this one has sent, counted from its arrival at the room. */
    private double slackNanos(SimulationRun<G> run, List<Integer> seats) {
        if (seats.isEmpty() && !tickScheduler.isBehind()) {
            return Nanos.SECOND;
        }
        // In a host's own process packets cost nothing, and in lockstep each is needed.
        boolean rests = setup.rules().window() > 0 && input.mask() != 0 && !hostsRoom;
        int ticks = input.tick()
                - run.rollbackSimulation.simulated()
                + setup.rules().window();
        return rests
                ? (double) ticks * Nanos.SECOND / game.tickRate()
                        - roomConnection.farthestPingMillis * 0.6 * Nanos.MILLI
                : 0;
    }

    private void writeHeader(ByteWriter out, int from) {
        SimulationRun<G> run = requireNonNull(sending);
        outgoing.epoch = epoch == PresenceEpoch.UNKNOWN ? PresenceEpoch.FIRST_PRESENT : epoch;
        outgoing.confirmedTick = run.log.end();
        run.checksumSender.attachIfDue(outgoing, roomConnection.now());
        outgoing.seats = wanted | input.mask();
        outgoing.firstTick = isAway() ? outgoing.confirmedTick : from;
        outgoing.write(out, run.number);
    }
}
