package dev.evenstep.net;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.net.port.Address;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.FailureText;
import dev.evenstep.net.port.ReceiveQueue;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Leave;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.MessageCodec;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One of a guest's connections, from dialling to hanging up. Only the dialling needs a thread. */
final class GuestConnection {
    private final Address address;
    private final ReceiveQueue.Slot slot;

    // The client keeps each of these until the room acknowledges it, and bounds what it keeps.
    private final Queue<byte[]> outbox = new ArrayDeque<>();

    private final CompletableFuture<byte[]> firstWord = new CompletableFuture<>();
    private final CountDownLatch gone = new CountDownLatch(1);
    private volatile @Nullable Open open;
    private volatile byte[] lastPosted = {};
    private State state = State.WANTED;

    /** The first message of a client that has not been let in. It waits for the credentials that this host may be shown. */
    private @Nullable Hello hello;

    private record Open(GuestSocket guestSocket, ControlStream stream, Credentials credentials) {}

    private enum State {
        WANTED,
        HUNG_UP,
        DROPPED
    }

    GuestConnection(Address address, ReceiveQueue.Slot slot) {
        this.address = address;
        this.slot = slot;
    }

    static Refusal broken(Address address) {
        return new Refusal(
                Reason.HOST_LOST, "The connection to " + address + " broke. Check your network, and join again.");
    }

    synchronized void post(byte[] message) {
        if (state == State.WANTED) {
            lastPosted = message;
            outbox.add(message);
            flush();
        }
    }

    synchronized void post(Hello first) {
        if (state == State.WANTED) {
            hello = first;
            flush();
        }
    }

    /** Closes the stream once what is queued has left. */
    void hangUp() {
        end(State.HUNG_UP);
    }

    /** Cuts the connection, with no goodbye. */
    void drop() {
        end(State.DROPPED);
    }

    private synchronized void end(State how) {
        if (state == State.WANTED) {
            state = how;
            flush();
        }
    }

    private synchronized void opened(Open now) {
        open = now;
        flush();
    }

    private void flush() {
        Open now = open;
        if (now != null && state == State.DROPPED) {
            now.guestSocket().loop.execute(now.stream()::cut);
        } else if (now != null) {
            if (hello != null) {
                Hello complete = hello.with(hello.token(), now.credentials());
                hello = null;
                now.guestSocket().up.control(() -> now.stream().send(complete));
            }
            outbox.forEach(
                    message -> now.guestSocket().up.control(() -> now.stream().send(message)));
            outbox.clear();
            if (state == State.HUNG_UP) {
                now.guestSocket().up.control(now.stream()::close);
            }
        }
    }

    /** Blocks until the stream is open or has failed, or the thread is interrupted. */
    void dial(Supplier<GuestSocket> sockets, Function<ConnectAttempt, Credentials> onReached, boolean member) {
        try {
            GuestSocket guestSocket = sockets.get();
            GuestSocket.Opened reached = guestSocket.connect(receiver(guestSocket.down), member);
            opened(new Open(guestSocket, reached.stream(), onReached.apply(reached.dial())));
        } catch (GuestSocket.RoomGone e) {
            fail(new Refusal(Reason.HOST_LOST, String.valueOf(e.getMessage())), true);
        } catch (RefusedException e) {
            fail(e.refusal(), false);
        } catch (IOException | RuntimeException e) {
            fail(
                    new Refusal(
                            Reason.UNREACHABLE,
                            "This machine cannot connect to " + address + ": " + FailureText.of(e) + "."),
                    false);
        } catch (InterruptedException e) {
            // The host has not heard of this call, so there is nobody to tell.
        }
    }

    private void fail(Refusal why, boolean unrecoverable) {
        slot.close(why, unrecoverable);
        firstWord.completeExceptionally(new RefusedException(why));
    }

    private ControlStream.Receiver receiver(ImpairedLink down) {
        return new ControlStream.Receiver() {
            @Override
            public void message(byte[] bytes) {
                down.control(() -> {
                    slot.message(bytes);
                    firstWord.complete(bytes);
                });
            }

            @Override
            public void closed() {
                gone.countDown();
                down.control(() -> fail(broken(address), false));
            }
        };
    }

    /** Waits for the room's first message, which stays in the receive queue, and throws if that is a refusal. Returns where else to go, if it says so. */
    Optional<ServerAddress> awaitAdmission(Duration limit) throws RefusedException {
        try {
            Message first = MessageCodec.decode(firstWord.get(limit.toNanos(), TimeUnit.NANOSECONDS));
            if (first instanceof Refused refused) {
                throw new RefusedException(refused.refusal());
            }
            return first instanceof Redirect redirect ? Optional.of(ServerAddress.of(redirect)) : Optional.empty();
        } catch (ExecutionException e) {
            throw (RefusedException) requireNonNull(e.getCause());
        } catch (TimeoutException | MalformedException e) {
            throw new RefusedException(broken(address));
        } catch (InterruptedException e) {
            throw OneShotRequest.interrupted(address);
        }
    }

    /** After hanging up: whether the client left, and the room either heard that or had already sent it away. */
    boolean awaitParting(Duration limit) {
        Open now = open;
        try {
            return now != null
                    && gone.await(limit.toNanos(), TimeUnit.NANOSECONDS)
                    && now.stream().peerSaidGoodbye()
                    && Arrays.equals(lastPosted, MessageCodec.encode(new Leave()));
        } catch (InterruptedException e) {
            return false;
        }
    }
}
