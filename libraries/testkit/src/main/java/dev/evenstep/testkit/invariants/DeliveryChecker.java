package dev.evenstep.testkit.invariants;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Delivery;
import dev.evenstep.Dice;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Setup;
import dev.evenstep.input.InputLog;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.state.Snapshot;
import dev.evenstep.testkit.Violation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;

/** Sends numbered commands and reliable notes from every member, and checks that each arrives whole, once and in order. */
public final class DeliveryChecker implements HistoryListener {
    /** The kind of the effect by which an elected authority's game tells of a command that it has run. Its value is the {@link #keyOf}. */
    public static final int COMMAND_EFFECT = Integer.MIN_VALUE;

    private static final List<Integer> COMMAND_SIZES =
            List.of(4, 4, 4, 4, 40, 40, 40, 1000, 1000, 20_000, Limits.COMMAND_BYTES);
    private static final int MORE_THAN_A_BURST = 25;

    private record Sent(Sender sender, int number) {}

    private final Dice dice;
    private final List<Sender> senders = new ArrayList<>();
    private final Map<Long, Sent> sent = new LinkedHashMap<>();
    private final Map<Long, Integer> appliedTicks = new HashMap<>();
    private final Set<Long> dropped = new HashSet<>();
    private boolean elected;

    /** A recovered room tells of the rows and effects before this tick again. */
    private int toldUntil;

    private int latestEffectTick = -1;

    /** Once the room has crashed, the notes that were on their way are lost. None may come twice or out of order even so. */
    private boolean mayLoseNotes;

    public DeliveryChecker(Dice dice) {
        this.dice = dice;
    }

    /** Tells a command from all others, and from any part of itself. */
    public static long keyOf(Bytes command) {
        long key = command.size();
        for (byte each : command.toArray()) {
            key = Dice.mix(key + each);
        }
        return key;
    }

    /** One process of a member. */
    public final class Sender implements Events {
        private final Netplay<?> net;
        private final BooleanSupplier isAlive;
        private final int index = senders.size();

        // By the other's index: the number of the next note that this one is to get, and of the first that it must.
        private final Map<Integer, Integer> nextNotes = new HashMap<>();
        private final Map<Integer, Integer> firstNotesOwed = new HashMap<>();

        private int notesSent;
        // Of its latest command that has applied.
        private int latestApplied = -1;
        private int latestTick = -1;
        private int latestSeat;

        public Sender(Netplay<?> net, BooleanSupplier isAlive) {
            this.net = net;
            this.isAlive = isAlive;
            senders.add(this);
        }

        public void sendCommand() {
            var bytes = new byte[COMMAND_SIZES.get(dice.nextInt(COMMAND_SIZES.size()))];
            Arrays.fill(bytes, (byte) dice.nextLong());
            Bytes command = Bytes.of(ByteBuffer.wrap(bytes).putInt(sent.size()).array());
            sent.put(keyOf(command), new Sent(this, sent.size()));
            net.command(command);
        }

        public void sendNotes() {
            senders.stream()
                    .filter(other -> other != this && other.isInRoom())
                    .forEach(other -> other.firstNotesOwed.putIfAbsent(index, notesSent));
            for (int left = dice.nextInt(4) == 0 ? MORE_THAN_A_BURST : 1; left > 0; left--) {
                net.send(
                        Netplay.EVERYONE,
                        Bytes.of(ByteBuffer.allocate(8)
                                .putInt(index)
                                .putInt(notesSent++)
                                .array()),
                        Delivery.RELIABLE);
            }
        }

        private boolean isInRoom() {
            return isAlive.getAsBoolean() && net.lobby().isPresent() && net.phase() != Netplay.Phase.CLOSED;
        }

        @Override
        public void note(Lobby.Member from, Bytes bytes) {
            ByteBuffer note = ByteBuffer.wrap(bytes.toArray());
            int sender = note.getInt();
            int number = note.getInt();
            int expected =
                    nextNotes.getOrDefault(sender, Math.min(number, firstNotesOwed.getOrDefault(sender, number)));
            require(
                    number == expected || (mayLoseNotes && number > expected),
                    from.name() + "'s note " + number + " came in place of note " + expected);
            nextNotes.put(sender, number + 1);
        }

