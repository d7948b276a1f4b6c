package dev.evenstep.net.host;

import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.client.Client;
import dev.evenstep.journal.JournalStore;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.MemoryAccount;
import dev.evenstep.net.Home;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.InboundConnection;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.room.ControlConnection;
import dev.evenstep.room.HostRoomEnvironment;
import dev.evenstep.room.Room;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramSender;
import dev.evenstep.transport.PacketCipher;
import dev.evenstep.transport.ReceiveQueue;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;

/** A room on its only member's thread, with no socket or timer. Its time stands still while that member is not updated. */
public final class OfflineRoom {
    /** No frame takes this long, so a longer gap is a pause. */
    private static final long LONGEST_FRAME = 250 * Nanos.MILLI;

    private final Queue<IOException> recordingFailures = new ArrayDeque<>();
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private final ReceiveQueue received = new ReceiveQueue(() -> this.now);
    private final RoomCode code = RoomCode.random(new SecureRandom()::nextLong);
    private final Room room;
    private long polledAt = ProcessClock.now();
    private long now = polledAt;

    public OfflineRoom(GameType<?> type, Rules rules, Options options) {
        var environment = HostRoomEnvironment.of(
                type,
                options,
                "",
                MemoryAccount.UNLIMITED,
                HistoryListener.NONE,
                JournalStore.NONE,
                recordingFailures::add);
        room = new Room(code, type.info(), rules, new SecureRandom()::nextLong, key -> PacketCipher.NONE, environment);
    }

    /** Makes its one member. */
    public <G extends Game> Netplay<G> join(
            GameType<G> type, Controls<? super G> controls, Options options, Home home) {
        var toRoom = new InProcessTransport(tasks::add, this::accept);
        var driver = new RoomOwnerDriver(toRoom, received, home, options.events(), recordingFailures) {
            @Override
            public Optional<Datagrams> datagrams() {
                DatagramSender back = received.inProcessPath();
                DatagramSender path = (datagram, length) -> room.receive(back, datagram, length, now);
                return Optional.of(new Datagrams(path, key -> PacketCipher.NONE));
            }

            @Override
            public long poll(Inbox inbox) {
                runTasks();
                long gap = ProcessClock.now() - polledAt;
                polledAt += gap;
                now += gap > LONGEST_FRAME ? Nanos.MILLI : gap;
                room.advance(now);
                return super.poll(inbox);
            }

            @Override
            public void close() {
                runTasks();
                room.close("The host closed the room.");
            }
        };
        return new Client<>(type, code, controls, options, driver, HistoryListener.NONE);
    }

    private Receiver accept(InboundConnection channel) {
        ControlConnection connection = room.connect(channel, AuthResult.LOCAL);
        return ControlStream.receiver(
                bytes -> room.receive(connection, bytes, now), () -> room.disconnected(connection));
    }

    private void runTasks() {
        while (!tasks.isEmpty()) {
            tasks.remove().run();
        }
    }
}
