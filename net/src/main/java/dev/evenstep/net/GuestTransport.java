package dev.evenstep.net;

import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Stats;
import dev.evenstep.client.Transport;
import dev.evenstep.link.DataPath;
import dev.evenstep.wire.Line;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Joins a client to a room in another process. A thread of its own dials, then feeds the control stream until the line
 * is closed, which interrupts it. The mailbox, the outbox and the UDP socket do not depend on any one stream.
 */
final class GuestTransport implements Transport {
    // A client's longest message is a 16 KiB chunk, so this is the same bound as a stream's backlog.
    private static final int OUTBOX_MESSAGES = 2048;

    private final Invite invite;
    private final Network network;
    private final Mailbox mailbox = new Mailbox();
    private final BlockingQueue<byte[]> outbox = new LinkedBlockingQueue<>(OUTBOX_MESSAGES);
    private final Thread thread = Threads.daemon("evenstep-dial", this::run);
    private final Line line = Lines.of(this::post, thread::interrupt);
    private final DataPath path = this::sendDatagram;
    private volatile @Nullable Route route;

    private record Route(UdpSocket socket, InetSocketAddress host, BadLink up) {}

    GuestTransport(Invite invite, Network network) {
        this.invite = invite;
        this.network = network;
    }

    void start() {
        thread.start();
    }

    @Override
    public void awaitClosed() {
        Threads.awaitEnd(thread, goodbyeTime().plus(ControlStream.LINGER));
    }

    private Duration goodbyeTime() {
        return ControlStream.LINGER.plus(network.impairment.delay());
    }

    private void run() {
        var loop = new Loop("evenstep-guest");
        try {
            converse(loop);
        } catch (RefusedException e) {
            mailbox.close(e.refusal());
        } catch (IOException | RuntimeException e) {
            mailbox.close(new Refusal(
                    Reason.UNREACHABLE,
                    "This machine cannot connect to " + invite.address() + ": " + Causes.of(e) + "."));
        } catch (InterruptedException e) {
            // The client closed the line before the host had heard of it, so there is nobody to tell.
        } finally {
            loop.stop();
            loop.awaitStop();
        }
    }

    private void converse(Loop loop) throws RefusedException, IOException, InterruptedException {
        var up = new BadLink(loop, network.impairment);
        var down = new BadLink(loop, network.impairment);
        var gone = new CountDownLatch(1);
        ControlStream stream = new Dial(loop, invite, network).open(new ControlStream.Receiver() {
            @Override
            public void message(byte[] bytes) {
                down.control(() -> mailbox.message(bytes));
            }

            @Override
            public void closed() {
                gone.countDown();
                down.control(() -> mailbox.close(lost(invite)));
            }
        });
        InetSocketAddress host = stream.peer;
        // Not connected to the host, which may answer from another of its addresses.
        var local = new InetSocketAddress(host.getAddress().isLoopbackAddress() ? stream.ownAddress : null, 0);
        route = new Route(
                new UdpSocket(loop, local, (from, bytes) -> down.datagram(() -> mailbox.datagram(bytes))), host, up);

        Consumer<byte[]> send = message -> up.control(() -> stream.send(message));
        try {
            while (true) {
                send.accept(outbox.take());
            }
        } catch (InterruptedException lineClosed) {
            outbox.forEach(send);
            up.control(stream::close);
            gone.await(goodbyeTime().toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    static Refusal lost(Invite invite) {
        return new Refusal(
                Reason.HOST_LOST,
                "The connection to " + invite.address() + " broke. Check your network, and join again.");
    }

    private void post(byte[] message) {
        if (!outbox.offer(message)) {
            mailbox.close(new Refusal(Reason.RATE_LIMITED, "This client sent too much too quickly."));
        }
    }

    private void sendDatagram(byte[] datagram, int length) {
        Route open = route;
        if (open != null) {
            byte[] copy = Arrays.copyOf(datagram, length);
            open.up().datagram(() -> open.socket().send(copy, open.host()));
        }
    }

    @Override
    public Line line() {
        return line;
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
        Route open = route;
        return open == null ? Stats.Traffic.NONE : open.socket().traffic();
    }
}
