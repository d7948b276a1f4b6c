package dev.evenstep.net;

import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.wire.Message.Leave;
import dev.evenstep.wire.Messages;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One of a guest's connections, from dialling to hanging up. */
final class Call {
    private final Address address;
    private final Mailbox.Slot slot;

    // The client keeps each of these until the room acknowledges it, and bounds what it keeps.
    private final BlockingQueue<byte[]> outbox = new LinkedBlockingQueue<>();

    private final CountDownLatch gone = new CountDownLatch(1);
    private volatile boolean dropped;
    private volatile byte[] lastPosted = {};
    private boolean hungUpInOrder;

    Call(Address address, Mailbox.Slot slot) {
        this.address = address;
        this.slot = slot;
    }

    static Refusal broken(Address address) {
        return new Refusal(
                Reason.HOST_LOST, "The connection to " + address + " broke. Check your network, and join again.");
    }

    void post(byte[] message) {
        lastPosted = message;
        outbox.add(message);
    }

    /** Makes the interrupt cut the connection, with no goodbye. */
    void drop() {
        dropped = true;
    }

    /** After {@link #run}: whether the client left, and the room either heard that or had already sent it away. */
    boolean hasParted() {
        return hungUpInOrder && Arrays.equals(lastPosted, Messages.encode(new Leave()));
    }

    /** Dials, then feeds the stream until the thread is interrupted, and then gives what is queued time to leave. */
    void run(Supplier<Uplink> uplinks, SeatToken token, Duration goodbyeTime) {
        try {
            Uplink uplink = uplinks.get();
            ControlStream stream = uplink.connect(receiver(uplink.down));
            try {
                token.store();
                feed(uplink.up, stream, goodbyeTime);
            } finally {
                uplink.loop.execute(stream::cut);
            }
        } catch (Uplink.RoomGone e) {
            slot.close(new Refusal(Reason.HOST_LOST, String.valueOf(e.getMessage())), true);
        } catch (RefusedException e) {
            slot.close(e.refusal(), false);
        } catch (IOException | RuntimeException e) {
            slot.close(
                    new Refusal(
                            Reason.UNREACHABLE,
                            "This machine cannot connect to " + address + ": " + Causes.of(e) + "."),
                    false);
        } catch (InterruptedException e) {
            // The host has not heard of this call, so there is nobody to tell.
        }
    }

    private ControlStream.Receiver receiver(BadLink down) {
        return new ControlStream.Receiver() {
            @Override
            public void message(byte[] bytes) {
                down.control(() -> slot.message(bytes));
            }

            @Override
            public void closed() {
                gone.countDown();
                down.control(() -> slot.close(broken(address), false));
            }
        };
    }

    private void feed(BadLink up, ControlStream stream, Duration goodbyeTime) throws InterruptedException {
        Consumer<byte[]> send = message -> up.control(() -> stream.send(message));
        try {
            while (true) {
                send.accept(outbox.take());
            }
        } catch (InterruptedException hangUp) {
            if (!dropped) {
                outbox.forEach(send);
                up.control(stream::close);
                hungUpInOrder = gone.await(goodbyeTime.toNanos(), TimeUnit.NANOSECONDS) && stream.peerSaidGoodbye();
            }
        }
    }
}
