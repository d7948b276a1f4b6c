package dev.evenstep;

import dev.evenstep.client.Client;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.MemoryAccount;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.DatagramHeader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.room.ControlConnection;
import dev.evenstep.room.Room;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.ClientIoDriver;
import dev.evenstep.transport.DatagramSender;
import dev.evenstep.transport.PacketCipher;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A room and its clients joined by queues, so that a test can put its own bytes into any stream. */
public final class RoomFixture {
    public static final RoomCode CODE = new RoomCode("K7QM2");

    /** Has the code of {@link Adder#VIEWED} alone. */
    public static final RoomEnvironment SERVER = new RoomEnvironment() {
        @Override
        public Optional<GameType<?>> game() {
            return Optional.of(Adder.VIEWED);
        }
    };

    /** Its datagrams have a real cipher's size, and it accepts any, so whatever bytes a test sends reach the codecs. */
    public static final PacketCipher PLAIN = new PacketCipher() {
        @Override
        public int encrypt(long number, byte[] plaintext, int length, byte[] datagram) {
            return NONE.encrypt(number, plaintext, length, datagram) + TAG_BYTES;
        }

        @Override
        public int decrypt(long number, byte[] datagram, int length, byte[] plaintext) {
            return length <= OVERHEAD ? NOT_AUTHENTIC : NONE.decrypt(number, datagram, length - TAG_BYTES, plaintext);
        }
    };

    public final Room room;

    private final List<End> ends = new ArrayList<>();
    private final Queue<Runnable> toRoom = new ArrayDeque<>();
    private final Supplier<MemoryAccount> accounts;
    private long now;

    public RoomFixture(GameInfo game, Rules rules) {
        this(game, rules, SERVER);
    }

    public RoomFixture(GameInfo game, Rules rules, RoomEnvironment environment) {
        this(game, rules, environment, () -> MemoryAccount.UNLIMITED);
    }

    /** Each member is charged to one of the {@code accounts}. */
    public RoomFixture(GameInfo game, Rules rules, Supplier<MemoryAccount> accounts) {
        this(game, rules, SERVER, accounts);
    }

    private RoomFixture(GameInfo game, Rules rules, RoomEnvironment environment, Supplier<MemoryAccount> accounts) {
        this.accounts = accounts;
        room = newRoom(game, rules.withCountdown(Duration.ZERO), environment);
    }

    public static Room newRoom(GameInfo game, Rules rules, RoomEnvironment environment) {
        return new Room(CODE, game, rules, new SplittableRandom(1)::nextLong, key -> PLAIN, environment);
    }

    public static Hello hello(GameInfo game, String name, List<String> seats, Bytes token) {
        return new Hello(CODE, game, name, seats, OptionalInt.empty(), token, Credentials.NONE, false);
    }

    /** A new process takes the place, and so the token, of one that is never updated again. */
    public End restart(End dead, GameType<Adder> type, Options options) {
        var end = new End();
        ends.set(ends.indexOf(dead), end);
        return start(end, type, CODE, options);
    }

    public End join(GameType<Adder> type, RoomCode code, Options options) {
        var end = new End();
        ends.add(end);
        return start(end, type, code, options);
    }

    private End start(End end, GameType<Adder> type, RoomCode code, Options options) {
        end.client = new Client<>(
                type, code, (game, input) -> input.putShort(input.tick() / 5), options, end, HistoryListener.NONE);
        return end;
    }

    public static ControlChannel lineTo(Consumer<byte[]> to) {
        return new ControlChannel() {
            @Override
            public void send(byte[] message) {
                to.accept(message);
            }

            @Override
            public void close() {}
        };
    }

    public void run(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            now += Nanos.SECOND / 60;
            ends.forEach(end -> end.client.update());
            while (!toRoom.isEmpty()) {
                toRoom.remove().run();
            }
            room.advance(now);
        }
    }

    /** One client's connection. */
    public final class End implements ClientIoDriver {
        public Client<Adder> client;

        private final Queue<Consumer<Inbox>> arrived = new ArrayDeque<>();
        private final DatagramSender down = (bytes, length) -> {
            byte[] copy = Arrays.copyOf(bytes, length);
            arrived.add(inbox -> inbox.datagram(this.up, copy, length, now));
        };
        private final DatagramSender up = (bytes, length) -> {
            byte[] copy = Arrays.copyOf(bytes, length);
            toRoom.add(() -> room.receive(down, copy, length, now));
        };
        private final ControlConnection connection =
                room.connect(lineTo(this::tellClient), AuthResult.ANYONE.chargedTo(accounts.get()));
        private Welcome keys;
        private int forged = 1000;

        public void tellClient(byte[] message) {
            try {
                keys = keys == null && MessageCodec.decode(message) instanceof Welcome welcome ? welcome : keys;
            } catch (MalformedException e) {
                throw new AssertionError(e);
            }
            arrived.add(inbox -> inbox.message(message, now));
        }

        public void tellRoom(byte[] message) {
            toRoom.add(() -> room.receive(connection, message, now));
        }

        /** Sends any plaintext as an authentic datagram, as the other end could if it were hostile. */
        public void forge(boolean toRoom, byte[] plaintext) {
            var datagram = new byte[plaintext.length + PacketCipher.OVERHEAD];
            DatagramHeader.write(datagram, keys.link(), forged);
            PLAIN.encrypt(forged++, plaintext, plaintext.length, datagram);
            (toRoom ? up : down).send(datagram, datagram.length);
        }

        @Override
        public ControlChannel dial() {
            return lineTo(this::tellRoom);
        }

        @Override
        public Bytes token() {
            return Bytes.of(ByteBuffer.allocate(MessageCodec.KEY_BYTES)
                    .putInt(ends.indexOf(this))
                    .array());
        }

        @Override
        public Optional<String> saveReport(String name, Bytes content) {
            return Optional.of(name);
        }

        @Override
        public void close() {}

        @Override
        public Optional<Datagrams> datagrams() {
            return Optional.of(new Datagrams(up, key -> PLAIN));
        }

        @Override
        public long poll(Inbox inbox) {
            while (!arrived.isEmpty()) {
                arrived.remove().accept(inbox);
            }
            return now;
        }

        @Override
        public long now() {
            return now;
        }
    }
}
