package dev.evenstep.net;

import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Rules;
import dev.evenstep.net.port.Address;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.IoLoop;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Ask;
import dev.evenstep.protocol.Message.Browse;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.MessageCodec;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Asks a host one thing, over a stream that lasts for that one answer. It blocks, for the network's timeout at most at each server that it is sent to. */
final class OneShotRequest implements ControlStream.Receiver {
    static final int MAX_REDIRECTS = 8;

    private final CompletableFuture<byte[]> answer = new CompletableFuture<>();

    /**
     * What a host said, and who it proved to be. If it sent the question on, that is still the host that was asked first.
     *
     * @param pin of the key that the host showed
     * @param toShare as {@link ConnectAttempt#verified}
     * @param ticket what the host was shown
     */
    record Answer<M>(M message, String pin, ServerAddress toShare, String ticket) {}

    private OneShotRequest() {}

    /** {@code ticket} may be empty, and is as {@link TicketScope} takes it. */
    static <M extends Message> Answer<M> ask(
            ServerAddress server, Network network, String ticket, Message question, Class<M> expected)
            throws RefusedException {
        var loop = new IoLoop("evenstep-ask");
        try {
            return ask(loop, server, network, ticket, question, expected);
        } finally {
            loop.stop();
            loop.awaitStop();
        }
    }

    static <M extends Message> Answer<M> ask(
            IoLoop loop, ServerAddress server, Network network, String ticket, Message question, Class<M> expected)
            throws RefusedException {
        Limits.check("A ticket's length", ticket.length(), 0, Limits.CREDENTIAL_CHARACTERS);
        var scope = new TicketScope(ticket, network);
        ServerAddress asked = server;
        try {
            var dial = new ConnectAttempt(loop, server, network);
            Message message = new OneShotRequest().put(loop, scope, dial, question);
            for (int hops = 0; message instanceof Redirect redirect; hops++) {
                if (hops == MAX_REDIRECTS) {
                    throw sentInCircles();
                }
                asked = ServerAddress.of(redirect);
                try {
                    message = new OneShotRequest()
                            .put(
                                    loop,
                                    scope,
                                    new ConnectAttempt(loop, asked, network).sentBy(dial.machine()),
                                    redirected(question));
                } catch (RefusedException e) {
                    if (hops > 0
                            || !(question instanceof Create)
                            || Thread.currentThread().isInterrupted()) {
                        throw e;
                    }
                    // A node that nobody can reach stays the least loaded, so the first must take the room after all.
                    asked = dial.verified();
                    message = new OneShotRequest()
                            .put(loop, scope, new ConnectAttempt(loop, asked, network), redirected(question));
                }
            }
            if (message instanceof Refused refused) {
                throw new RefusedException(refused.refusal());
            } else if (!expected.isInstance(message)) {
                throw new MalformedException("a message out of place");
            }
            return new Answer<>(expected.cast(message), dial.pin(), dial.verified(), scope.ticketFor(dial));
        } catch (MalformedException e) {
            throw new RefusedException(
                    Reason.BAD_MESSAGE, "The host sent what this client cannot read: " + e.getMessage());
        } catch (ExecutionException e) {
            throw new RefusedException(GuestConnection.broken(asked.address()));
        } catch (InterruptedException e) {
            throw interrupted(asked.address());
        }
    }

    private static Message redirected(Message question) {
        return question instanceof Create create
                ? new Create(create.game(), create.rules(), create.key(), create.ticket(), true)
                : question;
    }

    private static Message withTicket(Message question, String ticket) {
        if (question instanceof Create create) {
            return new Create(create.game(), create.rules(), create.key(), ticket, create.redirected());
        } else if (question instanceof Ask ask) {
            return new Ask(
                    ask.code(), ask.token(), new Credentials(ask.credentials().secret(), ticket, List.of()));
        }
        return new Browse(((Browse) question).game(), ticket);
    }

    static RefusedException sentInCircles() {
        return new RefusedException(
                Reason.BAD_MESSAGE, "One server after another sent this client on. Tell their operator.");
    }

    static Create create(GameInfo game, Rules rules, String key) {
        Limits.check("The create key's length", key.length(), 0, Limits.CREDENTIAL_CHARACTERS);
        return new Create(game, game.check(rules), key, "");
    }

    /** The invite to the room that a server has created. */
    static Invite invite(ServerAddress server, Created created) throws RefusedException {
        try {
            return new Invite(server, created.code(), Optional.of(created.secret()));
        } catch (IllegalArgumentException e) {
            throw new RefusedException(
                    Reason.BAD_MESSAGE, "The server gave the room a secret that no invite can hold.");
        }
    }

    /** Keeps the interrupt for the caller. */
    static RefusedException interrupted(Address address) {
        Thread.currentThread().interrupt();
        return new RefusedException(Reason.UNREACHABLE, "The wait for " + address + " was interrupted.");
    }

    private Message put(IoLoop loop, TicketScope scope, ConnectAttempt dial, Message question)
            throws RefusedException, MalformedException, ExecutionException, InterruptedException {
        ControlChannel line = dial.open(this);
        try {
            Message asked = withTicket(question, scope.ticketFor(dial));
            loop.execute(() -> line.send(asked));
            return MessageCodec.decode(dial.await(answer));
        } finally {
            loop.execute(line::close);
        }
    }

    @Override
    public void message(byte[] bytes) {
        answer.complete(bytes);
    }

    @Override
    public void closed() {
        answer.completeExceptionally(new IOException("Closed."));
    }
}
