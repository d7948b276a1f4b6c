package dev.evenstep.net;

import dev.evenstep.GameInfo;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Ask;
import dev.evenstep.wire.Message.Playing;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Messages;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Asks a room which game it plays, over a stream that lasts for that one answer. */
final class Question implements ControlStream.Receiver {
    private final CompletableFuture<byte[]> answer = new CompletableFuture<>();

    private Question() {}

    static GameInfo ask(Invite invite, Network network) throws RefusedException {
        var loop = new Loop("evenstep-ask");
        try {
            var question = new Question();
            var dial = new Dial(loop, invite, network);
            Line line = dial.open(question);
            loop.execute(() -> line.send(new Ask(invite.code())));
            Message message = Messages.decode(dial.await(question.answer));
            if (message instanceof Playing playing) {
                return playing.game();
            } else if (message instanceof Refused refused) {
                throw new RefusedException(refused.refusal());
            }
            throw new Malformed("a message out of place");
        } catch (Malformed e) {
            throw new RefusedException(
                    Reason.BAD_MESSAGE, "The host sent what this client cannot read: " + e.getMessage());
        } catch (ExecutionException e) {
            throw new RefusedException(Call.broken(invite.address()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RefusedException(Reason.UNREACHABLE, "The wait for " + invite.address() + " was interrupted.");
        } finally {
            loop.stop();
            loop.awaitStop();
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
