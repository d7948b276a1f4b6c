package dev.evenstep.bench;

import dev.evenstep.Dice;
import dev.evenstep.GameType;
import dev.evenstep.Rules;
import dev.evenstep.bench.PlayerEnd.Frame;
import dev.evenstep.bench.RoomEnd.Turn;
import dev.evenstep.testkit.Conditions;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Plays the workload in virtual time, and keeps all that the room and one guest receive. The engine is deterministic, so
 * either can then play the same match again alone, with no network to measure beside it.
 */
final class Recording {
    private static final int GUEST = 1;

    private record Event(long nanos, long order, Runnable action) {}

    private final GameType<?> type;
    private final Rules rules;
    private final Conditions link;
    private final Dice dice;
    private final Queue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::nanos).thenComparingLong(Event::order));
    private final List<PlayerEnd> players = new ArrayList<>();
    private final RoomEnd room;
    private final List<Frame> frames = new ArrayList<>();
    private final List<Turn> turns = new ArrayList<>();
    private final long streamBytesBeforePlay;
    private long order;
    private long now;
    private long wakeAt = Nanos.NEVER;

    // How many frames and turns came before each tick was confirmed at the guest.
    private final int[] framesBefore;
    private final int[] turnsBefore;

    Recording(GameType<?> type, int seats, Conditions link, long seed, int ticks) {
        this.type = type;
        this.link = link;
        rules = type.rules().withSeats(seats).withSeed(seed);
        dice = new Dice(seed);
        room = new RoomEnd(
                type, rules, IntStream.range(0, seats).mapToObj(this::join).toList());
        PlayerEnd guest = players.get(GUEST);
        runUntilConfirmed(guest, 1);
        streamBytesBeforePlay = streamBytes();
        framesBefore = new int[ticks + 1];
        turnsBefore = new int[ticks + 1];
        for (int tick = 0; tick <= ticks; tick++) {
            runUntilConfirmed(guest, tick);
            framesBefore[tick] = frames.size();
            turnsBefore[tick] = turns.size();
        }
    }

    /** What the control streams carried to and from the guests during the match, with their framing. */
    long streamBytesInPlay() {
        return streamBytes() - streamBytesBeforePlay;
    }

    /** The recorded match, as one end plays it again. */
    interface Playback {
        /** Plays on until the guest had confirmed {@code tick} ticks. */
        void runUntil(int tick);

        /** After the last tick, throws unless this end has done just what it did in the recording. */
        void check();
    }

    Playback guest() {
        var guest = new PlayerEnd(type, GUEST, new CountingSender());
        return new Playback() {
            private int next;

            @Override
            public void runUntil(int tick) {
                while (next < framesBefore[tick]) {
                    guest.run(frames.get(next++));
                }
            }

            @Override
            public void check() {
                requireSame(deeds(guest), deeds(players.get(GUEST)));
            }
        };
    }

    Playback room() {
        var again = new RoomEnd(
                type,
                rules,
                Stream.generate(CountingSender::new).limit(players.size()).toList());
        return new Playback() {
            private int next;

            @Override
            public void runUntil(int tick) {
                while (next < turnsBefore[tick]) {
                    again.run(turns.get(next++));
                }
            }

            @Override
            public void check() {
                requireSame(deeds(again), deeds(room));
            }
        };
    }

    private static List<?> deeds(PlayerEnd end) {
        return List.of(end.confirmed(), end.hash(), end.client.stats(), end.outlet.datagramBytes);
    }

    private static List<?> deeds(RoomEnd end) {
        return end.outlets.stream().map(outlet -> outlet.datagramBytes).toList();
    }

    private static void requireSame(List<?> played, List<?> recorded) {
        if (!played.equals(recorded)) {
            throw new IllegalStateException("The playback came to " + played + ", and the match to " + recorded + ".");
        }
    }

    private long streamBytes() {
        return IntStream.range(GUEST, players.size())
                .mapToLong(i -> players.get(i).outlet.streamBytes + room.outlets.get(i).streamBytes)
                .sum();
    }

    private void runUntilConfirmed(PlayerEnd player, int tick) {
        for (long deadline = now + 60 * Nanos.SECOND; player.confirmed() < tick; ) {
            Event event = events.remove();
            now = event.nanos;
            event.action.run();
            if (now > deadline) {
                throw new IllegalStateException("The match did not reach tick " + tick + ".");
            }
        }
    }

    /** Starts a player, and returns the room's way to it. */
    private CountingSender join(int index) {
        double rate = index == GUEST ? Workload.FAST_CLOCK : 1;
        List<Arrival> inbox = new ArrayList<>();
        var player = new PlayerEnd(type, index, new Wire(index, 1, arrival -> turn(new Turn(now, index, arrival))));
        players.add(player);
        repeat(dice.nextDouble(), rate, nanos -> {
            var frame = new Frame(nanos, List.copyOf(inbox));
            inbox.clear();
            player.run(frame);
            if (index == GUEST) {
                frames.add(frame);
            }
        });
        return new Wire(index, rate, inbox::add);
    }

    private void repeat(double frame, double rate, LongConsumer action) {
        at((long) (frame * Nanos.SECOND / Workload.TICK_RATE / rate), () -> {
            action.accept((long) (now * rate));
            repeat(frame + 1, rate, action);
        });
    }

    private void turn(Turn turn) {
        turns.add(turn);
        long wake = room.run(turn);
        if (wake < wakeAt) {
            wakeAt = wake;
            at(wake, () -> {
                if (wake == wakeAt) {
                    wakeAt = Nanos.NEVER;
                    turn(new Turn(now, 0, null));
                }
            });
        }
    }

    private void at(long nanos, Runnable action) {
        events.add(new Event(Math.max(now, nanos), order++, action));
    }

    /** One direction of a player's link. Its control messages all arrive, and in order. */
    private final class Wire extends CountingSender {
        private final Conditions.Channel channel;
        private final double receiversRate;
        private final Consumer<Arrival> receiver;
        private long lastMessageAt;

        Wire(int player, double receiversRate, Consumer<Arrival> receiver) {
            channel = player == 0 ? nanos -> 0 : link.open(new Dice(dice.nextLong()));
            this.receiversRate = receiversRate;
            this.receiver = receiver;
        }

        @Override
        public void send(byte[] datagram, int length) {
            super.send(datagram, length);
            long delay = channel.delayNanos(now);
            if (delay != Conditions.LOST) {
                deliver(Arrays.copyOf(datagram, length), true, now + delay);
            }
        }

        @Override
        public void send(byte[] message) {
            super.send(message);
            long delay;
            do {
                delay = channel.delayNanos(now);
            } while (delay == Conditions.LOST);
            lastMessageAt = Math.max(lastMessageAt, now + delay);
            deliver(message, false, lastMessageAt);
        }

        private void deliver(byte[] bytes, boolean isDatagram, long nanos) {
            at(nanos, () -> receiver.accept(new Arrival(bytes, isDatagram, (long) (nanos * receiversRate))));
        }
    }
}
