package dev.evenstep.net.connect;

import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Rules;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.address.Address;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.protocol.Message.FirstMessage;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.transport.RoomConnection;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Asks a host one thing, over a stream that lasts for that one answer. It blocks, for the network's timeout at most at each server that it is sent to. */
public final class OneShotRequest {
    private final IoLoop loop;
    private final Network network;
    private final TicketScope scope;
    private final RedirectTracker redirects;

    /** Makes the message for one host, which may be shown {@code ticket}. */
    @FunctionalInterface
    public interface Question {
        FirstMessage with(String ticket, boolean redirected);
    }

    /**
     * What a host said, and who it proved to be. If it sent the question on, that is still the host that was asked first.
     *
     * @param pin of the key that the host showed
     * @param toShare as {@link ConnectAttempt#verified}
     * @param ticket what the host was shown
     */
    public record Answer<M>(M message, String pin, ServerAddress toShare, String ticket) {}

    /** {@code ticket} may be empty, and is as {@link TicketScope} takes it. */
    OneShotRequest(IoLoop loop, ServerAddress server, Network network, String ticket) {
        Limits.check("A ticket's length", ticket.length(), 0, Limits.CREDENTIAL_CHARACTERS);
        this.loop = loop;
        this.network = network;
        scope = new TicketScope(ticket, network);
        redirects = new RedirectTracker(server);
    }

    /** Asks on a thread of its own. */
    public static <M> Answer<M> ask(
            ServerAddress server, Network network, String ticket, Question question, Class<M> expected)
            throws RefusedException {
        return ask(server, List.of(), network, ticket, question, expected);
    }

    /** The same, and if {@code server} is gone it asks the {@code laterHosts} that it once named, as if it had redirected to them. */
    public static <M> Answer<M> ask(
            ServerAddress server,
            List<String> laterHosts,
            Network network,
            String ticket,
            Question question,
            Class<M> expected)
            throws RefusedException {
        var loop = new IoLoop("evenstep-ask");
        try {
            var request = new OneShotRequest(loop, server, network, ticket);
            var later = new LaterHosts(request.redirects, laterHosts);
            while (true) {
                try {
                    return request.ask(question, expected);
                } catch (RefusedException e) {
                    later.onFailed(e);
                }
            }
        } finally {
            IoLoop.stopAll(List.of(loop));
        }
    }

    <M> Answer<M> ask(Question question, Class<M> expected) throws RefusedException {
        try {
            ConnectAttempt first = attempt(redirects.current());
            Message message = exchange(first, question, false);
            // A node that nobody can reach stays the least loaded, so the first must take a new room after all.
            for (boolean mayGoBack = expected == Created.class; message instanceof Redirect to; mayGoBack = false) {
                try {
                    message = exchange(attempt(redirects.follow(to)), question, true);
                } catch (RefusedException e) {
                    if (!mayGoBack) {
                        throw e;
                    }
                    message = exchange(attempt(first.verified()), question, true);
                }
            }
            if (message instanceof Refused refused) {
                throw new RefusedException(refused.refusal());
            } else if (!expected.isInstance(message)) {
                throw new MalformedException("a message out of place");
            }
            return new Answer<>(expected.cast(message), first.pin(), first.verified(), scope.ticketFor(first));
        } catch (MalformedException e) {
            throw new RefusedException(RoomConnection.unreadable(e));
        } catch (ExecutionException e) {
            throw new RefusedException(GuestConnection.broken(Address.of(redirects.current())));
        } catch (InterruptedException e) {
            throw interrupted(redirects.current());
        }
    }

    private ConnectAttempt attempt(ServerAddress server) throws RefusedException {
        return new ConnectAttempt(loop, server, network, redirects.senderTo(server));
    }

    private Message exchange(ConnectAttempt dial, Question question, boolean redirected)
            throws RefusedException, MalformedException, ExecutionException, InterruptedException {
        var answer = new CompletableFuture<byte[]>();
        ControlStream stream = dial.open(ControlStream.receiver(
                answer::complete, () -> answer.completeExceptionally(new IOException("Closed."))));
        try {
            redirects.reached(dial.verified(), stream.peer().getAddress());
            Message asked = question.with(scope.ticketFor(dial), redirected);
            loop.execute(() -> stream.send(asked));
            return MessageCodec.decode(dial.await(answer));
        } finally {
            loop.execute(stream::close);
        }
    }

    public static Question create(GameInfo game, Rules rules, String key) {
        Limits.check("The create key's length", key.length(), 0, Limits.CREDENTIAL_CHARACTERS);
        Rules checked = game.check(rules);
        return (ticket, redirected) -> new Create(game, checked, key, ticket, redirected);
    }

    /** The invite to the room that a server has created. */
    public static Invite invite(ServerAddress server, Created created) throws RefusedException {
        try {
            return new Invite(server, created.code(), Optional.of(created.secret()));
        } catch (IllegalArgumentException e) {
            throw new RefusedException(
                    Reason.BAD_MESSAGE, "The server gave the room a secret that no invite can hold.");
        }
    }

    /** Keeps the interrupt for the caller. */
    static RefusedException interrupted(ServerAddress server) {
        Thread.currentThread().interrupt();
        return new RefusedException(Reason.UNREACHABLE, "The wait for " + Address.of(server) + " was interrupted.");
    }
}
