package dev.evenstep.net.connect;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.address.Address;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.FailureText;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Leave;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.transport.ReceiveQueue;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One of a guest's connections, from dialling to hanging up. Only the dialling needs a thread. */
final class GuestConnection implements ControlChannel {
    private enum State {
        WANTED,
        /** It closes once what is queued has left. */
        CLOSING,
        /** It is cut, with no goodbye. */
        DROPPED
    }

    private record Open(GuestSocket socket, ControlStream stream, Credentials credentials) {}

    /** Opens the stream. It blocks. */
    @FunctionalInterface
    interface Connector {
        GuestSocket.Opened connect(GuestSocket socket, Receiver receiver)
                throws RefusedException, GuestSocket.RoomGone, IOException, InterruptedException;
    }

    private final Address address;
    private final ReceiveQueue.Slot slot;
    private final FutureTask<?> dialling;

    /** What waits for the stream, and so for the credentials that a Hello may show there. The client bounds it. */
    private final Queue<Function<Credentials, byte[]>> outbox = new ArrayDeque<>();

    private final CountDownLatch gone = new CountDownLatch(1);
    private volatile @Nullable Open open;
    /** Null while the dialling waits for a thread. */
    private volatile @Nullable GuestSocket diallingOn;

    private volatile byte[] lastSent = {};
    private State state = State.WANTED;

    /** {@code onReached} is called before anything is sent to a host whose key has been accepted. */
    GuestConnection(
            Address address,
            ReceiveQueue.Slot slot,
            Supplier<GuestSocket> sockets,
            Connector connector,
            Function<GuestSocket.Opened, Credentials> onReached) {
        this.address = address;
        this.slot = slot;
        dialling = new FutureTask<>(() -> dial(sockets, connector, onReached), null);
    }

    static Refusal broken(Address address) {
        String message = "The connection to " + address + " broke. Check your network, and join again.";
        return new Refusal(Reason.HOST_LOST, message);
    }

    /** A task that blocks until the stream is open or has failed, or the connection is closed. */
    Runnable dialling() {
        return dialling;
    }

    @Override
    public void send(Message message) {
        if (message instanceof Hello hello) {
            enqueue(credentials -> MessageCodec.encode(hello.with(hello.token(), credentials)));
        } else {
            send(MessageCodec.encode(message));
        }
    }

    @Override
    public void send(byte[] message) {
        enqueue(credentials -> message);
    }

    private synchronized void enqueue(Function<Credentials, byte[]> message) {
        if (state == State.WANTED) {
            outbox.add(message);
            flush();
        }
    }

    @Override
    public void close() {
        end(State.CLOSING);
    }

    @Override
    public boolean isHandshaking() {
        GuestSocket socket = diallingOn;
        return !dialling.isDone() && (socket == null || socket.hasReachedHost());
    }

    void drop() {
        end(State.DROPPED);
    }

    private synchronized void end(State how) {
        if (state == State.WANTED) {
            state = how;
            flush();
        }
        dialling.cancel(true);
    }

    private synchronized void flush() {
        Open now = open;
        if (now != null && state == State.DROPPED) {
            now.socket().loop().execute(now.stream()::cut);
        } else if (now != null) {
            while (!outbox.isEmpty()) {
                byte[] message = outbox.remove().apply(now.credentials());
                lastSent = message;
                now.socket().up().control(() -> now.stream().send(message));
            }
            if (state == State.CLOSING) {
                now.socket().up().control(now.stream()::close);
            }
        }
    }

    private void dial(
            Supplier<GuestSocket> sockets, Connector connector, Function<GuestSocket.Opened, Credentials> onReached) {
        try {
            GuestSocket socket = sockets.get();
            diallingOn = socket;
            Runnable onClosed = () -> {
                gone.countDown();
                socket.down().control(() -> slot.close(broken(address), false));
            };
            Consumer<byte[]> onMessage = bytes -> socket.down().control(() -> slot.message(bytes));
            GuestSocket.Opened reached = connector.connect(socket, ControlStream.receiver(onMessage, onClosed));
            open = new Open(socket, reached.stream(), onReached.apply(reached));
            flush();
        } catch (GuestSocket.RoomGone e) {
            slot.close(new Refusal(Reason.HOST_LOST, String.valueOf(e.getMessage())), true);
        } catch (RefusedException e) {
            slot.close(e.refusal(), false);
        } catch (IOException | RuntimeException e) {
            String message = "This machine cannot connect to " + address + ": " + FailureText.of(e) + ".";
            slot.close(new Refusal(Reason.UNREACHABLE, message), false);
        } catch (InterruptedException e) {
            // The host has not heard of this call, so there is nobody to tell.
        }
    }

    /** After closing: whether the client left, and the room either heard that or had already sent it away. */
    boolean awaitParting(Duration limit) {
        Open now = open;
        try {
            boolean closed = now != null && gone.await(limit.toNanos(), TimeUnit.NANOSECONDS);
            boolean hasLeft = Arrays.equals(lastSent, MessageCodec.encode(new Leave()));
            return closed && hasLeft && requireNonNull(now).stream().peerSaidGoodbye();
        } catch (InterruptedException e) {
            return false;
        }
    }
}
