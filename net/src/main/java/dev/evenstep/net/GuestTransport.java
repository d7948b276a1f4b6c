package dev.evenstep.net;

import dev.evenstep.Bytes;
import dev.evenstep.Stats;
import dev.evenstep.client.Transport;
import dev.evenstep.link.DataPath;
import dev.evenstep.wire.Line;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Joins a client to a room in another process. A thread of its own runs one {@link Call} after another. */
final class GuestTransport implements Transport {
    private final Invite invite;
    private final Network network;
    private final SeatToken token;
    private final Mailbox mailbox = new Mailbox();
    private final ExecutorService calls = Executors.newSingleThreadExecutor(this::newThread);
    private final DataPath path = this::sendDatagram;
    private volatile @Nullable Thread thread;
    private volatile @Nullable Uplink uplink;
    private @Nullable Dialled latest;
    private boolean admitted;

    private record Dialled(Call call, Line line) {}

    /** It releases {@code token} when it is closed. */
    GuestTransport(Invite invite, Network network, SeatToken token) {
        this.invite = invite;
        this.network = network;
        this.token = token;
    }

    private Thread newThread(Runnable task) {
        Thread made = Threads.daemon("evenstep-dial", task);
        thread = made;
        return made;
    }

    // Made on the calls' thread, since loading Netty would hold up the game's for many frames.
    private Uplink uplink() {
        Uplink made = uplink;
        if (made == null) {
            made = new Uplink(invite, network, mailbox);
            uplink = made;
        }
        return made;
    }

    @Override
    public Line dial() {
        var call = new Call(invite.address(), mailbox.open());
        if (latest != null) {
            latest.call().drop();
            latest.line().close();
        }
        Future<?> running = calls.submit(() -> call.run(this::uplink, token, goodbyeTime()));
        latest = new Dialled(call, Lines.of(call::post, () -> running.cancel(true)));
        return latest.line();
    }

    @Override
    public void close() {
        Dialled last = latest;
        if (last != null) {
            last.line().close();
        }
        calls.execute(() -> {
            token.release(admitted, last != null && last.call().hasParted());
            Optional.ofNullable(uplink).ifPresent(Uplink::close);
        });
        calls.shutdown();
    }

    @Override
    public void awaitClosed() {
        Optional.ofNullable(thread)
                .ifPresent(running -> Threads.awaitEnd(running, goodbyeTime().plus(ControlStream.LINGER)));
    }

    private Duration goodbyeTime() {
        return ControlStream.LINGER.plus(network.impairment.delay());
    }

    private void sendDatagram(byte[] datagram, int length) {
        // The keys for datagrams come with the room's welcome.
        admitted = true;
        Uplink open = uplink;
        if (open != null) {
            open.send(Arrays.copyOf(datagram, length));
        }
    }

    @Override
    public Bytes token() {
        return token.bytes;
    }

    @Override
    public Optional<String> keep(String name, Bytes content) {
        return new ReportFolder(network.home).keep(name, content);
    }

    @Override
    public DataPath path() {
        return path;
    }

    @Override
    public long poll(Inbox inbox) {
        return mailbox.poll(inbox);
    }

    @Override
    public Stats.Traffic traffic() {
        Uplink open = uplink;
        return open == null ? Stats.Traffic.NONE : open.traffic();
    }
}
