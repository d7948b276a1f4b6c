package dev.evenstep;

import dev.evenstep.client.Client;
import dev.evenstep.client.Transport;
import dev.evenstep.link.DataPath;
import dev.evenstep.link.Seal;
import dev.evenstep.log.Journal;
import dev.evenstep.room.Connection;
import dev.evenstep.room.Keeper;
import dev.evenstep.room.MemoryAccount;
import dev.evenstep.room.Pass;
import dev.evenstep.room.Room;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Welcome;
import dev.evenstep.wire.Messages;
import dev.evenstep.wire.Nanos;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A room and its clients joined by queues, so that a test can put its own bytes into any stream. */
public final class Rig {
    public static final RoomCode CODE = new RoomCode("K7QM2");

    /** Has the code of {@link Adder#VIEWED} alone. */
    public static final Keeper SERVER = new Keeper() {
        @Override
        public Optional<GameType<?>> game() {
            return Optional.of(Adder.VIEWED);
        }
    };

    public final Room room;

    private final List<End> ends = new ArrayList<>();
    private final Queue<Runnable> toRoom = new ArrayDeque<>();
    private final Supplier<MemoryAccount> accounts;
    private long now;

    public Rig(GameInfo game, Rules rules) {
        this(game, rules, SERVER);
    }

    public Rig(GameInfo game, Rules rules, Keeper keeper) {
        this(game, rules, keeper, () -> MemoryAccount.UNLIMITED);
    }

    /** Each member is charged to one of the {@code accounts}. */
    public Rig(GameInfo game, Rules rules, Supplier<MemoryAccount> accounts) {
        this(game, rules, SERVER, accounts);
    }

    private Rig(GameInfo game, Rules rules, Keeper keeper, Supplier<MemoryAccount> accounts) {
        this.accounts = accounts;
        room = new Room(CODE, game, rules.withCountdown(Duration.ZERO), new SplittableRandom(1), keeper);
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
        end.client =
                new Client<>(type, code, (game, input) -> input.putShort(input.tick() / 5), options, end, Journal.NONE);
        return end;
    }

    public static Line lineTo(Consumer<byte[]> to) {
        return new Line() {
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
    public final class End implements Transport {
        public Client<Adder> client;

        private final Queue<Consumer<Inbox>> arrived = new ArrayDeque<>();
        private final DataPath down = (bytes, length) -> {
            byte[] copy = Arrays.copyOf(bytes, length);
            arrived.add(inbox -> inbox.datagram(path(), copy, length, now));
        };
        private final DataPath up = (bytes, length) -> {
            byte[] copy = Arrays.copyOf(bytes, length);
            toRoom.add(() -> room.receive(down, copy, length, now));
        };
        private final Connection connection =
                room.connect(lineTo(this::tellClient), Pass.ANYONE.chargedTo(accounts.get()));
        private Welcome keys;
        private int forged = 1000;

        public void tellClient(byte[] message) {
            try {
                keys = keys == null && Messages.decode(message) instanceof Welcome welcome ? welcome : keys;
            } catch (Malformed e) {
                throw new AssertionError(e);
            }
            arrived.add(inbox -> inbox.message(message, now));
        }

        public void tellRoom(byte[] message) {
            toRoom.add(() -> room.receive(connection, message, now));
        }

        /** Sends any plaintext as an authentic datagram, as the other end could if it were hostile. */
        public void forge(boolean toRoom, byte[] plaintext) {
            var datagram = new byte[plaintext.length + Seal.OVERHEAD];
            new Seal(toRoom ? keys.upKey() : keys.downKey())
                    .seal(keys.link(), forged++, plaintext, plaintext.length, datagram);
            (toRoom ? up : down).send(datagram, datagram.length);
        }

        @Override
        public Line dial() {
            return lineTo(this::tellRoom);
        }

        @Override
        public Bytes token() {
            return Bytes.of(ByteBuffer.allocate(Messages.KEY_BYTES)
                    .putInt(ends.indexOf(this))
                    .array());
        }

        @Override
        public Optional<String> keep(String name, Bytes content) {
            return Optional.of(name);
        }

        @Override
        public void close() {}

        @Override
        public DataPath path() {
            return up;
        }

        @Override
        public long poll(Inbox inbox) {
            while (!arrived.isEmpty()) {
                arrived.remove().accept(inbox);
            }
            return now;
        }

        @Override
        public Stats.Traffic traffic() {
            return Stats.Traffic.NONE;
        }
    }
}
