package dev.evenstep.net.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import dev.evenstep.input.InputLog;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.SocketFixture;
import dev.evenstep.net.Sum;
import dev.evenstep.replay.HistoryListener;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

class HostedRoomTest extends SocketFixture {
    private long heapBytes = 3L << 30;
    private MemoryBudget memory;
    private Netplay<Sum> owner;

    /** {@code onRow} runs on the room's thread. */
    private Invite open(Rules rules, IntConsumer onRow) throws IOException {
        var history = new HistoryListener() {
            @Override
            public void row(int tick, InputLog log) {
                onRow.accept(tick);
            }
        };
        Home home = Home.at(folder.resolve("host"));
        var settings = new HostedRoom.Settings(
                home,
                HostKey.of(home),
                new InetSocketAddress(LOOPBACK, 0),
                TIMEOUT,
                false,
                false,
                Optional.empty(),
                heapBytes,
                Network.defaults(),
                Optional.empty());
        var room = new HostedRoom(Sum.TYPE, rules, new Options(), settings, history);
        memory = room.memory();
        owner = seat(room.open(Sum.TYPE, Sum.KEYS, new Options()));
        return room.invites().get(0);
    }

    @Test
    void aRoomThatThrowsIsClosedForEveryone() throws IOException {
        Invite invite = open(Sum.endless(), tick -> {
            throw new IllegalStateException("a bug");
        });

        assertRefused(join(invite), Refusal.Reason.HOST_LOST, "closed the room");
        until(() -> owner.refusal().isPresent() && ourThreads().isEmpty());
        assertThat(owner.refusal().orElseThrow().message()).contains("The room failed", "a bug");
    }

    @Test
    void theHostsOwnClientResumesAfterTheRoomsThreadHasStalled() throws IOException {
        var stall = new Semaphore(0);
        Netplay<Sum> guest = join(open(Sum.ticks(20), tick -> stall.acquireUninterruptibly(tick == 5 ? 1 : 0)));

        until(() -> stall.hasQueuedThreads() && owner.isReconnecting());
        stall.release();

        assertAgreeAt(20, owner, guest);
    }

    @Test
    void aHostingPlayerHasAMemoryBudgetToo() throws IOException {
        heapBytes = 6 << 20;
        Invite invite = open(Sum.endless(), tick -> {});
        assertAdmitted(owner);
        until(() -> memory.usedBytes() > 0);
        long roomAlone = memory.usedBytes();
        Options heavy = new Options().seatSetup(Bytes.of(new byte[Limits.SETUP_BYTES]));

        assertRefused(
                seat(Evenstep.join(invite, Sum.TYPE, Sum.KEYS, heavy, network("guest"))),
                Refusal.Reason.SERVER_FULL,
                "memory");

        until(() -> memory.usedBytes() == roomAlone);
        assertAdmitted(join(invite));
    }
}