        @Override
        public void commandDropped(int seat, Bytes command) {
            require(
                    !sent.containsKey(keyOf(command)) || dropped.add(keyOf(command)),
                    "a command was reported as dropped twice");
        }

        private boolean hasAllNotes() {
            return firstNotesOwed.keySet().stream()
                    .map(senders::get)
                    .filter(Sender::isInRoom)
                    .allMatch(other -> nextNotes.getOrDefault(other.index, 0) == other.notesSent);
        }
    }

    @Override
    public void begin(Setup setup) {
        elected = setup.rules().mode() == Mode.ELECTED;
    }

    @Override
    public void resume(Setup setup, Snapshot start, int end) {
        toldUntil = elected ? latestEffectTick + 1 : end;
        if (appliedTicks.values().removeIf(tick -> tick >= toldUntil)) {
            senders.forEach(sender -> sender.latestApplied = -1);
            appliedTicks.keySet().stream()
                    .map(key -> requireNonNull(sent.get(key)))
                    .forEach(command ->
                            command.sender.latestApplied = Math.max(command.sender.latestApplied, command.number));
        }
    }

    public void onRoomCrashed() {
        mayLoseNotes = true;
    }

    @Override
    public void row(int tick, InputLog log) {
        if (!elected && tick >= toldUntil) {
            log.commands()
                    .between(tick, tick + 1)
                    .forEach(command -> applied(keyOf(command.bytes()), tick, command.seat()));
        }
    }

    @Override
    public void effect(Effect effect, IntPredicate hears) {
        latestEffectTick = Math.max(latestEffectTick, effect.tick());
        if (elected && effect.kind() == COMMAND_EFFECT && effect.tick() >= toldUntil) {
            applied(effect.value(), effect.tick(), effect.seat());
        }
    }

    /** A command that nobody here has sent is a bot's, or is damaged. A damaged one is missed at the end. */
    private void applied(long key, int tick, int seat) {
        Sent command = sent.get(key);
        if (command != null) {
            // An elected game tells of a tick's commands seat by seat, and a player that was moved may have given some
            // for two.
            boolean onAnotherSeat = command.sender.latestTick == tick && command.sender.latestSeat != seat;
            require(
                    !appliedTicks.containsKey(key) && (command.number > command.sender.latestApplied || onAnotherSeat),
                    "command " + command.number + " applied again, or out of order");
            command.sender.latestApplied = command.number;
            command.sender.latestTick = tick;
            command.sender.latestSeat = seat;
            appliedTicks.put(key, tick);
        }
    }

    /** Whether everyone who is still in the room has every note that was sent while it was there. */
    public boolean haveAllNotesArrived() {
        return mayLoseNotes || senders.stream().filter(Sender::isInRoom).allMatch(Sender::hasAllNotes);
    }

    /** Call it once the match is over. Whoever has played it to its end knows the fate of each of its commands. */
    public void requireAllAccountedFor() {
        require(haveAllNotesArrived(), "a reliable note never arrived");
        sent.forEach((key, command) -> command.sender
                .net
                .ending()
                .filter(DeliveryChecker::isForEveryone)
                .ifPresent(ending -> {
                    boolean applied = appliedTicks.getOrDefault(key, Integer.MAX_VALUE) < ending.tick();
                    require(
                            applied != dropped.contains(key),
                            "command " + command.number
                                    + (applied ? " applied, and was reported as dropped" : " vanished"));
                }));
    }

    private static boolean isForEveryone(Ending ending) {
        return ending.reason() == Ending.Reason.FINISHED || ending.reason() == Ending.Reason.TICK_LIMIT;
    }

    /** How many commands have applied. */
    public int commandsApplied() {
        return appliedTicks.size();
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new Violation(Violation.Invariant.DELIVERY, problem);
        }
    }
}
