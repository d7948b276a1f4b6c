package dev.evenstep.bench;

import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Options;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Stats;
import dev.evenstep.client.Client;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.net.trust.AesGcmPacketCipher;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.room.ControlConnection;
import dev.evenstep.room.Room;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.ClientIoDriver;
import dev.evenstep.transport.DatagramSender;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;

/** A server's room and its clients in one thread, on virtual time, with a fixed delay between them and no sockets. */
final class Bench<G extends Game> {
    private static final RoomCode CODE = new RoomCode("K7QM2");
    private static final long FRAME = Nanos.SECOND / 60 + 1;
    private static final int FRAMES_EACH_WAY = 3;

    private record Delivery<T>(long due, Consumer<T> action) {}

    private final Room room;
    private final List<Client<G>> clients = new ArrayList<>();
    private final Queue<Delivery<Room>> toRoom = new ArrayDeque<>();
    private long now;

    /** Runs until the match has begun, with the game's bot on each client. */
    Bench(GameType<G> type, Rules rules, long seed) {
        room = new Room(
                CODE, type.info(), rules, new Dice(seed)::nextLong, AesGcmPacketCipher::new, new RoomEnvironment() {
                    @Override
                    public Optional<GameType<?>> game() {
                        return Optional.of(type);
                    }
                });
        while (clients.size() < rules.memberSeats()) {
            clients.add(new Client<>(
                    type, CODE, type.bot(), new Options(), new Wires(clients.size()), HistoryListener.NONE));
        }
        while (room.tick().orElse(0) == 0) {
            runClients();
            runRoom();
        }
    }

    /** How many ticks the match has had, or -1 once it is over. */
    int tick() {
        return room.tick().orElse(-1);
    }

    /** Moves on by a frame, in which each client reads what it has been sent and gives its input. */
    void runClients() {
        now += FRAME;
        clients.forEach(Client::update);
    }

    /** All that the room does in a frame: it opens what has come, steps the game, and codes and seals the views. */
    long runRoom() {
        while (!toRoom.isEmpty() && toRoom.element().due() <= now) {
            toRoom.remove().action().accept(room);
        }
        return room.advance(now);
    }

    private <T> Delivery<T> later(Consumer<T> action) {
        return new Delivery<>(now + FRAMES_EACH_WAY * FRAME, action);
    }

    private static ControlChannel lineTo(Consumer<byte[]> receiver) {
        return new ControlChannel() {
            @Override
            public void send(byte[] message) {
                receiver.accept(message);
            }

            @Override
            public void close() {}
        };
    }

    private final class Wires implements ClientIoDriver {
        private final int index;
        private final Queue<Delivery<Inbox>> toClient = new ArrayDeque<>();

        private final DatagramSender down = (bytes, length) -> {
            byte[] copy = Arrays.copyOf(bytes, length);
            toClient.add(later(inbox -> inbox.datagram(this.up, copy, length, now)));
        };

        private final DatagramSender up = (bytes, length) -> {
            byte[] copy = Arrays.copyOf(bytes, length);
            toRoom.add(later(room -> room.receive(down, copy, length, now)));
        };

        Wires(int index) {
            this.index = index;
        }

        @Override
        public ControlChannel dial() {
            ControlConnection connection = room.connect(
                    lineTo(bytes -> toClient.add(later(inbox -> inbox.message(bytes, now)))), AuthResult.ANYONE);
            return lineTo(bytes -> toRoom.add(later(room -> room.receive(connection, bytes, now))));
        }

        @Override
        public Bytes token() {
            return Bytes.of(
                    ByteBuffer.allocate(MessageCodec.KEY_BYTES).putInt(index).array());
        }

        @Override
        public Optional<String> saveReport(String name, Bytes content) {
            return Optional.empty();
        }

        @Override
        public void close() {}

        @Override
        public Optional<Datagrams> datagrams() {
            return Optional.of(new Datagrams(up, AesGcmPacketCipher::new));
        }

        @Override
        public long poll(Inbox inbox) {
            while (!toClient.isEmpty() && toClient.element().due() <= now) {
                toClient.remove().action().accept(inbox);
            }
            return now;
        }

        @Override
        public long now() {
            return now;
        }

        @Override
        public Stats.Traffic traffic() {
            return Stats.Traffic.NONE;
        }
    }
}
