package dev.evenstep.net;

import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Rules;
import dev.evenstep.net.port.Address;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.Loop;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Create;
import dev.evenstep.wire.Message.Redirect;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Messages;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Asks a host one thing, over a stream that lasts for that one answer. It blocks, for the network's timeout at most at each server that it is sent to. */
final class Question implements ControlStream.Receiver {
    static final int MOST_REDIRECTS = 8;

    private final CompletableFuture<byte[]> answer = new CompletableFuture<>();

    /**
     * What a host said, and who it proved to be. If it sent the question on, that is still the host that was asked first.
     *
     * @param from has the pin of the key that the host showed
     * @param toShare the same, but with no pin if an authority vouched for the key, which may then be renewed
     */
    record Answer<M>(M message, ServerAddress from, ServerAddress toShare) {}

    private Question() {}

    static <M extends Message> Answer<M> ask(ServerAddress server, Network network, Message question, Class<M> expected)
            throws RefusedException {
        var loop = new Loop("evenstep-ask");
        try {
            return ask(loop, server, network, question, expected);
        } finally {
            loop.stop();
            loop.awaitStop();
        }
    }

    static <M extends Message> Answer<M> ask(
            Loop loop, ServerAddress server, Network network, Message question, Class<M> expected)
            throws RefusedException {
        ServerAddress asked = server;
        try {
            var dial = new Dial(loop, server, network);
            Message message = new Question().put(loop, dial, question);
            for (int hops = 0; message instanceof Redirect redirect; hops++) {
                if (hops == MOST_REDIRECTS) {
                    throw sentInCircles();
                }
                asked = ServerAddress.of(redirect);
                try {
                    message = new Question().put(loop, new Dial(loop, asked, network), redirected(question));
                } catch (RefusedException e) {
                    if (hops > 0
                            || !(question instanceof Create)
                            || Thread.currentThread().isInterrupted()) {
                        throw e;
                    }
                    // A node that nobody can reach stays the least loaded, so the first must take the room after all.
                    asked = server.withPin(dial.pin());
                    message = new Question().put(loop, new Dial(loop, asked, network), redirected(question));
                }
            }
            if (message instanceof Refused refused) {
                throw new RefusedException(refused.refusal());
            } else if (!expected.isInstance(message)) {
                throw new Malformed("a message out of place");
            }
            ServerAddress from = server.withPin(dial.pin());
            return new Answer<>(expected.cast(message), from, dial.isVouchedFor() ? server : from);
        } catch (Malformed e) {
            throw new RefusedException(
                    Reason.BAD_MESSAGE, "The host sent what this client cannot read: " + e.getMessage());
        } catch (ExecutionException e) {
            throw new RefusedException(Call.broken(asked.address()));
        } catch (InterruptedException e) {
            throw interrupted(asked.address());
        }
    }

    private static Message redirected(Message question) {
        return question instanceof Create create
                ? new Create(create.game(), create.rules(), create.key(), create.ticket(), true)
                : question;
    }

    static RefusedException sentInCircles() {
        return new RefusedException(
                Reason.BAD_MESSAGE, "One server after another sent this client on. Tell their operator.");
    }

    static Create create(GameInfo game, Rules rules, String key, String ticket) {
        Limits.check("The create key's length", key.length(), 0, Limits.CREDENTIAL_CHARACTERS);
        Limits.check("A ticket's length", ticket.length(), 0, Limits.CREDENTIAL_CHARACTERS);
        return new Create(game, game.check(rules), key, ticket);
    }

    /** Keeps the interrupt for the caller. */
    static RefusedException interrupted(Address address) {
        Thread.currentThread().interrupt();
        return new RefusedException(Reason.UNREACHABLE, "The wait for " + address + " was interrupted.");
    }

    private Message put(Loop loop, Dial dial, Message question)
            throws RefusedException, Malformed, ExecutionException, InterruptedException {
        Line line = dial.open(this);
        try {
            loop.execute(() -> line.send(question));
            return Messages.decode(dial.await(answer));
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
